package pipelines

import "github.com/weft/weft/vk"

// MaxBindings is the most images and buffers that a pass binds for itself.
const MaxBindings = 10

// Interface is all that a pipeline must know of a pass. One with no attachment is a compute pass.
type Interface struct {
	Colors   [vk.MaxColors]vk.Format
	Depth    vk.Format
	Samples  int
	Resolve  bool
	Bindings [MaxBindings]vk.Descriptor // Up to the first that is 0.
}

// Signature is the Vulkan objects that stand for an interface.
type Signature struct {
	Interface
	Pass   *vk.Pass      // It is compatible with every render pass of the interface. Nil for compute.
	Set    *vk.SetLayout // Nil if there are no bindings.
	Layout *vk.PipelineLayout
}

// Signature returns the same for equal interfaces. The name is for the first that asks.
func (l *Layouts) Signature(name string, face Interface) (*Signature, error) {
	if s := l.signatures[face]; s != nil {
		return s, nil
	}
	s := &Signature{Interface: face}
	if err := s.create(name, l); err != nil {
		s.destroy()
		return nil, err
	}
	l.signatures[face] = s
	return s, nil
}

func (s *Signature) create(name string, l *Layouts) (err error) {
	layout := vk.LayoutConfig{Name: name, PushWords: PushWords, Compute: s.Colors[0] == 0 && s.Depth == 0}
	stage := vk.ComputeStage
	if !layout.Compute {
		layout.Sets, stage = []*vk.SetLayout{l.Frame, l.Material, l.Geometry}, vk.FragmentStage
		pass := vk.RenderPassConfig{Name: name, Depth: vk.Attachment{Format: s.Depth}, Samples: s.Samples, Resolve: s.Resolve}
		for i, format := range s.Colors {
			pass.Colors[i].Format = format
		}
		if s.Pass, err = l.device.NewRenderPass(pass); err != nil {
			return err
		}
	}
	if s.Bindings[0] != 0 {
		bindings := make([]vk.Binding, len(s.Bindings))
		for i, kind := range s.Bindings {
			bindings[i] = vk.Binding{Kind: kind, Stages: stage}
		}
		if s.Set, err = l.device.NewSetLayout(name, bindings...); err != nil {
			return err
		}
		layout.Sets = append(layout.Sets, s.Set)
	}
	s.Layout, err = l.device.NewLayout(layout)
	return err
}

func (s *Signature) destroy() {
	s.Layout.Destroy()
	s.Set.Destroy()
	s.Pass.Destroy()
}
