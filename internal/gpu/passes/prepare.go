package passes

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// Prepare starts to build, side by side, the pipelines that the frame's views would need for any object of the scene.
// So an object that was added hidden, or out of sight, is drawn as soon as it shows.
func (p *Passes) Prepare(frame *drawlist.Frame) error {
	if frame.NewKinds {
		p.prepared = p.prepared[:0]
	}
	info := p.Device.Info()
	surfaces := pipelines.Interface{Colors: [vk.MaxColors]vk.Format{resident.TargetFormat}, Depth: info.DepthFormat, Samples: p.Samples, Resolve: p.Samples > 1}
	var err error
	prepare := func(view pipelines.Key, face pipelines.Interface) {
		err = cmp.Or(err, p.prepare(frame.Kinds, view, face))
	}
	for _, views := range [...][]drawlist.View{frame.Targets, frame.Screens} {
		for i := range views {
			v := &views[i]
			key := pipelines.Key{Program: &opaqueProgram, Mirrored: v.Mirrored, Clipped: v.Clipped, Lacks: v.Lacks}
			prepare(key, surfaces)
			if !p.Realtime {
				continue
			}
			if len(frame.Effects.Clouds) > 0 {
				err = cmp.Or(err, p.prepareParticles(surfaces))
			}
			key.Lacks = 0
			prepare(key, surfaces)
			key.Program = &depthProgram
			if v.Lists[drawlist.Opaque].Unculled {
				prepare(key, pipelines.Interface{Depth: info.DepthFormat, Samples: p.Samples})
			} else {
				prepare(key, surfaces)
			}
		}
	}
	if frame.NewKinds && p.Buffers.Slot(0).Copied() {
		err = cmp.Or(err, p.preparePatches())
	}
	if frame.UsesShadows {
		prepare(pipelines.Key{Program: &shadowProgram}, pipelines.Interface{Depth: info.ShadowFormat, Samples: 1})
	}
	return err
}

func (p *Passes) prepareParticles(face pipelines.Interface) error {
	face.Bindings[0] = vk.SampledImage
	return p.prepareProgram(&particleProgram, face)
}

// prepareProgram starts to build a pipeline that depends on no mesh.
func (p *Passes) prepareProgram(program *pipelines.Program, face pipelines.Interface) error {
	signature, err := p.Layouts.Signature(program.Name, face)
	if err == nil {
		p.Pipelines.Prepare(pipelines.Key{Program: program, Signature: signature})
	}
	return err
}

// preparation is the part of a key that a view decides.
type preparation struct {
	key  pipelines.Key
	face pipelines.Interface
}

// prepare completes a view's key with each kind, unless it has done so before.
func (p *Passes) prepare(kinds []drawlist.Kind, view pipelines.Key, face pipelines.Interface) (err error) {
	if slices.Contains(p.prepared, preparation{view, face}) {
		return nil
	}
	p.prepared = append(p.prepared, preparation{view, face})
	if view.Signature, err = p.Layouts.Signature(view.Program.Name, face); err != nil {
		return err
	}
	// Glass and decals also sample a picture of their pass's.
	face.Bindings[0] = vk.SampledImage
	for _, kind := range kinds {
		key, sorted := view, kind.Class&asset.Sorted != 0
		key.Shader, key.Class, key.Layout = kind.Shader, kind.Class, kind.Layout
		switch {
		case view.Program != &opaqueProgram && (sorted || kind.Layout.Topology != asset.Triangles):
			continue
		case kind.Class&(asset.Glass|asset.Decal) != 0:
			key.Program = &glassProgram
			if kind.Class&asset.Decal != 0 {
				key.Program = &decalProgram
			}
			if key.Signature, err = p.Layouts.Signature(key.Program.Name, face); err != nil {
				return err
			}
		case sorted:
			key.Program = &solidProgram
			p.Pipelines.Prepare(key.Simplified())
			key.Program = &blendedProgram
		}
		p.Pipelines.Prepare(key.Simplified())
	}
	return nil
}
