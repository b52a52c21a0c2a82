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
}

// keys is the task that reads an accessor of an animation.
type keys struct {
	accessor *gltffile.Accessor
	floats   []float32
}

func (k *keys) cost() int64 { return int64(k.accessor.Count) * int64(k.accessor.Width) * floatBytes }

func (k *keys) decode(context.Context) error {
	k.floats = k.accessor.Floats()
	return nil
}

func (c *converter) planAnimations() error {
	for i, source := range c.file.Animations {
		for k, channel := range source.Channels {
			// Such a channel is an extension's, and the extension has had its warning.
			if channel.Target.Node == nil || gltffile.Has(channel.Target.Extensions, gltffile.AnimationPointer) {
				continue
			}
			if err := c.planChannel(i, channel); err != nil {
				return fmt.Errorf("animation %d, channel %d: %w", i, k, err)
			}
		}
	}
	return nil
}

func (c *converter) planChannel(animation int, source *schema.AnimationChannel) error {
	sampler, err := gltffile.At(c.file.Animations[animation].Samplers, source.Sampler, "sampler")
	if err != nil {
		return err
	}
	target := properties[source.Target.Path]
	planned := channel{animation: animation, Channel: scene.Channel{
		Node: *source.Target.Node, Property: target.property, Interpolation: interpolations[sampler.Interpolation],
	}}
	if planned.times, err = c.planKeys(sampler.Input, schema.AccessorScalar); err != nil {
		return err
	}
	if planned.values, err = c.planKeys(sampler.Output, target.kind); err != nil {
		return err
	}
	c.channels = append(c.channels, planned)
	return nil
}

func (c *converter) planKeys(index int, kind schema.AccessorType) (*keys, error) {
	accessor, err := c.file.Accessor(index, kind)
	if err != nil {
		return nil, err
	}
	// Each use pays, though they share the memory, because each is checked from end to end.
	if err := c.file.Spend(accessor.Count, accessor.Width*floatBytes); err != nil {
		return nil, err
	}
	return once(c.keys, index, func() (*keys, error) {
		k := &keys{accessor: accessor}
		if kind == schema.AccessorVec4 {
			k.accessor = accessor.Normalized()
		}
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
		if planned.Times, planned.Values = planned.times.floats, planned.values.floats; !allFinite(planned.Values) {
			c.warnings.add("animation %d has values that are not finite, and their channels are left out", planned.animation)
			continue
		}
		animations[planned.animation].Channels = append(animations[planned.animation].Channels, planned.Channel)
	}
	return animations
}
