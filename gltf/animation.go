package gltf

import (
	"context"
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

var (
	properties = map[schema.TRSProperty]struct {
		property scene.Property
		kind     schema.AccessorType
	}{
		schema.TRSTranslation: {scene.NodePosition, schema.AccessorVec3},
		schema.TRSRotation:    {scene.NodeRotation, schema.AccessorVec4},
		schema.TRSScale:       {scene.NodeScale, schema.AccessorVec3},
		schema.TRSWeights:     {scene.NodeWeights, schema.AccessorScalar},
	}
	interpolations = map[schema.Interpolation]scene.Interpolation{
		schema.InterpolationLinear: scene.InterpolationLinear, schema.InterpolationStep: scene.InterpolationStep, schema.InterpolationCubicSpline: scene.InterpolationCubic,
	}
)

// channel is one whose keys are yet to be filled in.
type channel struct {
	scene.Channel
	animation     int
	times, values *keys
	scale, offset float32 // See target.
}

// keys is the task that reads an accessor of an animation.
type keys struct {
	accessor *gltffile.Accessor
	floats   []float32
}

// keysUse keeps rotations apart from other uses of an accessor, since their integers can only be normalised.
type keysUse struct {
	accessor  int
	rotations bool
}

func (k *keys) cost() int64 { return int64(k.accessor.Count) * int64(k.accessor.Width) * floatBytes }

func (k *keys) decode(context.Context) error {
	k.floats = k.accessor.Floats()
	return nil
}

func plainTarget(node int, path schema.TRSProperty) target {
	return onNodes([]int{node}, properties[path].property, pointee{kind: properties[path].kind})
}

func (c *converter) planAnimations(data *scene.ModelData) error {
	p := &pointers{converter: c, data: data}
	for i, source := range c.file.Animations {
		for k, channel := range source.Channels {
			if err := c.planChannel(p, i, channel); err != nil {
				return fmt.Errorf("animation %d, channel %d: %w", i, k, err)
			}
		}
	}
	p.warn()
	return nil
}

func (c *converter) planChannel(p *pointers, animation int, source *schema.AnimationChannel) error {
	hasPointer := gltffile.Has(source.Target.Extensions, gltffile.AnimationPointer)
	if !hasPointer && source.Target.Node == nil {
		return nil // It is another extension's, and that has had its warning.
	}
	sampler, err := gltffile.At(c.file.Animations[animation].Samplers, source.Sampler, "sampler")
	if err != nil {
		return err
	}
	if !hasPointer {
		return c.planTarget(animation, plainTarget(*source.Target.Node, source.Target.Path), sampler)
	}
	t, playable, err := p.target(source, sampler)
	if !playable {
		return err
	}
	return c.planTarget(animation, t, sampler)
}

func (c *converter) planTarget(animation int, t target, sampler *schema.AnimationSampler) (err error) {
	if err := c.file.Spend(len(t.channels), channelBytes); err != nil {
		return err
	}
	for _, bare := range t.channels {
		planned := channel{Channel: bare, animation: animation, scale: t.scale, offset: t.offset}
		planned.Interpolation = interpolations[sampler.Interpolation]
		if bare.Property == scene.NodeVisibility && planned.Interpolation == scene.InterpolationLinear {
			planned.Interpolation = scene.InterpolationStep // No other is allowed, but this is the default.
		}
		if planned.times, err = c.planKeys(sampler.Input, scalar, false); err != nil {
			return err
		}
		if planned.values, err = c.planKeys(sampler.Output, t.kind, bare.Property == scene.NodeRotation); err != nil {
			return err
		}
		c.channels = append(c.channels, planned)
	}
	return nil
}

func (c *converter) planKeys(index int, kind schema.AccessorType, rotations bool) (*keys, error) {
	accessor, err := c.file.Accessor(index, kind)
	if err != nil {
		return nil, err
	}
	// Each use pays, though they share the memory, because each is checked from end to end.
	if err := c.file.Spend(accessor.Count, accessor.Width*floatBytes); err != nil {
		return nil, err
	}
	if rotations {
		accessor = accessor.Normalized()
	}
	return once(c.keys, keysUse{index, rotations}, func() (*keys, error) {
		k := &keys{accessor: accessor}
		c.geometry = append(c.geometry, k)
		return k, nil
	})
}

// animations needs the keys to have been decoded.
func (c *converter) animations() []scene.Animation {
	animations := make([]scene.Animation, len(c.file.Animations))
	for i, source := range c.file.Animations {
		animations[i].Name = source.Name
	}
	for _, planned := range c.channels {
		planned.Times = planned.times.floats
		planned.Values = planned.convert(planned.values.floats)
		if !allFinite(planned.Values) {
			c.warnings.add("animation %d has values that are not finite, and their channels are left out", planned.animation)
			continue
		}
		animations[planned.animation].Channels = append(animations[planned.animation].Channels, planned.Channel)
	}
	return animations
}
