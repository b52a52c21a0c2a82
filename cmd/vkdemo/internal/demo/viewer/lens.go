package viewer

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/weft/weft/scene"
)

// lens is how the model is seen.
type lens struct {
	box         scene.Box   // Round the model.
	shift       mgl32.Vec3  // How far the model has been moved from where its file puts it.
	eye, target *mgl64.Vec3 // From the command line, in the file's space.
	framed      bool
	own         scene.Camera // The one that orbits.
	cameras     []*scene.Node
	index       int // Of the model's camera that is in use.
}

func (l *lens) radius() float32 { return cmp.Or(l.box.Size().Len()/2, 1) }

func including(box scene.Box, point mgl32.Vec3) scene.Box {
	for i, x := range point {
		box.Min[i], box.Max[i] = min(box.Min[i], x), max(box.Max[i], x)
	}
	return box
}

// measure finds room for the model throughout a clip. It brings one that lies far off
// to the origin, where floats are fine enough for its camera and its shadows.
func (v *viewer) measure(clip int) {
	const samples, farOff = 8, 100
	l := &v.lens
	l.box, _ = v.Bounds(v.root)
	if center := l.box.Center(); center.Len() > farOff*l.radius() {
		l.shift = center.Mul(-1)
		v.Teleport(v.root, scene.Pose{Position: l.shift})
		l.box, _ = v.Bounds(v.root)
	}
	for i := 0; clip != none && i < samples; i++ {
		v.play(clip, scene.Playback{Time: v.duration(clip) * float64(i) / (samples - 1), Once: true})
		if box, found := v.Bounds(v.root); found && i == 0 {
			l.box = box
		} else if found {
			l.box = including(including(l.box, box.Min), box.Max)
		}
	}
}

func (l *lens) shifted(place *mgl64.Vec3) (moved mgl32.Vec3) {
	for i, x := range place {
		moved[i] = float32(x + float64(l.shift[i]))
	}
	return moved
}

func (v *viewer) duration(clip int) (seconds float64) {
	for i, animation := range v.model.Data().Animations {
		if i == clip || clip == all {
			seconds = max(seconds, animation.Duration())
		}
	}
	return seconds
}

// findCamera takes the name or the index of one of the file's cameras, or the name of a node that has one.
func (v *viewer) findCamera(wanted string) (int, error) {
	if wanted == "" {
		return none, nil
	}
	data, node := v.model.Data(), wanted
	index := slices.IndexFunc(data.Cameras, func(c scene.ModelCamera) bool { return c.Name == wanted })
	hasName := func(n *scene.Node) bool { return n.Name == node }
	if number, err := strconv.Atoi(wanted); err == nil && index < 0 && !slices.ContainsFunc(v.lens.cameras, hasName) {
		index = number
	}
	if index >= 0 && index < len(data.Cameras) && data.Cameras[index].Node >= 0 {
		node = data.Nodes[data.Cameras[index].Node].Name
	}
	if found := slices.IndexFunc(v.lens.cameras, hasName); found >= 0 {
		return found, nil
	}
	var names []string
	for i, camera := range data.Cameras[:min(len(data.Cameras), mostListed)] {
		if camera.Node >= 0 {
			names = append(names, cmp.Or(camera.Name, strconv.Itoa(i)))
		}
	}
	if len(names) == 0 {
		return none, fmt.Errorf("has no camera %q, nor any other", wanted)
	}
	return none, fmt.Errorf("has no camera %q in its scene; it has %.40q", wanted, names)
}

// frame shows the whole model, as far as the command line lets it.
func (l *lens) frame(fov float32, size mgl32.Vec2) scene.Camera {
	box := l.box
	if l.target != nil {
		twice := l.shifted(l.target).Mul(2)
		box = including(including(box, twice.Sub(l.box.Min)), twice.Sub(l.box.Max))
	}
	camera := closeIn(scene.Camera{FOV: fov}.Framing(box, size), box, size)
	if l.target != nil {
		camera.Target = l.shifted(l.target)
	}
	if l.eye != nil {
		camera.Eye = l.shifted(l.eye)
	}
	return camera
}

// closeIn fills the view with a box from the side that it is seen. Framing leaves room for every side.
func closeIn(camera scene.Camera, box scene.Box, size mgl32.Vec2) scene.Camera {
	for range 16 {
		nearer := camera
		nearer.Eye = camera.Target.Add(camera.Eye.Sub(camera.Target).Mul(0.96))
		ends := [2]mgl32.Vec3{box.Min, box.Max}
		for i := range 8 {
			pixel, ahead := nearer.Project(mgl32.Vec3{ends[i&1][0], ends[i>>1&1][1], ends[i>>2][2]}, size)
			if !ahead || box.Min == box.Max || !(max(mgl32.Abs(pixel[0]/size[0]-0.5), mgl32.Abs(pixel[1]/size[1]-0.5)) < 0.46) {
				return camera
			}
		}
		camera = nearer
	}
	return camera
}

func (v *viewer) nextCamera() {
	l := &v.lens
	if l.index = step(l.index, 1, len(l.cameras)); l.index == none && l.own.Height > 0 {
		l.framed = false // An orbit took over an orthographic camera, and this is the way back to perspective.
	}
	v.Cut()
}

func (v *viewer) frameSelection(size mgl32.Vec2) {
	box, found := v.Bounds(cmp.Or(v.selection.gizmo.Object, v.root))
	l := &v.lens
	if found {
		l.own, l.index = l.own.Framing(box, size), none
	}
}

// aim sets the camera, and fits its near plane and the shadows to where it is now.
func (v *viewer) aim(in *scene.Input, orbit bool) {
	l := &v.lens
	if !l.framed {
		l.own, l.framed = l.frame(v.host.Overrides.FOV, in.Size), true
		v.Cut()
	}
	camera := l.own
	if l.index != none {
		camera = v.NodeCamera(v.root, l.cameras[l.index].Name)
		// A file's camera has no target, so an orbit turns round what is level with the middle of the model.
		forward := camera.Target.Sub(camera.Eye).Normalize()
		camera.Target = camera.Eye.Add(forward.Mul(max(l.box.Center().Sub(camera.Eye).Dot(forward), l.radius()/10)))
		if length := float64(camera.Target.Len() + camera.Up.Len()); math.IsNaN(length) || math.IsInf(length, 0) {
			camera = l.own // Its node is scaled to nothing.
		}
	}
	if moved := camera.Orbited(in); orbit && moved != camera {
		camera = moved
		if l.index != none {
			camera.Near = 0
			camera.Far = 0
			l.index = none
			v.caption = ""
		}
		l.own = camera
	}
	reach := camera.Eye.Sub(l.box.Center()).Len() + l.radius()
	distance := min(cmp.Or(camera.Eye.Sub(camera.Target).Len(), reach), reach)
	if l.index == none && camera.Height == 0 {
		camera.Near = distance / 500
	}
	v.SetCamera(camera)

	// Close up, sharp shadows matter more than distant ones. The distance goes in steps, or they would shimmer.
	shadows := math.Exp2(math.Ceil(4*math.Log2(float64(min(1.1*reach, 50*distance)))) / 4)
	v.SetEnvironment(v.host.Overrides.Environment(scene.Environment{Sun: scene.Sun{ShadowDistance: float32(shadows)}, Exposure: float32(math.Exp2(float64(v.stops)))}))
}
