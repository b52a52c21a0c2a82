package pipelines

import (
	"cmp"
	"io/fs"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/vk"
)

// Program is some shaders and the state that they run in. The pass that uses one declares it, and it never changes.
type Program struct {
	Name string
	// The names of its shaders, without ".spv". A compute program has only the last.
	Vertex, Fragment, Compute string
	// DisplacedFragment replaces Fragment after a user's vertex shader.
	DisplacedFragment string
	// FinishFragment replaces it for a material that has a finish.
	FinishFragment string
	// ClipVertex replaces Vertex for a key that is Clipped, where the device can clip by itself.
	ClipVertex string
	Files      fs.FS // Default: those of package shaders.
	// State has the fixed functions that all its pipelines share.
	State vk.PipelineConfig
	// Optional says that a frame may go without its draws while a pipeline is built.
	Optional bool

	// Specialize, if set, adapts the config to a key.
	Specialize func(key Key, config *vk.PipelineConfig)
	// Simplify, if set, clears what makes no difference to a key's pipeline, so that more draws share one.
	// For a draw that the program leaves out, it returns the zero key.
	Simplify func(key Key) Key
}

// Key names a pipeline. What follows Signature is for meshes.
type Key struct {
	Program   *Program
	Signature *Signature

	Shader            *asset.Shader
	Class             asset.Class
	Layout            asset.Layout
	Mirrored, Clipped bool
	DeviceClips       bool // Set only for Specialize: the pipeline has ClipVertex.
	Lacks             drawlist.Features
}

// Simplified returns the key that the program draws with.
func (k Key) Simplified() Key {
	if k.Program.Simplify == nil {
		return k
	}
	return k.Program.Simplify(k)
}

func (k Key) build(device *vk.Device) (*vk.Pipeline, error) {
	p := k.Program
	if p.Compute != "" {
		code, err := p.read(p.Compute)
		if err != nil {
			return nil, err
		}
		return device.NewComputePipeline(vk.ComputeConfig{Name: p.Name, Layout: k.Signature.Layout, Shader: code})
	}
	config := p.State
	config.Name, config.Layout, config.Pass = p.Name, k.Signature.Layout, k.Signature.Pass
	vertex := p.Vertex
	k.DeviceClips = k.Clipped && k.Class&asset.Displaced == 0 && p.ClipVertex != "" && device.Info().ClipDistance
	if k.DeviceClips {
		vertex = p.ClipVertex
	}
	var err error
	if config.Vertex, err = p.read(vertex); err != nil {
		return nil, err
	}
	fragment := p.Fragment
	if k.Class&asset.Displaced != 0 {
		fragment = cmp.Or(p.DisplacedFragment, fragment)
	}
	if k.Class&asset.Finished != 0 {
		fragment = cmp.Or(p.FinishFragment, fragment)
	}
	if config.Fragment, err = p.read(fragment); err != nil {
		return nil, err
	}
	if p.Specialize != nil {
		p.Specialize(k, &config)
	}
	return device.NewPipeline(config)
}

func (p *Program) read(shader string) ([]byte, error) {
	if shader == "" {
		return nil, nil
	}
	return fs.ReadFile(cmp.Or(p.Files, shaders.Files()), shader+".spv")
}
