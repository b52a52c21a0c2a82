package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/state"
)

// MaxViews limits the views of a frame.
const MaxViews = 32

// View is one picture of the scene. The zero value fills the screen.
type View struct {
	Camera Camera
	// Viewport is the part of the screen to draw on, in fractions from 0 to 1 and not in pixels. Default: all of it.
	// One that reaches past an edge is shrunk to fit. A view with a Target fills that, and has no Viewport.
	Viewport Rect
	// Target is a texture from NewTarget to draw on, in place of the screen. The view leaves out whatever samples it.
	Target *Texture

	// NoSky clears to Background. On the screen that is exact, whatever the exposure and the tone map,
	// and its alpha lets earlier views show through.
	NoSky      bool
	Background mgl32.Vec4

	Layers    Layers // Default: all, unlike a Spec's.
	Shading   Shading
	Override  *Material // If set, everything is drawn with it.
	NoShadows bool

	// ClipPlanes keep the points p for which (p, 1)·plane >= 0. A zero plane keeps all.
	ClipPlanes [4]mgl32.Vec4
	// Mirror, if set, is a plane in which the camera sees the scene reflected. It takes the place of one clip plane.
	// Give such a view the main camera and a Target, and lay the target on the mirror in ScreenSpace.
	// It shares the sun's shadows with the first view that is no mirror.
	Mirror mgl32.Vec4
}

// Rect is a rectangle, measured from the top left. Its unit depends on who takes it: pixels in Scene.DrawRect, but
// fractions of the screen in View.Viewport. A Canvas takes its own units, and Image.Region texels. It is a plain value.
type Rect struct{ X, Y, Width, Height float32 }

var wholeScreen = Rect{Width: 1, Height: 1}

// Shading says how a view colours surfaces.
type Shading uint8

// Only ShadingLit is exposed, fogged and tone-mapped.
const (
	ShadingLit       Shading = iota
	ShadingBaseColor         // Factor × texture × vertex colour × tint.
	ShadingNormals           // The world-space normal n, shown as the sRGB colour (n + 1) / 2.
)

// SetViews replaces the views. Those with a Target are drawn first, in order, and then the others, in order.
// A camera is interpolated from the one that the view in the same place had a tick ago, unless Cut is called.
func (s *Scene) SetViews(views ...View) {
	if len(views) == 0 || len(views) > MaxViews {
		s.check("SetViews", fmt.Errorf("a scene has from 1 to %d views, not %d", MaxViews, len(views)))
		return
	}
	for i := range views {
		if err := views[i].check(); err != nil {
			s.check("SetViews", fmt.Errorf("view %d: %w", i, err))
			return
		}
	}
	w := s.world
	if len(views) != len(w.Views) {
		w.Views, w.Cut = slices.Grow(w.Views[:0], len(views))[:len(views)], true
	}
	for i := range views {
		w.Views[i] = s.resolveView(&views[i], w.Views[i].Previous)
	}
	s.views = append(s.views[:0], views...)
}

// Views returns a copy of the views.
func (s *Scene) Views() []View { return slices.Clone(s.views) }

// Camera returns the camera of the first view that is on the screen.
func (s *Scene) Camera() Camera { return s.views[s.mainView()].Camera }

// SetCamera changes the camera of the first view that is on the screen, and of every view that has a Mirror.
func (s *Scene) SetCamera(camera Camera) {
	if !s.check("SetCamera", camera.check()) {
		return
	}
	main := s.mainView()
	for i := range s.views {
		if i == main || s.views[i].Mirror != (mgl32.Vec4{}) {
			s.views[i].Camera, s.world.Views[i].Camera = camera, camera.resolve()
		}
	}
}

// Cut says that the cameras have jumped in this tick, so that no frame shows them on their way.
func (s *Scene) Cut() { s.world.Cut = true }

func (s *Scene) mainView() int {
	for i := range s.views {
		if s.views[i].Target == nil {
			return i
		}
	}
	return 0
}

func (v *View) check() error {
	sum := v.Viewport.sum() + v.Background.Len() + v.Mirror.Len()
	planes := when(v.Mirror != mgl32.Vec4{}, 1)
	for _, plane := range v.ClipPlanes {
		sum += plane.Len()
		planes += when(plane != mgl32.Vec4{}, 1)
	}
	switch {
	case !geom.Finite(sum):
		return errors.New("its viewport, background or a plane is not finite")
	case v.Viewport.Width < 0 || v.Viewport.Height < 0:
		return fmt.Errorf("its viewport %+v has a negative size", v.Viewport)
	case v.Target != nil && cmp.Or(v.Viewport, wholeScreen) != wholeScreen:
		return errors.New("it has both a target and a viewport: give each picture a target of its own")
	case v.Shading > ShadingNormals:
		return fmt.Errorf("it has unknown shading %d", v.Shading)
	case planes > len(v.ClipPlanes):
		return errors.New("it has a mirror, which leaves room for only three clip planes")
	case v.Mirror != mgl32.Vec4{} && v.Mirror.Vec3().Len() == 0:
		return errors.New("its mirror has no normal")
	}
	if v.Target != nil {
		if target := v.Target.cell.Load(); target != nil && !target.IsTarget() {
			return errors.New("its target is a picture: make one with NewTarget")
		}
	}
	return v.Camera.check()
}

// shownViewport is the part of the viewport that is on the screen, into which the whole picture is drawn.
func (v *View) shownViewport() Rect {
	port := cmp.Or(v.Viewport, wholeScreen)
	left, right := mgl32.Clamp(port.X, 0, 1), mgl32.Clamp(port.X+port.Width, 0, 1)
	top, bottom := mgl32.Clamp(port.Y, 0, 1), mgl32.Clamp(port.Y+port.Height, 0, 1)
	return Rect{X: left, Y: top, Width: right - left, Height: bottom - top}
}

func (s *Scene) resolveView(v *View, previous geom.Camera) state.View {
	port := cmp.Or(v.Viewport, wholeScreen)
	resolved := state.View{
		Camera: v.Camera.resolve(), Previous: previous,
		Viewport: mgl32.Vec4{port.X, port.Y, port.X + port.Width, port.Y + port.Height},
		Override: s.useMaterial(v.Override), NoSky: v.NoSky, NoShadows: v.NoShadows, Background: v.Background,
		Layers: uint16(cmp.Or(v.Layers, AllLayers)), Shading: uint32(v.Shading), ClipPlanes: v.ClipPlanes, Mirror: v.Mirror,
	}
	if v.Target != nil {
		resolved.Target = s.world.UseTexture(&v.Target.cell.Cell)
	}
	return resolved
}
