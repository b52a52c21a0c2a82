package graph

import (
	"image"

	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// resource is an image or a buffer, for one frame. A buffer counts as an image of one level and layer.
type resource struct {
	config  vk.ImageConfig // For a transient image, its passes decide Use and Transient.
	buffer  *vk.Buffer
	backing *backing // What it is on the device. A transient image has none until it is placed.

	rest vk.Use  // What an imported resource is ready for between frames. 0 for a transient image.
	own  backing // An imported resource's.

	wanted      []bool // By subresource, while passes are visited backwards: a later one reads what it holds.
	first, last int    // The steps that use it; -1 if none does.
}

// backing is an image or a buffer on the device, and what has been done to it.
type backing struct {
	config vk.ImageConfig
	image  *vk.Image
	states []state // By subresource.
	blank  bool    // It was imported without contents.

	frame uint64 // The last that used a transient image,
	last  int    // and the step after which that frame has no more use for it.
}

func (r *resource) layers() int { return max(r.config.Layers, 1) }

func (r *resource) subresources() int { return r.config.Levels * r.layers() }

func (g *Graph) addResource(config vk.ImageConfig) *resource {
	config.Levels, config.Samples = max(config.Levels, 1), max(config.Samples, 1)
	r := g.resources.next()
	*r = resource{config: config, own: backing{states: r.own.states[:0]}, wanted: r.wanted[:0], first: -1, last: -1}
	return r
}

// Image is some levels and layers of an image, for one frame. The zero value is none.
type Image struct {
	resource       *resource
	levels, layers extent
}

// extent is small enough for an Image to stay in registers.
type extent struct{ first, end int32 }

func (e extent) count() int { return int(e.end - e.first) }

func (e extent) only(index int) extent {
	return extent{e.first + int32(index), e.first + int32(index) + 1}
}

func (e extent) overlaps(other extent) bool { return e.first < other.end && other.first < e.end }

func (r *resource) whole() Image {
	return Image{r, extent{end: int32(r.config.Levels)}, extent{end: int32(r.layers())}}
}

// Level returns one of its levels.
func (m Image) Level(level int) Image { return Image{m.resource, m.levels.only(level), m.layers} }

// Layer returns one of its layers.
func (m Image) Layer(layer int) Image { return Image{m.resource, m.levels, m.layers.only(layer)} }

// Size returns the size of its first level, in pixels.
func (m Image) Size() image.Point {
	return texel.LevelSize(m.resource.config.Size, int(m.levels.first))
}

// Format returns the format of its texels.
func (m Image) Format() vk.Format { return m.resource.config.Format }

// Exists reports whether it is an image, not the zero value.
func (m Image) Exists() bool { return m.resource != nil }

// subresources yields the index of each, level by level.
func (m Image) subresources(yield func(int) bool) {
	for level := m.levels.first; level < m.levels.end; level++ {
		for layer := m.layers.first; layer < m.layers.end; layer++ {
			if !yield(int(level)*m.resource.layers() + int(layer)) {
				return
			}
		}
	}
}

func (m Image) overlaps(other Image) bool {
	return m.resource == other.resource && m.levels.overlaps(other.levels) && m.layers.overlaps(other.layers)
}

func (m Image) onDevice() vk.Subimage {
	return vk.Subimage{
		Image: m.resource.backing.image,
		Level: int(m.levels.first), Levels: m.levels.count(),
		Layer: int(m.layers.first), Layers: m.layers.count(),
	}
}

// Transient returns an image that holds nothing at first, and lasts until the last pass that uses it. Images whose
// passes don't overlap may be the same on the device. The graph fills in the config's Use and Transient.
func (g *Graph) Transient(config vk.ImageConfig) Image {
	config.Use, config.Transient = 0, true
	return g.addResource(config).whole()
}

// Import returns an image with one sample that outlasts the frame. It is ready for rest, which is a way of reading
// it, and will be left so. Importing it again in the frame gives the same.
func (g *Graph) Import(m *vk.Image, rest vk.Use) Image { return g.importImage(m, rest, false) }

// ImportBlank is Import for an image whose contents and layout are undefined, such as a new one.
func (g *Graph) ImportBlank(m *vk.Image, rest vk.Use) Image { return g.importImage(m, rest, true) }

func (g *Graph) importImage(m *vk.Image, rest vk.Use, blank bool) Image {
	for _, r := range g.resources.used {
		if r.own.image == m {
			return r.whole()
		}
	}
	r := g.addImport(vk.ImageConfig{Size: m.Size(), Format: m.Format(), Levels: m.Levels(), Layers: m.Layers()}, rest, blank)
	r.own.image = m
	return r.whole()
}

func (g *Graph) addImport(config vk.ImageConfig, rest vk.Use, blank bool) *resource {
	r := g.addResource(config)
	r.rest, r.backing, r.own.blank = rest, &r.own, blank
	atRest := state{reads: rest}
	if !blank {
		atRest.layout, atRest.filled = layoutFor(rest), true
	}
	for range r.subresources() {
		r.own.states = append(r.own.states, atRest)
	}
	return r
}

// Buffer is a buffer, for one frame.
type Buffer struct{ resource *resource }

// ImportBuffer is Import for a buffer. Its rest may be several ways of reading.
func (g *Graph) ImportBuffer(buffer *vk.Buffer, rest vk.Use) Buffer {
	for _, r := range g.resources.used {
		if r.buffer == buffer {
			return Buffer{r}
		}
	}
	r := g.addImport(vk.ImageConfig{}, rest, false)
	r.buffer = buffer
	return Buffer{r}
}

// Kept is an image that a pass keeps from frame to frame, ready for shaders. The zero value has none yet.
type Kept struct {
	config vk.ImageConfig
	image  *vk.Image
}

// Image returns the image, or nil before the first Keep.
func (k *Kept) Image() *vk.Image { return k.image }

// Keep imports a kept image. If that has another config it is made anew, and is blank. The graph destroys it.
func (g *Graph) Keep(k *Kept, config vk.ImageConfig) (m Image, blank bool) {
	if k.image != nil && k.config == config {
		return g.Import(k.image, vk.UseShader), false
	}
	made, err := g.device.NewImage(config)
	if err != nil {
		g.Fail(err)
		return g.Transient(config), true
	}
	if k.image == nil {
		g.kept = append(g.kept, k)
	} else {
		g.retire(k.image)
	}
	k.config, k.image = config, made
	return g.ImportBlank(made, vk.UseShader), true
}

// KeptBuffer is a buffer that a pass keeps from frame to frame. The zero value has none yet.
type KeptBuffer struct{ buffer *vk.Buffer }

// Buffer returns the buffer, or nil before the first KeepBuffer.
func (k *KeptBuffer) Buffer() *vk.Buffer { return k.buffer }

// KeepBuffer imports a kept buffer. If that is too small it is made anew, and is blank. The graph destroys it.
func (g *Graph) KeepBuffer(k *KeptBuffer, config vk.BufferConfig, rest vk.Use) (b Buffer, blank bool) {
	if k.buffer != nil && k.buffer.Size() >= config.Size {
		return g.ImportBuffer(k.buffer, rest), false
	}
	made, err := g.device.NewBuffer(config)
	if err != nil {
		g.Fail(err)
		return Buffer{g.addImport(vk.ImageConfig{}, rest, false)}, true
	}
	if k.buffer == nil {
		g.keptBuffers = append(g.keptBuffers, k)
	} else {
		g.retire(k.buffer)
	}
	k.buffer = made
	return g.ImportBuffer(made, rest), true
}
