package passes

import (
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// Prepare starts to build, side by side, the pipelines that the frame's views would need for any object of the scene.
// So an object that was added hidden, or out of sight, is drawn as soon as it shows.
func (p *Passes) Prepare(frame *drawlist.Frame, cache *pipelines.Cache) error {
	if frame.NewKinds {
		p.prepared = p.prepared[:0]
	}
	face := pipelines.Interface{Colors: [vk.MaxColors]vk.Format{resident.TargetFormat}, Depth: p.Device.Info().DepthFormat, Samples: p.Samples, Resolve: p.Samples > 1}
	for _, views := range [...][]drawlist.View{frame.Targets, frame.Screens} {
		for i := range views {
			key := pipelines.Key{Program: &opaqueProgram, Mirrored: views[i].Mirrored, Clipped: views[i].Clipped}
			if err := p.prepare(frame.Kinds, cache, key, face); err != nil {
				return err
			}
		}
	}
	if !frame.UsesShadows {
		return nil
	}
	return p.prepare(frame.Kinds, cache, pipelines.Key{Program: &shadowProgram}, pipelines.Interface{Depth: p.Device.Info().ShadowFormat, Samples: 1})
}

// prepare completes the part of a key that a view decides with each kind, unless it has done so before.
func (p *Passes) prepare(kinds []drawlist.Kind, cache *pipelines.Cache, view pipelines.Key, face pipelines.Interface) (err error) {
	if slices.Contains(p.prepared, view) {
		return nil
	}
	p.prepared = append(p.prepared, view)
	if view.Signature, err = p.Layouts.Signature(view.Program.Name, face); err != nil {
		return err
	}
	for _, kind := range kinds {
		key, blended := view, kind.Class&asset.Blended != 0
		key.Shader, key.Class, key.Layout = kind.Shader, kind.Class, kind.Layout
		if view.Program == &shadowProgram && (blended || kind.Layout.Topology != asset.Triangles) {
			continue
		}
		if blended {
			key.Program = &blendedProgram
		}
		cache.Prepare(key.Simplified())
	}
	return nil
}
