package indirect

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/vk"
)

// batch is a run as shaders/cull.comp reads it: its command before culling, and a box round its mesh.
type batch struct {
	center    mgl32.Vec3
	flags     uint32
	extent    mgl32.Vec3
	triangles uint32
	command   vk.IndirectDraw
	_         [3]uint32
}

const batchSize = int(unsafe.Sizeof(batch{}))

const (
	occludes = 1 << iota // The depth pass can draw it.
	loose                // Its pixels may stray from its box, so it is never taken for hidden.
)

func (c *Commands) writeBatches(out []batch, commands []vk.IndirectDraw, runs []drawlist.Run, states []drawlist.State) {
	for i, command := range commands {
		state := &states[runs[i].Group]
		mesh := &c.meshes[state.Mesh]
		box, sphere := &mesh.Source.Box, mesh.Source.Bounds
		if state.Class&asset.Billboard != 0 {
			sphere = sphere.AroundOrigin()
		}
		b := batch{center: sphere.Center, command: command, triangles: uint32(mesh.Corners(command.Indices, 1) / 3)}
		switch {
		case state.Class&(asset.Displaced|asset.Billboard) != 0 || mesh.Layout.Topology != asset.Triangles:
			b.flags, b.extent = loose, mgl32.Vec3{sphere.Radius, sphere.Radius, sphere.Radius}
		case state.Class&(asset.Masked|asset.Custom) == 0:
			b.flags = occludes
			fallthrough
		default:
			b.extent = box.Max.Sub(box.Min).Mul(0.5005)
		}
		out[i] = b
	}
}
