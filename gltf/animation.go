package gltf

import (
	"context"
	"fmt"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/gltffile"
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
		schema.InterpolationLinear: scene.Linear, schema.InterpolationStep: scene.Step, schema.InterpolationCubicSpline: scene.Cubic,
	}
)

func (c *converter) animations() ([]scene.Animation, error) {
	animations := make([]scene.Animation, len(c.file.Animations))
	for i, source := range c.file.Animations {
		animations[i].Name = source.Name
		for k, channel := range source.Channels {
			if c.ctx.Err() != nil {
				return nil, context.Cause(c.ctx)
			}
			// Such a channel is an extension's, and the extension has had its warning.
			if channel.Target.Node == nil || gltffile.Has(channel.Target.Extensions, gltffile.AnimationPointer) {
				continue
			}
			converted, err := c.channel(channel, source.Samplers)
			if err != nil {
				return nil, fmt.Errorf("animation %d, channel %d: %w", i, k, err)
			}
			if !allFinite(converted.Values) {
				c.warnings.add("animation %d has values that are not finite, and their channels are left out", i)
				continue
			}
			animations[i].Channels = append(animations[i].Channels, converted)
		}
	}
	return animations, nil
}

func (c *converter) channel(source *schema.AnimationChannel, samplers []*schema.AnimationSampler) (scene.Channel, error) {
	sampler, err := gltffile.At(samplers, source.Sampler, "sampler")
	if err != nil {
		return scene.Channel{}, err
	}
	target := properties[source.Target.Path]
	channel := scene.Channel{Node: *source.Target.Node, Property: target.property, Interpolation: interpolations[sampler.Interpolation]}
	if channel.Times, err = c.keyValues(sampler.Input, schema.AccessorScalar); err != nil {
		return channel, err
	}
	channel.Values, err = c.keyValues(sampler.Output, target.kind)
	return channel, err
}

func (c *converter) keyValues(index int, kind schema.AccessorType) ([]float32, error) {
	accessor, err := c.file.Accessor(index, kind)
	if err != nil {
		return nil, err
	}
	// Each use pays, though they share the memory: each is checked, and sampled on every frame.
	if err := c.file.Spend(accessor.Count, accessor.Width*floatBytes); err != nil {
		return nil, err
	}
	return once(c.keys, accessor, func() ([]float32, error) {
		if kind == schema.AccessorVec4 {
			return accessor.Normalized().Floats(), nil
		}
		return accessor.Floats(), nil
	})
}
