package graph

import (
	"slices"

	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/vk"
)

// A transient image that this many frames have not used is freed. That is long, since a pass such as an outline comes
// and goes all through a game. If another image had to be made, so is one with a size and a sample count that this
// frame has no use for: a window that is being resized would otherwise hold one of each size.
const transientPatience = 4096

// realize makes the Vulkan objects that the derived steps lack.
func (g *Graph) realize() error {
	if err := g.realizeTransients(); err != nil {
		return err
	}
	for i := range g.steps {
		step := &g.steps[i]
		for _, p := range step.Passes {
			if err := g.realizePass(p); err != nil {
				return err
			}
		}
		if err := g.realizeStep(step); err != nil {
			return err
		}
	}
	g.objects.framebuffers.sweep(g, manyEntries)
	g.objects.sets.sweep(g, manyEntries)
	return nil
}

func (g *Graph) realizeTransients() (err error) {
	made := false
	for _, b := range g.transients {
		if b.image != nil {
			continue
		}
		if b.image, err = g.device.NewImage(b.config); err != nil {
			return err
		}
		made = true
	}
	g.transients = slices.DeleteFunc(g.transients, func(b *backing) bool {
		idle := g.frame-b.frame > transientPatience || made && !g.usesShape(b.config)
		if idle {
			g.retire(b.image)
		}
		return idle
	})
	return nil
}

// usesShape reports whether this frame has a transient image of the same size and sample count.
func (g *Graph) usesShape(config vk.ImageConfig) bool {
	return slices.ContainsFunc(g.resources.used, func(r *resource) bool {
		return r.rest == 0 && r.first >= 0 && r.config.Size == config.Size && r.config.Samples == config.Samples
	})
}

func (g *Graph) realizePass(p *Pass) (err error) {
	var face pipelines.Interface
	for i, m := range p.attachments[:firstResolve] {
		if !m.Exists() {
			continue
		}
		face.Samples = m.resource.config.Samples
		if i == depthAttachment {
			face.Depth = m.Format()
		} else {
			face.Colors[i] = m.Format()
		}
	}
	face.Resolve = p.attachments[firstResolve].Exists()
	var key setKey
	count := 0
	for i := range p.accesses {
		if a := &p.accesses[i]; a.binding != 0 {
			face.Bindings[count] = a.binding
			if key.bindings[count], err = g.binding(a); err != nil {
				return err
			}
			count++
		}
	}
	if p.Signature, err = g.layouts.Signature(p.Name, face); err != nil || count == 0 {
		return err
	}
	key.signature = p.Signature
	p.Set, err = g.objects.sets.get(g.frame, key, func() (*vk.Set, error) { return key.create(p.Name) })
	if err != nil {
		return err
	}
	return g.realizeDraws(p, key)
}

// setKey is all that a pass's descriptor set holds.
type setKey struct {
	signature *pipelines.Signature
	bindings  [pipelines.MaxBindings]binding
}

type binding struct {
	image        vk.Subimage
	sampler      *vk.Sampler
	buffer       *vk.Buffer
	offset, size int
}

func (g *Graph) binding(a *access) (b binding, err error) {
	if a.binding == vk.Storage {
		return binding{buffer: a.resource.buffer, offset: a.offset, size: a.size}, nil
	}
	if a.binding == vk.SampledImage {
		b.sampler, err = g.Sampler(a.sampler)
	}
	b.image = a.onDevice()
	return b, err
}

// Sampler returns a sampler that lasts as long as the graph.
func (g *Graph) Sampler(config vk.SamplerConfig) (*vk.Sampler, error) {
	return g.objects.samplers.get(g.frame, config, func() (*vk.Sampler, error) { return g.device.NewSampler(config) })
}

func (k *setKey) create(name string) (*vk.Set, error) {
	set, err := k.signature.Set.NewSet(name)
	for i, b := range k.bindings {
		switch {
		case err != nil:
		case b.buffer != nil:
			set.WriteBuffer(i, b.buffer, b.offset, b.size)
		case b.image.Image != nil:
			err = set.WriteSubimage(i, b.image, b.sampler)
		}
	}
	if err != nil {
		set.Destroy()
	}
	return set, err
}

type framebufferKey [attachmentCount]vk.Subimage

func (g *Graph) realizeStep(step *Step) (err error) {
	first, last := step.Passes[0], step.Passes[len(step.Passes)-1]
	if first.Compute {
		return nil
	}
	face := &first.Signature.Interface
	config := vk.RenderPassConfig{Name: first.Name, Samples: face.Samples, Resolve: face.Resolve}
	for i, format := range face.Colors {
		config.Colors[i] = vk.Attachment{Format: format, Load: step.loads[i], Store: last.stores[i]}
	}
	config.Depth = vk.Attachment{Format: face.Depth, Load: step.loads[depthAttachment], Store: last.stores[depthAttachment]}
	step.renderPass, err = g.objects.renderPasses.get(g.frame, config, func() (*vk.Pass, error) { return g.device.NewRenderPass(config) })
	if err != nil {
		return err
	}
	var key framebufferKey
	for i, m := range &first.attachments {
		if m.Exists() {
			key[i] = m.onDevice()
		}
	}
	step.framebuffer, err = g.objects.framebuffers.get(g.frame, key, func() (*vk.Framebuffer, error) {
		parts := slices.DeleteFunc(slices.Clone(key[:]), func(part vk.Subimage) bool { return part.Image == nil })
		return g.device.NewFramebufferOf(first.Name, step.renderPass, parts...)
	})
	return err
}
