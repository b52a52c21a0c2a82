package scene

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/rig"
)

// targets are what clips animate besides poses and morph weights.
type targets struct {
	blinkers, lights, cameras, materials []*driven
	drivenBy                             map[drivenKey]*driven
}

type drivenKey struct {
	property Property
	index    int
}

// blinks reports whether clips show and hide a node.
func (t *targets) blinks(node int) bool { return t.drivenBy[drivenKey{NodeVisibility, node}] != nil }

// compileChannel returns a track of no width for a channel that has nothing to animate.
func (m *Model) compileChannel(c Channel, skeleton *rig.Skeleton) (track rig.Track, err error) {
	if c.Property > MaterialField || c.Interpolation > InterpolationCubic {
		return track, fmt.Errorf("has unknown property %d or interpolation %d", c.Property, c.Interpolation)
	}
	track = rig.Track{Property: rig.Property(min(c.Property, NodeWeights)), Interpolation: rig.Interpolation(c.Interpolation), Times: c.Times, Values: c.Values}
	switch c.Property {
	case NodePosition, NodeScale:
		track.Target, track.Width = int(m.boneOf(c.Node)), 3
	case NodeRotation:
		track.Target, track.Width = int(m.boneOf(c.Node)), 4
	case NodeWeights:
		track.Target, track.Width, err = m.findWeights(c)
	default:
		var f field
		f, err = m.claimField(c, skeleton)
		track.Target, track.Width = f.first, f.width
	}
	due := len(c.Times) * track.Width
	if c.Interpolation == InterpolationCubic {
		due *= 3
	}
	switch {
	case err != nil || due == 0:
		return rig.Track{}, err
	case len(c.Values) != due:
		return track, fmt.Errorf("has %d values, but its %d keys need %d", len(c.Values), len(c.Times), due)
	case !slices.IsSorted(c.Times) || !geom.Finite(c.Times[0]+c.Times[len(c.Times)-1]):
		return track, fmt.Errorf("has %d key times that are out of order or not finite", len(c.Times))
	}
	return track, nil
}

func (m *Model) findWeights(c Channel) (first, count int, err error) {
	weights := m.bindings[c.Node].Weights
	if c.Field == "" || weights.Count == 0 {
		return int(weights.First), int(weights.Count), nil
	}
	target, err := strconv.Atoi(c.Field)
	if err != nil || target < 0 || target >= int(weights.Count) {
		return 0, 0, fmt.Errorf("names morph target %.20q, but node %d has %d", c.Field, c.Node, weights.Count)
	}
	return int(weights.First) + target, 1, nil
}

// claimField returns the place of a channel's field in the skeleton's. Channels with the same target share it.
func (m *Model) claimField(c Channel, skeleton *rig.Skeleton) (f field, err error) {
	key := drivenKey{c.Property, c.Node}
	var rest unsafe.Pointer
	var list *[]*driven
	switch c.Property {
	case NodeVisibility:
		visible := when[float32](!m.data.Nodes[c.Node].Hidden, 1)
		f.width, rest, list = 1, unsafe.Pointer(&visible), &m.blinkers
	case LightField:
		rest, list = unsafe.Pointer(m.data.Nodes[c.Node].Light), &m.lights
		f, err = findField(reflect.TypeFor[Light](), c.Field)
	case CameraField:
		if camera := m.data.Nodes[c.Node].Camera; camera != nil {
			rest, list = unsafe.Pointer(new(Camera(camera.resolve()))), &m.cameras
		}
		f, err = findField(reflect.TypeFor[Camera](), c.Field)
	default:
		if c.Material < 0 || c.Material >= len(m.data.Materials) {
			return f, fmt.Errorf("animates material %d, but only %d are listed", c.Material, len(m.data.Materials))
		}
		key.index, list = c.Material, &m.materials
		if material := &m.data.Materials[c.Material]; material.Material != nil && material.Surface == nil {
			return f, fmt.Errorf("animates material %d, which has no Surface", c.Material)
		} else if material.Material != nil {
			rest = unsafe.Pointer(&glowing{*material.Surface, material.EmissiveStrength})
		}
		f, err = findField(reflect.TypeFor[glowing](), c.Field)
	}
	if err != nil || rest == nil {
		return field{}, err
	}
	d := m.drivenOf(key, list)
	if known := slices.IndexFunc(d.fields, func(other field) bool { return other.offset == f.offset }); known >= 0 {
		return d.fields[known], nil
	}
	f.first = len(skeleton.Fields)
	skeleton.Fields, d.fields = f.appendRest(skeleton.Fields, rest), append(d.fields, f)
	return f, nil
}

func (t *targets) drivenOf(key drivenKey, list *[]*driven) *driven {
	if t.drivenBy == nil {
		t.drivenBy = map[drivenKey]*driven{}
	}
	if t.drivenBy[key] == nil {
		t.drivenBy[key] = &driven{index: key.index}
		*list = append(*list, t.drivenBy[key])
	}
	return t.drivenBy[key]
}
