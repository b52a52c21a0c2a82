package gltf

import (
	"strconv"
	"strings"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// target is what one of the file's channels animates. A light, a camera or a mesh gets a channel for each node that has it.
type target struct {
	channels      []scene.Channel // Without their keys.
	kind          schema.AccessorType
	scale, offset float32 // Turn the file's values into the field's, unless scale is zero.
}

var (
	lightFields = map[string]pointee{
		"color": {"Color", vector3}, "intensity": {"Intensity", scalar}, "range": {"Range", scalar},
		"spot/innerConeAngle": {"InnerCone", scalar}, "spot/outerConeAngle": {"OuterCone", scalar},
	}
	cameraFields = map[string]pointee{
		"perspective/yfov": {"FOV", scalar}, "perspective/znear": {"Near", scalar}, "perspective/zfar": {"Far", scalar},
		"orthographic/ymag": {"Height", scalar}, "orthographic/znear": {"Near", scalar}, "orthographic/zfar": {"Far", scalar},
	}
	nodePaths = map[string]schema.TRSProperty{"translation": schema.TRSTranslation, "rotation": schema.TRSRotation, "scale": schema.TRSScale}
)

// pointers resolves those of KHR_animation_pointer.
type pointers struct {
	*converter
	data *scene.ModelData
	// The nodes that have each. Those with morph weights of their own don't count for their mesh.
	lightNodes, cameraNodes, meshNodes map[int][]int
	unplayable                         []string
}

func (p *pointers) findUsers() {
	p.lightNodes, p.cameraNodes, p.meshNodes = map[int][]int{}, map[int][]int{}, map[int][]int{}
	for i, source := range p.file.Nodes {
		var extension struct{ Light int }
		if p.data.Nodes[i].Light != nil && gltffile.Extension(source.Extensions, gltffile.Lights, &extension) == nil {
			p.lightNodes[extension.Light] = append(p.lightNodes[extension.Light], i)
		}
		if p.data.Nodes[i].Camera != nil {
			p.cameraNodes[*source.Camera] = append(p.cameraNodes[*source.Camera], i)
		}
		if source.Mesh != nil && len(source.Weights) == 0 {
			p.meshNodes[*source.Mesh] = append(p.meshNodes[*source.Mesh], i)
		}
	}
}

// element splits a pointer into one of a list's elements.
func element(pointer, list string, length int) (index int, rest string, found bool) {
	inside, found := strings.CutPrefix(pointer, list+"/")
	number, rest, _ := strings.Cut(inside, "/")
	index, err := strconv.Atoi(number)
	return index, rest, found && err == nil && index >= 0 && index < length
}

func (p *pointers) resolve(pointer string) (t target, playable bool) {
	if p.lightNodes == nil {
		p.findUsers()
	}
	if i, path, found := element(pointer, "/nodes", len(p.file.Nodes)); found {
		return p.nodeTarget(i, path)
	}
	if i, path, found := element(pointer, "/materials", len(p.file.Materials)); found {
		return p.materialTarget(p.data, i, path)
	}
	if i, path, found := element(pointer, "/meshes", len(p.file.Meshes)); found {
		return p.weightsTarget(p.meshNodes[i], i, path)
	}
	if i, path, found := element(pointer, "/extensions/"+gltffile.Lights+"/lights", len(p.lights)); found {
		field, known := lightFields[path]
		return onNodes(p.lightNodes[i], scene.LightField, field), known
	}
	if i, path, found := element(pointer, "/cameras", len(p.file.Cameras)); found {
		field, known := cameraFields[path]
		t = onNodes(p.cameraNodes[i], scene.CameraField, field)
		if field.field == "Height" {
			t.scale = 2
		}
		return t, known && strings.HasPrefix(path, "perspective/") == (p.file.Cameras[i].Perspective != nil)
	}
	return t, false
}

func onNodes(nodes []int, property scene.Property, field pointee) target {
	t := target{kind: field.kind}
	for _, node := range nodes {
		t.channels = append(t.channels, scene.Channel{Node: node, Property: property, Field: field.field})
	}
	return t
}

func (p *pointers) nodeTarget(node int, path string) (t target, playable bool) {
	if property, found := nodePaths[path]; found {
		return plainTarget(node, property), true
	}
	if path == "extensions/"+gltffile.Visibility+"/visible" {
		return onNodes([]int{node}, scene.NodeVisibility, pointee{kind: scalar}), true
	}
	if mesh := p.file.Nodes[node].Mesh; mesh != nil {
		return p.weightsTarget([]int{node}, *mesh, path)
	}
	return t, false
}

func (p *pointers) weightsTarget(nodes []int, mesh int, path string) (t target, playable bool) {
	if path == "weights" {
		return onNodes(nodes, scene.NodeWeights, pointee{kind: scalar}), true
	}
	targets := 0
	if planned := p.meshes[mesh]; planned != nil {
		targets = planned.targets
	}
	index, rest, found := element(path, "weights", targets)
	return onNodes(nodes, scene.NodeWeights, pointee{strconv.Itoa(index), scalar}), found && rest == ""
}

// target reports false for a channel whose pointer weft cannot play.
func (p *pointers) target(source *schema.AnimationChannel, sampler *schema.AnimationSampler) (t target, playable bool, err error) {
	var extension struct{ Pointer string }
	if err := gltffile.Extension(source.Target.Extensions, gltffile.AnimationPointer, &extension); err != nil {
		return t, false, err
	}
	values, err := gltffile.At(p.file.Accessors, sampler.Output, "accessor")
	if err != nil {
		return t, false, err
	}
	if t, playable = p.resolve(extension.Pointer); !playable || values.Type != t.kind {
		p.unplayable = append(p.unplayable, extension.Pointer)
		return t, false, nil
	}
	return t, true, nil
}

func (p *pointers) warn() {
	switch others := len(p.unplayable) - 1; {
	case others == 0:
		p.warnings.add("%s: %.160q cannot be played, and is left out", gltffile.AnimationPointer, p.unplayable[0])
	case others > 0:
		p.warnings.add("%s: %.160q and %d more cannot be played, and are left out", gltffile.AnimationPointer, p.unplayable[0], others)
	}
}

// convert returns values in their field's terms. The keys may be shared, so it leaves them as they are.
func (c *channel) convert(values []float32) []float32 {
	if c.scale == 0 && c.Property != scene.NodeVisibility {
		return values
	}
	out := make([]float32, len(values))
	for i, x := range values {
		switch isTangent := c.Interpolation == scene.InterpolationCubic && i%3 != 1; {
		case c.Property == scene.NodeVisibility && x != 0:
			out[i] = 1
		case isTangent:
			out[i] = c.scale * x
		default:
			out[i] = c.scale*x + c.offset
		}
	}
	return out
}
