package passes

import (
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

var resolveProgram = pipelines.Program{Name: "resolve", Vertex: "fullscreen.vert", Fragment: "resolve.frag"}

// resolveBright smooths the edges that are far beyond white. It takes the samples to memory, so a scene that can have
// no such edge keeps the render pass's own average.
func (p *Passes) resolveBright(v *view) {
	v.light = v.picture
	if !v.samples.Exists() || !v.Bright || !p.canReadSamples() {
		return
	}
	v.picture = p.Graph.Transient(vk.ImageConfig{Name: "view, smoothed", Size: v.Size, Format: v.picture.Format()})
	p.Graph.Graphics("resolve").Color(v.picture).Sample(v.samples, exactSampler).PushWords(uint32(p.Samples)).FullScreen(&resolveProgram)
}
