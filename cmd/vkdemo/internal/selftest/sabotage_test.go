package selftest

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

// sabotage changes what a case draws as a fault would, and leaves alone what it expects.
type sabotage func(testCase) testCase

// editing changes each description of a type on its way to weft.
func editing[T any](edit func(*T)) sabotage { return editingFrom(0, edit) }

// editingFrom leaves alone the frames before the first, and with them what the build function makes.
func editingFrom[T any](first int, edit func(*T)) sabotage {
	return func(c testCase) testCase {
		build := c.build
		c.build = func(s *stage) script {
			now := 0
			s.tamper = func(description any) {
				if d, ok := description.(*T); ok && now >= first {
					edit(d)
				}
			}
			play := build(s)
			return func(frame int, want *expectation) {
				now = frame
				play(frame, want)
			}
		}
		return c
	}
}

// afterTick changes the scene once the case has had its turn.
func afterTick(change func(s *stage, frame int)) sabotage {
	return func(c testCase) testCase {
		build := c.build
		c.build = func(s *stage) script {
			play := build(s)
			return func(frame int, want *expectation) {
				play(frame, want)
				change(s, frame)
			}
		}
		return c
	}
}

// losingTick plays one frame on a twin of the scene only, which is also what says what to expect.
func losingTick(lost int) sabotage {
	return func(c testCase) testCase {
		build, size := c.build, c.settings().Size
		c.build = func(s *stage) script {
			play, playTwin := build(s), build(newStage(size))
			return func(frame int, want *expectation) {
				if frame != lost {
					play(frame, newExpectation(size))
				}
				playTwin(frame, want)
			}
		}
		return c
	}
}

func editingViews(edit func(*scene.View)) sabotage {
	return afterTick(func(s *stage, _ int) {
		views := s.Views()
		for i := range views {
			edit(&views[i])
		}
		s.SetViews(views...)
	})
}

func editingEnvironment(edit func(*scene.Environment)) sabotage {
	return afterTick(func(s *stage, _ int) {
		environment := s.Environment()
		edit(&environment)
		s.SetEnvironment(environment)
	})
}

func editingSampler(edit func(*scene.Sampler)) sabotage {
	return editing(func(s *scene.Surface) { edit(&s.BaseColorMap.Sampler) })
}

func editingNodes(edit func(*scene.Node)) sabotage {
	return editing(func(data *scene.ModelData) {
		for i := range data.Nodes {
			edit(&data.Nodes[i])
		}
	})
}

// sharingOneTexture gives every textured material the texture of the first.
func sharingOneTexture(c testCase) testCase {
	var first *scene.Texture
	return editing(func(s *scene.Surface) {
		if first == nil {
			first = s.BaseColorMap.Texture
		} else if s.BaseColorMap.Texture != nil {
			s.BaseColorMap.Texture = first
		}
	})(c)
}

// losingLightsFrom puts out all lights but the first few.
func losingLightsFrom(count int) sabotage {
	return func(c testCase) testCase {
		seen := 0
		return editing(func(l *scene.Light) {
			if seen++; seen > count {
				l.Intensity = 0
			}
		})(c)
	}
}

var (
	losingATexel    = func(picture **image.NRGBA) { clear((*picture).Pix[len((*picture).Pix)-4:]) }
	losingATriangle = func(g *scene.Geometry) { g.Indices = g.Indices[:len(g.Indices)-3] }
	ignoringAlpha   = editing(func(s *scene.Surface) { s.Alpha = scene.Opaque })
	withoutShadows  = editingViews(func(v *scene.View) { v.NoShadows = true })
	withoutMSAA     = func(c testCase) testCase {
		c.config.MSAA = 1
		return c
	}
)

var sabotages = map[string]map[string]sabotage{
	"readback": {
		"a frame is stale":  losingTick(2),
		"red and blue swap": editingViews(func(v *scene.View) { v.Background[0], v.Background[2] = v.Background[2], v.Background[0] }),
		"one pixel is unwritten": afterTick(func(s *stage, _ int) {
			s.DrawRect(scene.Rect{X: 124, Y: 66, Width: 1, Height: 1}, mgl32.Vec4{0, 0, 0, 1})
		}),
	},
	"depth": {
		"back faces show": editing(func(s *scene.Surface) { s.DoubleSided = true }),
		"no perspective":  editingViews(func(v *scene.View) { v.Camera.Height = height }),
		"the farthest wins": editing(func(s *scene.Spec) { // Sliding along the rays from the eye keeps each outline.
			eye, distance := mgl32.Vec3{width / 2, height / 2, eyeHeight}, eyeHeight-s.Pose.Position.Z()
			factor := eyeHeight * eyeHeight / (distance * distance)
			s.Pose.Position, s.Pose.Scale = eye.Add(s.Pose.Position.Sub(eye).Mul(factor)), s.Pose.Scale.Mul(factor)
		}),
	},
	"uploads": {
		"a texel is lost":           editing(losingATexel),
		"a triangle is lost":        editingFrom(1, losingATriangle),
		"replacements never arrive": losingTick(1),
	},
	"streaming": {
		"a texel is lost":           editingFrom(1, losingATexel),
		"replacements never arrive": losingTick(1),
	},
	"mesh-updates": {
		"positions are stale": editing(func(v *scene.Vertices) { v.Positions = nil }),
		"colours are stale":   editing(func(v *scene.Vertices) { v.Colors = nil }),
		"an update is lost":   losingTick(2),
	},
	"measuring": {
		"depth is a centimetre out": editing(func(p *scene.Pose) { p.Position[2] += 0.01 }),
		"a measurement is stale":    losingTick(2),
	},
	"filtering": {
		"no smoothing":  editingSampler(func(s *scene.Sampler) { s.Magnify = scene.Nearest }),
		"no mipmaps":    editingSampler(func(s *scene.Sampler) { s.NoMipmaps = true }),
		"always clamps": editingSampler(func(s *scene.Sampler) { s.WrapU = scene.Clamp }),
	},
	"materials": {
		"one texture stays bound": sharingOneTexture,
		"no factors":              editing(func(s *scene.Surface) { s.BaseColor = mgl32.Vec4{} }),
	},
	"meshes": {
		"indices have 16 bits": editing(func(g *scene.Geometry) {
			for i := range g.Indices {
				g.Indices[i] &= 0xffff
			}
		}),
		"no vertex colours": editing(func(g *scene.Geometry) { g.Colors = nil }),
	},
	"instances": {
		"the last is lost": editing(func(s *scene.Spec) { s.Hidden = s.Pose.Position == mgl32.Vec3{width - 1, height - 1, 0} }),
	},
	"moving": {
		"scattered moves are lost": losingTick(1),
		"a page's move is lost":    losingTick(3),
		"tints are lost":           losingTick(4),
		"new objects are lost":     losingTick(5),
	},
	"turning": {
		"a turn is lost":    losingTick(2),
		"a stretch is lost": losingTick(3),
		"a move is lost":    losingTick(4),
	},
	"replacing": {
		"a mesh is cut short": editingFrom(1, losingATriangle),
		"a material is wrong": editingFrom(1, func(s *scene.Surface) { s.BaseColor = mgl32.Vec4{} }),
		"a texture is wrong":  editingFrom(1, func(picture **image.NRGBA) { clear((*picture).Pix) }),
		"a release is lost":   losingTick(2),
	},
	"hierarchy": {
		"no parents":              editing(func(s *scene.Spec) { s.Parent = scene.Object{} }),
		"no mirroring":            editing(func(s *scene.Spec) { s.Pose.Scale[1] = mgl32.Abs(s.Pose.Scale[1]) }),
		"the root's move is lost": losingTick(1),
		"hiding is lost":          losingTick(2),
	},
	"skinning": {
		"no skin": editingNodes(func(n *scene.Node) { n.Skin = nil }),
		"one weight only": editing(func(g *scene.Geometry) {
			for i := range g.Weights {
				g.Weights[i] = mgl32.Vec4{1, 0, 0, 0}
			}
		}),
		"joints have 8 bits": editing(func(g *scene.Geometry) {
			for i := range g.Joints {
				g.Joints[i][0] &= 0xff
			}
		}),
	},
	"occlusion": {"what was hidden comes a frame late": losingTick(2)},
	"levels":    {"levels are ignored": editing(func(g *scene.Geometry) { g.Levels = nil })},
	"morphs": {
		"the second target is lost": editing(func(g *scene.Geometry) { clear(g.Targets[1].Positions) }),
		"weights are stale":         losingTick(1),
	},
	"cut-outs": {
		"no holes":   ignoringAlpha,
		"one cutoff": editing(func(s *scene.Surface) { s.AlphaCutoff = 0.5 }),
	},
	"blending": {
		"no blending": ignoringAlpha,
		"no sorting":  losingTick(0), // The films then lie at one depth, and are drawn as they were added.
		"stale order": losingTick(1),
	},
	"msaa-2": {"one sample": withoutMSAA},
	"msaa-4": {"one sample": withoutMSAA},
	"msaa-8": {"one sample": withoutMSAA},
	"render-targets": {
		"the target is not drawn": afterTick(func(s *stage, _ int) { s.SetViews(s.Views()[0]) }),
		"the target is stale":     losingTick(1),
	},
	"point-lights": {
		"only 32 lights":  losingLightsFrom(32),
		"a tenth too dim": editing(func(l *scene.Light) { l.Intensity *= 0.9 }),
	},
	"sun-shadows": {
		"no shadows":        withoutShadows,
		"no far shadows":    editingEnvironment(func(e *scene.Environment) { e.Sun.ShadowDistance = 400 }),
		"casters are stale": losingTick(1),
		"holes are not cut": ignoringAlpha,
	},
	"point-shadows": {"no shadows": withoutShadows},
	"glass": {
		"it is opaque":       editing(func(s *scene.Surface) { s.Transmission = scene.Transmission{} }),
		"it absorbs nothing": editing(func(s *scene.Surface) { s.Transmission.AttenuationDistance = 0 }),
	},
	"panorama": {
		"light is clipped at white": editing(func(picture **scene.FloatImage) {
			for i := range (*picture).Pix {
				(*picture).Pix[i] = 1
			}
		}),
	},
	"effects": {
		"a decal is a box": editing(func(s *scene.Surface) { s.Decal = false }),
		"no glow":          editing(func(h *scene.Highlight) { *h = scene.Highlight{} }),
		"no force":         editing(func(p *scene.Particles) { p.Force = mgl32.Vec3{} }),
	},
	"spot-shadows": {
		"no shadows": withoutShadows,
		"no cone":    editing(func(l *scene.Light) { l.Kind = scene.PointLight }),
	},
	"sky": {
		"no sky light": editingEnvironment(func(e *scene.Environment) { e.Sky.Light = scene.Off }),
		"no exposure":  editingEnvironment(func(e *scene.Environment) { e.Exposure = 1 }),
		"no tone map":  editingEnvironment(func(e *scene.Environment) { e.ToneMap = scene.ToneMapNone }),
	},
}

// firstWrong draws a case once, and returns its first wrong picture or nil.
func firstWrong(t *testing.T, c testCase, r *render.Renderer) *mismatch {
	t.Helper()
	frames, err := c.draw(t.Context(), r)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range frames {
		if wrong := f.want.judge(f.actual); wrong != nil {
			return wrong
		}
	}
	return nil
}

func mustOpen(t *testing.T, c testCase) *render.Renderer {
	t.Helper()
	r, err := c.open(render.Config{Workers: 2})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

func TestEachCaseAcceptsItsSceneAndRejectsItBroken(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if len(sabotages[c.name]) == 0 {
				t.Fatal("nothing shows that this case can fail: add it to sabotages")
			}
			r := mustOpen(t, c)
			if slices.Contains(r.Device().SampleCounts, c.settings().MSAA) {
				if wrong := firstWrong(t, c, r); wrong != nil {
					t.Fatalf("unbroken, %v", wrong)
				}
			}
			for fault, breakIt := range sabotages[c.name] {
				broken, renderer := breakIt(c), r
				if broken.config.MSAA != c.config.MSAA {
					renderer = mustOpen(t, broken)
				}
				if wrong := firstWrong(t, broken, renderer); wrong == nil {
					t.Errorf("it passes though %s", fault)
				} else {
					t.Logf("%s: %v", fault, wrong)
				}
			}
		})
	}
}
