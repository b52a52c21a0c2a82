package graph

import (
	"image"
	"slices"

	"github.com/weft/weft/vk"
)

// Recorder supplies the commands of passes.
type Recorder interface {
	// Run adds a pass's work to a primary: unless it is Inline, by executing its secondaries.
	Run(pass *Pass, primary *vk.Stream)
}

// Execute writes a compiled frame to a primary.
func (g *Graph) Execute(primary *vk.Stream, recorder Recorder) {
	g.timer.start(primary)
	for i := range g.steps {
		step := &g.steps[i]
		first := step.Passes[0]
		primary.BeginLabel(first.Name)
		g.writeBarriers(primary, step, false)
		switch {
		case first.copies && first.accesses[1].resource.buffer != nil:
			from := first.accesses[0]
			primary.CopyFromSubimage(from.onDevice(), image.Rectangle{Max: from.Size()}, first.accesses[1].resource.buffer, first.copyOffset)
		case first.copies:
			primary.CopyImage(first.accesses[0].onDevice(), first.accesses[1].onDevice())
		case first.Compute:
			recorder.Run(first, primary)
		case first.Inline():
			primary.BeginInlinePass(step.renderPass, step.framebuffer, first.clearColors)
			recorder.Run(first, primary)
			primary.EndPass()
		default:
			primary.BeginPassClearing(step.renderPass, step.framebuffer, first.clearColors)
			for _, p := range step.Passes {
				recorder.Run(p, primary)
			}
			primary.EndPass()
		}
		g.timer.mark(primary, step.Passes[len(step.Passes)-1])
		primary.EndLabel()
	}
	g.writeBarriers(primary, &g.closing, false)
	g.timer.finish(primary)
}

// EndDraws follows the last draw of a pass, in a secondary. Any goroutine may call it.
func (g *Graph) EndDraws(pass *Pass, secondary *vk.Stream) {
	if !pass.lastInStep { // A primary can only execute secondaries until its render pass ends.
		g.timer.mark(secondary, pass)
	}
}

// Skip is Execute for a frame that is recorded and not run. It only clears the blank imports that a pass would have,
// and leaves them at rest.
func (g *Graph) Skip(primary *vk.Stream) {
	for i := range g.steps {
		step := &g.steps[i]
		g.writeBarriers(primary, step, true)
		first := step.Passes[0]
		notBlank := func(m Image) bool { return m.Exists() && !m.resource.backing.blank }
		if first.clears && !slices.ContainsFunc(first.attachments[:], notBlank) {
			primary.BeginPassClearing(step.renderPass, step.framebuffer, first.clearColors)
			primary.EndPass()
		}
	}
	g.writeBarriers(primary, &g.closing, true)
}

func (g *Graph) writeBarriers(primary *vk.Stream, step *Step, onlyBlank bool) {
	g.scratch = g.scratch[:0]
	for _, b := range g.barriers[step.barriers.first:step.barriers.end] {
		if !onlyBlank || b.backing.blank {
			part := vk.Subimage{Image: b.backing.image, Level: b.level, Levels: 1, Layer: b.layer, Layers: b.layers}
			g.scratch = append(g.scratch, vk.Transition{Subimage: part, Earlier: b.earlier, From: b.from, Later: b.later})
		}
	}
	primary.Transitions(step.earlier, step.later, g.scratch...)
}
