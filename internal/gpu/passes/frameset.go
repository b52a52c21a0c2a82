package passes

import (
	"cmp"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// frameSets are one slot's FrameSets. Passes that don't shade have their own, which must not name the maps that
// are still being drawn.
type frameSets struct {
	lit, casting *vk.Set
	named        frameResources
}

type frameResources struct {
	buffers             [len(frameBuffers)]*vk.Buffer
	shadows, sky        *vk.Image
	panorama, occlusion *vk.Image
	white               *vk.Image // A scene that was loaded brings its own.
}

var frameBuffers = [...]drawlist.Buffer{
	pipelines.ViewBinding: drawlist.Views, pipelines.ObjectsBinding: drawlist.Objects, pipelines.MaterialsBinding: drawlist.Materials,
	pipelines.DeformsBinding: drawlist.Deforms, pipelines.LightsBinding: drawlist.Lights, pipelines.BinsBinding: drawlist.Bins,
}

func (s *frameSets) create(layouts *pipelines.Layouts) (err error) {
	if s.lit == nil {
		s.lit, err = layouts.Frame.NewSet("frame")
	}
	if s.casting == nil && err == nil {
		s.casting, err = layouts.Frame.NewSet("frame, for shadows")
	}
	return err
}

// writeFrameSets points the slot's sets at its buffers and the kept images, if any of those is new.
func (p *Passes) writeFrameSets() error {
	if err := p.Graph.Err(); err != nil {
		return err
	}
	wanted := frameResources{
		shadows:   cmp.Or(p.shadowMaps.Image(), p.noShadows.Image()),
		sky:       cmp.Or(p.skyAtlas.Image(), p.Store.White),
		panorama:  cmp.Or(p.panorama.shown, p.noPanorama.Image()),
		occlusion: cmp.Or(p.occlusion.Image(), p.Store.White),
		white:     p.Store.White,
	}
	for binding, which := range frameBuffers {
		wanted.buffers[binding] = p.buffers.Buffer(which)
	}
	if wanted == p.sets.named {
		return nil
	}
	compare, err := p.Graph.Sampler(shadowSampler(p.Device.Info()))
	if err != nil {
		return err
	}
	wrapAround, err := p.Graph.Sampler(skySampler)
	if err != nil {
		return err
	}
	blurs, err := p.Graph.Sampler(blursSampler)
	if err != nil {
		return err
	}
	for _, set := range [...]*vk.Set{p.sets.lit, p.sets.casting} {
		for binding, buffer := range wanted.buffers {
			size := 0 // All of it.
			if binding == pipelines.ViewBinding {
				size = drawlist.UniformsStride
			}
			set.WriteBuffer(binding, buffer, 0, size)
		}
		set.WriteImage(pipelines.SkyBinding, wanted.sky, wrapAround)
		set.WriteImage(pipelines.PanoramaBinding, wanted.panorama, blurs)
	}
	p.sets.lit.WriteImage(pipelines.OcclusionBinding, wanted.occlusion, blurs)
	p.sets.casting.WriteImage(pipelines.OcclusionBinding, p.Store.White, blurs)
	p.sets.lit.WriteImage(pipelines.ShadowsBinding, wanted.shadows, compare)
	p.sets.casting.WriteImage(pipelines.ShadowsBinding, p.noShadows.Image(), compare)
	p.sets.named = wanted
	return nil
}

func (s *frameSets) destroy() {
	s.lit.Destroy()
	s.casting.Destroy()
}
