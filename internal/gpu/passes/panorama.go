package passes

import (
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

const cubeFaces = 6

var (
	blurPanoramaProgram = pipelines.Program{Name: "panorama", Vertex: "fullscreen.vert", Fragment: "blurpanorama.frag"}

	// A level for each fifth of roughness. The last is also the irradiance.
	panoramaCube = vk.ImageConfig{
		Name: "panorama", Size: image.Pt(256, 256), Format: vk.RGBA16F, Levels: 6, Layers: cubeFaces, Cube: true, Use: vk.UseTarget | vk.UseShader,
	}
	// Shaders know this one by its size.
	noPanorama = vk.ImageConfig{Name: "no panorama", Size: image.Pt(1, 1), Format: vk.RGBA8, Layers: cubeFaces, Cube: true, Use: vk.UseTarget | vk.UseShader}

	panoramaSampler = vk.SamplerConfig{Name: "panorama", WrapV: vk.ClampToEdge}
	blursSampler    = vk.SamplerConfig{Name: "blurs", WrapU: vk.ClampToEdge, WrapV: vk.ClampToEdge}
)

// panorama is the cube that lights the scene, and the one that is being made to replace it.
type panorama struct {
	cubes [2]graph.Kept
	next  int
	shown *vk.Image // Nil if there is none.

	source *vk.Image // That next is made from, or once it has all its faces that shown was.
	faces  int
	mixed  bool // Its first faces are from an earlier picture.
}

// prefilterPanorama blurs a new picture for each roughness. A frame that must not be late does one face.
func (p *Passes) prefilterPanorama() {
	if p.noPanorama.Image() == nil {
		none, _ := p.Graph.Keep(&p.noPanorama, noPanorama)
		p.share(none)
	}
	s, wanted := &p.panorama, p.frame.Environment.Panorama.Texture
	if wanted == (asset.Ref{}) {
		s.shown, s.source = nil, nil
		return
	}
	source := p.Store.Texture(wanted)
	if source != nil && (source != s.source || p.Store.Patched(wanted)) {
		// A picture that changes in every frame goes on where the last left off, or it would never show.
		if s.source == nil || s.faces == cubeFaces || !p.Hurried {
			s.faces = 0
		}
		s.source, s.mixed = source, s.faces > 0
	}
	if source == nil || s.faces == cubeFaces || !p.canBlurPanorama() {
		return
	}
	cube, _ := p.Graph.Keep(&s.cubes[s.next], panoramaCube)
	for first := s.faces; s.faces < cubeFaces && (s.faces == first || !p.Hurried); s.faces++ {
		for level := range panoramaCube.Levels {
			into := cube.Level(level).Layer(s.faces)
			pass := p.Graph.Graphics("panorama").Color(into).Sample(p.Graph.Import(source, vk.UseShader), panoramaSampler)
			pass.PushWords(uint32(s.faces), uint32(level), uint32(into.Size().X)).FullScreen(&blurPanoramaProgram)
		}
	}
	if s.faces == cubeFaces {
		s.shown, s.next = s.cubes[s.next].Image(), 1-s.next
		p.share(cube)
		if s.mixed {
			s.faces, s.mixed = 0, false
		}
	}
}

// canBlurPanorama has the pipeline built in the background, if the frame must not wait for it.
func (p *Passes) canBlurPanorama() bool {
	if !p.Hurried {
		return true
	}
	face := pipelines.Interface{Colors: [vk.MaxColors]vk.Format{panoramaCube.Format}, Samples: 1, Bindings: [pipelines.MaxBindings]vk.Descriptor{vk.SampledImage}}
	signature, err := p.Layouts.Signature("panorama", face)
	if err != nil {
		p.Graph.Fail(err)
		return false
	}
	pipeline, err := p.Pipelines.Get(pipelines.Key{Program: &blurPanoramaProgram, Signature: signature}, false)
	p.Graph.Fail(err)
	return pipeline != nil
}
