package cmdbuf

import (
	"cmp"

	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/graph"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/resident"
	"github.com/weft/weft/vk"
)

// input is what every worker reads while it records.
type input struct {
	pipeline    func(key pipelines.Key, wait bool) (*vk.Pipeline, error)
	store       *resident.Store
	maxIndirect int

	options Options
	buffers [drawlist.Buffers]*vk.Buffer
}

// encoder writes the commands of one span or inline pass at a time, leaving out binds that would change nothing.
type encoder struct {
	*input
	stream  vk.Stream
	draws   int
	corners int  // Of the triangles in direct draws.
	missed  bool // A pipeline was not built yet.
	err     error

	pass     *graph.Pass
	key      pipelines.Key
	usable   bool // The key's pipeline is built, and bound.
	material *vk.Set
	block    *resident.Block

	firstCommand, nextCommand int // Indirect draws that are not yet called for.
}

// begin binds what all of a pass's draws share.
func (e *encoder) begin(pass *graph.Pass) {
	e.pass, e.key = pass, pipelines.Key{}
	e.material, e.block = nil, nil
	layout, own := pass.Signature.Layout, pipelines.ComputeSet
	if !pass.Compute {
		own = pipelines.PassSet
		e.stream.BeginLabel(pass.Name)
		e.stream.Viewport(float32(pass.Area.Min.X), float32(pass.Area.Min.Y), float32(pass.Area.Dx()), float32(pass.Area.Dy()))
		e.stream.Scissor(cmp.Or(pass.Scissor, pass.Area))
	}
	if pass.FrameSet != nil {
		e.stream.BindSet(layout, pipelines.FrameSet, pass.FrameSet, uint32(pass.Uniforms*drawlist.UniformsStride))
	}
	if pass.Material != nil {
		e.stream.BindSet(layout, pipelines.MaterialSet, pass.Material)
	}
	if pass.Set != nil {
		e.stream.BindSet(layout, own, pass.Set)
	}
	e.stream.Push(layout, pass.Push...)
}

// span replaces the stream with a span, less the passes after it.
func (e *encoder) span(s *span) {
	e.stream.Reset()
	e.add(s)
}

func (e *encoder) add(s *span) {
	e.begin(s.pass)
	if s.pass.Objects.List != nil {
		e.objects(s)
	}
	for i := range s.pass.Draws {
		e.plainDraw(&s.pass.Draws[i])
	}
	e.stream.EndLabel()
}

func (e *encoder) plainDraw(draw *graph.Draw) {
	if draw.Vertices*draw.Instances == 0 || !e.bindPipeline(pipelines.Key{Program: draw.Program, Signature: e.pass.Signature, Shader: e.pass.Shader}) {
		return
	}
	if draw.Set != nil {
		e.stream.BindSet(e.pass.Signature.Layout, pipelines.PassSet, draw.Set)
	}
	if draw.Buffer != nil {
		e.stream.BindVertices(0, draw.Buffer, draw.Offset)
	}
	e.stream.Draw(uint32(draw.Vertices), uint32(draw.Instances), uint32(draw.FirstVertex), 0)
}

// inline replaces the stream with all of a pass.
func (e *encoder) inline(pass *graph.Pass) {
	e.stream.Reset()
	if pass.Compute {
		e.compute(pass)
	} else if !pass.Empty() {
		e.add(&span{pass: pass})
	}
}

func (e *encoder) compute(pass *graph.Pass) {
	e.begin(pass)
	for _, draw := range pass.Draws {
		if e.bindPipeline(pipelines.Key{Program: draw.Program, Signature: pass.Signature}) {
			e.stream.Dispatch(uint32(draw.Workgroups[0]), uint32(draw.Workgroups[1]), uint32(draw.Workgroups[2]))
		}
	}
}

// bindPipeline reports whether the pipeline is there to draw with.
func (e *encoder) bindPipeline(key pipelines.Key) bool {
	if key == e.key {
		return e.usable
	}
	e.flush()
	pipeline, err := e.pipeline(key, e.options.Wait || !key.Program.Optional)
	e.err = cmp.Or(e.err, err)
	e.key, e.usable = key, pipeline != nil
	if e.usable {
		e.stream.BindPipeline(pipeline)
	}
	e.missed = e.missed || !e.usable
	return e.usable
}
