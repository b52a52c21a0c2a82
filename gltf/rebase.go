package gltf

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/weft/weft/scene"
)

// From this far out, a 32-bit float is off by up to two thousandths of a unit.
const farOff = 1 << 15

// rebaser keeps a model in map coordinates whole, though poses have only 32 bits. Where siblings share a large offset,
// it is moved to their parent, in the file's 64 bits. It either cancels there, or ends in one new root.
type rebaser struct {
	data   *scene.ModelData
	places []mgl64.Vec3 // By node: its translation,
	axes   []mgl64.Mat3 // and its rotation and scale.
	fixed  []bool       // Something depends on where its origin is.
	moving []bool       // A clip replaces its pose.
}

func (c *converter) rebase(data *scene.ModelData) {
	isFar := func(n scene.Node) bool { return n.Pose.Position.Len() > farOff }
	if !slices.ContainsFunc(data.Nodes, isFar) || !isForest(data) {
		return
	}
	count := len(data.Nodes)
	r := rebaser{data, make([]mgl64.Vec3, count), make([]mgl64.Mat3, count), make([]bool, count), make([]bool, count)}
	for i, source := range c.file.Nodes {
		node := &data.Nodes[i]
		matrix := matrixOf(source)
		r.places[i], r.axes[i] = matrix.Col(3).Vec3(), matrix.Mat3()
		r.fixed[i] = r.fixed[i] || len(node.Parts) > 0 || node.Light != nil || node.Camera != nil
		for k := 0; node.Skin != nil && k < len(node.Skin.Joints); k++ {
			if joint := node.Skin.Joints[k]; joint >= 0 && joint < count {
				r.fixed[joint] = true
			}
		}
	}
	for _, channel := range c.channels {
		if channel.Node >= 0 && channel.Node < count && channel.Property < scene.NodeWeights {
			r.fixed[channel.Node] = true
			r.moving[channel.Node] = r.moving[channel.Node] || channel.Property == scene.NodePosition
		}
	}
	for i := range data.Scenes {
		r.rebaseScene(&data.Scenes[i])
	}
	for i, place := range r.places {
		data.Nodes[i].Pose.Position = vec3(place)
	}
}

// isForest reports whether each node is listed at most once, by a parent or a scene. NewModel refuses most others.
func isForest(data *scene.ModelData) bool {
	listed := make([]bool, len(data.Nodes))
	lists := func(nodes []int) bool {
		for _, node := range nodes {
			if node < 0 || node >= len(listed) || listed[node] {
				return false
			}
			listed[node] = true
		}
		return true
	}
	return !slices.ContainsFunc(data.Nodes, func(n scene.Node) bool { return !lists(n.Children) }) &&
		!slices.ContainsFunc(data.Scenes, func(s scene.ModelScene) bool { return !lists(s.Roots) })
}

func (r *rebaser) rebaseScene(s *scene.ModelScene) {
	order := slices.Clone(s.Roots)
	for i := 0; i < len(order); i++ {
		order = append(order, r.data.Nodes[order[i]].Children...)
	}
	for _, node := range slices.Backward(order) {
		children := r.data.Nodes[node].Children
		if offset, shared := r.sharedOffset(children); shared && !r.fixed[node] {
			r.subtract(children, offset)
			r.places[node] = r.places[node].Add(r.axes[node].Mul3x1(offset))
		}
	}
	if offset, shared := r.sharedOffset(s.Roots); shared {
		rounded := vec3(offset)
		r.subtract(s.Roots, mgl64.Vec3{float64(rounded[0]), float64(rounded[1]), float64(rounded[2])})
		r.data.Nodes = append(r.data.Nodes, scene.Node{Name: "#origin", Pose: scene.Pose{Position: rounded}, Children: s.Roots})
		s.Roots = []int{len(r.data.Nodes) - 1}
	}
}

// sharedOffset goes by the median, since a camera or a light may have been left behind at the origin.
func (r *rebaser) sharedOffset(siblings []int) (offset mgl64.Vec3, shared bool) {
	if len(siblings) == 0 || slices.ContainsFunc(siblings, func(node int) bool { return r.moving[node] }) {
		return offset, false
	}
	matter := slices.DeleteFunc(slices.Clone(siblings), func(node int) bool { return len(r.data.Nodes[node].Parts)+len(r.data.Nodes[node].Children) == 0 })
	if len(matter) == 0 {
		matter = siblings
	}
	values := make([]float64, len(matter))
	for axis := range offset {
		for i, node := range matter {
			values[i] = r.places[node][axis]
		}
		slices.Sort(values)
		offset[axis] = values[len(values)/2]
	}
	near := 0
	for _, node := range matter {
		if r.places[node].Sub(offset).Len() < offset.Len()/4 {
			near++
		}
	}
	return offset, offset.Len() > farOff && offset.Len() < largest && 2*near > len(matter)
}

func (r *rebaser) subtract(siblings []int, offset mgl64.Vec3) {
	for _, node := range siblings {
		r.places[node] = r.places[node].Sub(offset)
	}
}
