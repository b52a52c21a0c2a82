package extract_test

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/scene"
)

// expectation is what one frame should hold.
type expectation struct {
	*bench
	model  *model
	alpha  float32
	shapes map[state.ID]*shape // The objects that some view could draw.
	lights []mgl32.Vec3
}

type shape struct {
	*object
	matrix                         mgl32.Mat4
	size                           float32 // Of the numbers in the matrix, for tolerances.
	points                         []mgl32.Vec3
	center                         mgl32.Vec3
	reach                          float32 // From the centre. No sound bounds need be larger.
	deformer                       rig.Deformer
	class                          asset.Class
	meshRef, materialRef, textures asset.Ref
	triangles, hasMorphing         bool
}

// expect reads the snapshot only to pose rigs afresh, and to check its tables of assets.
func (m *model) expect(b *bench, snapshot state.Snapshot, alpha float32) *expectation {
	e := &expectation{bench: b, model: m, alpha: alpha, shapes: map[state.ID]*shape{}}
	e.checkTables(snapshot)
	posed := func(row uint32) *rig.Posed {
		out := new(rig.Posed)
		snapshot.PoseRig(row, snapshot.Clock().Time-float64(1-alpha)*delta, out, new(rig.Scratch))
		return out
	}
	for id, o := range m.objects {
		s := &shape{object: o, matrix: m.world(o, alpha, posed), meshRef: m.meshes[o.mesh].ref, materialRef: m.materials[o.material].ref}
		for _, value := range s.matrix {
			s.size += geom.Abs(value)
		}
		if o.light && !m.hidden(o) {
			e.lights = append(e.lights, s.matrix.Col(3).Vec3())
		}
		mesh, material := b.Assets.Meshes.At(int(s.meshRef.Index)), b.Assets.Materials.At(int(s.materialRef.Index))
		if m.hidden(o) || !geom.Finite(s.size) || !mesh.Holds(s.meshRef) || !material.Holds(s.materialRef) || mesh.Value.Indices == 0 {
			continue
		}
		if o.rig != 0 {
			s.deformer = posed(o.rig).Deformer(&o.binding, mesh.Value)
		}
		for i := range mesh.Value.Vertices {
			s.points = append(s.points, mgl32.TransformCoordinate(s.deformer.Position(mesh.Value, i), s.matrix))
		}
		bounds := s.deformer.Bounds(mesh.Value)
		s.center = mgl32.TransformCoordinate(bounds.Center, s.matrix)
		s.reach = bounds.Radius*(s.matrix.Col(0).Len()+s.matrix.Col(1).Len()+s.matrix.Col(2).Len()) + 1e-3*s.size
		s.class, s.triangles, s.hasMorphing = material.Value.Class, mesh.Value.Topology == asset.Triangles, len(s.deformer.Weights) > 0
		s.textures = material.Textures
		if set := b.Assets.TextureSets.At(int(s.textures.Index)); s.class.Binds() && set.Maps != material.Value.Maps {
			b.T.Fatalf("id %d has the textures %v, want %v", id, set.Maps, material.Value.Maps)
		}
		e.shapes[id] = s
	}
	return e
}

func (e *expectation) checkTables(snapshot state.Snapshot) {
	if got := snapshot.Clock().Time; math.Abs(got-e.model.time) > 1e-9 {
		e.T.Fatalf("the time is %v, want %v", got, e.model.time)
	}
	for _, m := range e.model.meshes {
		if row := snapshot.Assets().Meshes.At(int(m.ref.Index)); m.ref.Serial != 0 && (row.Holds(m.ref) == m.released || !m.released && row.Value.Vertices != m.vertices) {
			e.T.Fatalf("mesh %+v has row %+v", m, row)
		}
	}
	for _, m := range e.model.materials {
		if row := snapshot.Assets().Materials.At(int(m.ref.Index)); m.ref.Serial != 0 && (row.Holds(m.ref) == m.released || !m.released && row.Value.Factors.Roughness != m.mark) {
			e.T.Fatalf("material %+v has row %+v", m, row)
		}
	}
}

func (e *expectation) check() {
	var order []int // Of the views: those with a target first.
	for _, onScreen := range []bool{false, true} {
		for i, v := range e.model.views {
			if (v.Target == nil) == onScreen {
				order = append(order, i)
			}
		}
	}
	views := slices.Concat(e.Frame.Targets, e.Frame.Screens)
	if len(views) != len(order) {
		e.T.Fatalf("%d views, want %d", len(views), len(order))
	}
	for i := range e.Frame.Shadows {
		if len(e.checkLists(&e.Frame.Shadows[i], scene.AllLayers, nil, true)) == 0 {
			e.T.Fatalf("shadow map %d is empty", i)
		}
	}
	for i, index := range order {
		if v := e.model.views[index]; views[i].Sky == v.NoSky || (i < len(e.Frame.Targets)) != (v.Target != nil) {
			e.T.Fatalf("view %d is %+v", index, views[i])
		}
		e.checkView(&views[i], index)
	}
}

func (e *expectation) checkView(view *drawlist.View, index int) {
	v, u := e.model.views[index], e.view(view)
	eye, layers, planes := v.Camera.Eye, cmp.Or(v.Layers, scene.AllLayers), v.ClipPlanes[:]
	if m := e.model; !m.cut && (m.viewsBefore[index].Camera.Height > 0) == (v.Camera.Height > 0) {
		eye = geom.Lerp(m.viewsBefore[index].Camera.Eye, eye, e.alpha)
	}
	mirror := v.Mirror != mgl32.Vec4{}
	normal := v.Mirror.Vec3()
	if mirror {
		height := v.Mirror.Dot(eye.Vec4(1))
		eye, planes = eye.Sub(normal.Mul(2*height/normal.Dot(normal))), append(slices.Clone(planes), v.Mirror.Mul(height))
	}
	if u.Eye.Sub(eye).Len() > 1e-4*(1+eye.Len()) || view.Mirrored != mirror {
		e.T.Fatalf("view %d is %+v from %v, want it from %v", index, view, u.Eye, eye)
	}
	drawn := e.checkLists(view, layers, planes, false)
	e.checkNoneLost(drawn, &u.ClipFromWorld, layers, planes, false)
	for i, shadow := range u.Shadows[:drawlist.Cascades] {
		if wanted := e.model.sun && !v.NoShadows; !mirror && wanted != (shadow.Texel > 0) {
			e.T.Fatalf("view %d: cascade %d is %+v", index, i, shadow)
		}
		drawn = nil
		if !mirror && shadow.Layer >= 0 {
			drawn = e.checkLists(&e.Frame.Shadows[int(shadow.Layer)], layers, nil, true)
		}
		if !mirror {
			e.checkNoneLost(drawn, &shadow.ClipFromWorld, layers, nil, true)
		}
	}
	e.checkLights(u)
}

func (s *shape) suits(layers scene.Layers, shadowMap bool) bool {
	return s.layers&layers != 0 && (!shadowMap || s.shadow && s.triangles && s.class&asset.Blended == 0)
}

func (e *expectation) checkNoneLost(drawn map[state.ID]bool, clip *mgl32.Mat4, layers scene.Layers, planes []mgl32.Vec4, shadowMap bool) {
	seen := func(point mgl32.Vec3) bool {
		return inside(clip, point) && !slices.ContainsFunc(planes, func(plane mgl32.Vec4) bool { return plane.Dot(point.Vec4(1)) < 1e-3*plane.Len() })
	}
	for id, s := range e.shapes {
		if !drawn[id] && s.suits(layers, shadowMap) && slices.ContainsFunc(s.points, seen) {
			e.T.Fatalf("id %d is in sight but not drawn (shadow pass: %v): %+v", id, shadowMap, *s.object)
		}
	}
}

// mayContainBlended reports whether an object may have been moved in the order, to follow its contents.
func (e *expectation) mayContainBlended(outer *shape) bool {
	for _, s := range e.shapes {
		if s != outer && s.class&asset.Blended != 0 && s.center.Sub(outer.center).Len() < outer.reach {
			return true
		}
	}
	return false
}

// checkLists checks all that a view sees, and its order.
func (e *expectation) checkLists(view *drawlist.View, layers scene.Layers, planes []mgl32.Vec4, shadowMap bool) map[state.ID]bool {
	u, drawn := e.view(view), map[state.ID]bool{}
	x, y, z, w := u.ClipFromWorld.Rows()
	planes = slices.Concat(planes, []mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)})
	var before []uint32
	depth := float32(math.MaxFloat32)
	for _, list := range view.Lists[:drawlist.Picked] {
		objects := 0
		for i, run := range list.Runs {
			if run.Count == 0 {
				e.T.Fatalf("run %d of %+v is empty", i, list.Runs)
			}
			for _, id := range e.instances(list, run) {
				s := e.shapes[id]
				if s == nil || drawn[id] || !s.suits(layers, shadowMap) {
					e.T.Fatalf("view %d draws id %d twice, or should not at all: %+v", view.Uniforms, id, e.model.objects[id])
				}
				for _, plane := range planes {
					if plane.Dot(s.center.Vec4(1)) < -s.reach*plane.Vec3().Len()-1e-3*plane.Len() {
						e.T.Fatalf("view %d draws id %d, which is far out of sight", view.Uniforms, id)
					}
				}
				drawn[id], objects = true, objects+1
				e.checkObject(id, s, list.States[run.Group])

				key := []uint32{0, uint32(s.class), count(list.States[run.Group].Mirrored), s.textures.Serial, s.textures.Index, s.meshRef.Serial, uint32(id)}
				if s.class&asset.Blended != 0 {
					key = []uint32{1}
				}
				if s.class&asset.Blended != 0 && !e.mayContainBlended(s) {
					nearer := s.center.Sub(u.Eye).Dot(u.Forward)
					if nearer > depth+1e-3+1e-4*s.size {
						e.T.Fatalf("blended id %d at depth %v follows one at %v", id, nearer, depth)
					}
					depth = nearer
				}
				if slices.Compare(before, key) > 0 {
					e.T.Fatalf("draw %v follows %v", key, before)
				}
				before = key
			}
		}
		if objects != list.Objects {
			e.T.Fatalf("a list has %d objects, but says %d", objects, list.Objects)
		}
	}
	if len(drawn) != view.Objects() {
		e.T.Fatalf("a view has %d objects, but says %d", len(drawn), view.Objects())
	}
	return drawn
}

func count(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// checkObject checks what the GPU would read of an object.
func (e *expectation) checkObject(id state.ID, s *shape, got drawlist.State) {
	matrix, object := e.object(id)
	for i, value := range matrix.Mat4() {
		if !(geom.Abs(value-s.matrix[i]) <= 1e-4*s.size) {
			e.T.Fatalf("id %d at alpha %v has matrix\n%vwant\n%vfor %+v", id, e.alpha, matrix.Mat4(), s.matrix, *s.object)
		}
	}
	want := drawlist.State{Class: s.class, Mirrored: got.Mirrored, Mesh: s.meshRef.Index, Textures: s.textures.Index}
	if determinant := s.matrix.Mat3().Det(); geom.Abs(determinant) > 1e-3 {
		want.Mirrored = determinant < 0
	}
	if got != want || object.Material != s.materialRef.Index || object.Tint != asset.PackColor(cmp.Or(s.tint, mgl32.Vec4{1, 1, 1, 1})) {
		e.T.Fatalf("id %d has state %+v and %+v, want %+v for %+v", id, got, object, want, *s.object)
	}
	factors := read[asset.Factors](e.bench, drawlist.Materials, int(object.Material)*int(unsafe.Sizeof(asset.Factors{})))
	if *factors != e.Assets.Materials.At(int(object.Material)).Value.Factors {
		e.T.Fatalf("id %d has stale factors", id)
	}
	if (object.Palette != drawlist.None) != (len(s.deformer.Palette) > 0) || (object.Weights != drawlist.None) != s.hasMorphing {
		e.T.Fatalf("id %d has %+v, want deformer %+v", id, object, s.deformer)
	}
	e.checkDeforms(id, 4*int(object.Palette), asset.Cast[float32](asset.Bytes(s.deformer.Palette)))
	e.checkDeforms(id, int(object.Weights), s.deformer.Weights)
}

func (e *expectation) checkDeforms(id state.ID, first int, want []float32) {
	for i := range want {
		if got := *read[float32](e.bench, drawlist.Deforms, 4*(first+i)); !(geom.Abs(got-want[i]) < 1e-4) {
			e.T.Fatalf("id %d: deform %d is %v, want %v", id, i, got, want)
		}
	}
}

// checkLights checks that each light in the view's bins is one of the model's, where that has it now.
func (e *expectation) checkLights(u *drawlist.Uniforms) {
	for index := range binned(e.bench, u, 0, drawlist.BinsPerAxis) {
		at := e.light(index).Position
		// A point light needs no rotation, so one that the model cannot place may shine from anywhere.
		if !slices.ContainsFunc(e.lights, func(want mgl32.Vec3) bool { return !(want.Sub(at).Len() > 1e-3*(10+at.Len())) }) {
			e.T.Fatalf("there is a light at %v, want only %v", at, e.lights)
		}
	}
}
