package gltf

import (
	"slices"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/scene"
)

func topologyOf(mode schema.PrimitiveMode) scene.Topology {
	switch mode {
	case schema.PrimitivePoints:
		return scene.Points
	case schema.PrimitiveLines, schema.PrimitiveLineLoop, schema.PrimitiveLineStrip:
		return scene.Lines
	}
	return scene.Triangles
}

// listLength is the length of what toList makes of count indices.
func listLength(mode schema.PrimitiveMode, count int) int {
	switch mode {
	case schema.PrimitivePoints:
		return count
	case schema.PrimitiveLines:
		return count - count%2
	case schema.PrimitiveLineStrip:
		return 2 * max(0, count-1)
	case schema.PrimitiveLineLoop:
		if count < 2 {
			return 0
		}
		return 2 * count
	case schema.PrimitiveTriangleStrip, schema.PrimitiveTriangleFan:
		return 3 * max(0, count-2)
	}
	return count - count%3
}

// toList spells out strips, loops and fans. Like a GPU, it drops a last shape that lacks a corner.
func toList(mode schema.PrimitiveMode, in []uint32) []uint32 {
	length := listLength(mode, len(in))
	if mode == schema.PrimitivePoints || mode == schema.PrimitiveLines || mode == schema.PrimitiveTriangles {
		return in[:length]
	}
	out := make([]uint32, 0, length)
	for i := 0; len(out) < length; i++ {
		switch mode {
		case schema.PrimitiveTriangleStrip:
			out = append(out, in[i], in[i+1+i%2], in[i+2-i%2])
		case schema.PrimitiveTriangleFan:
			out = append(out, in[i+1], in[i+2], in[0])
		default:
			out = append(out, in[i], in[(i+1)%len(in)])
		}
	}
	return out
}

// compact returns the vertices that indices use, in order and never nil, and renumbers indices to match.
// Some exporters give all of a model's primitives one list of vertices. Copying it whole into each would take
// quadratic time and memory, and give every part the bounds of the whole.
func compact(indices []uint32, vertices int) []uint32 {
	used := make([]uint32, 0, min(vertices, len(indices)))
	if vertices/8 > len(indices) { // A table of all the vertices would itself be the quadratic cost.
		used = append(used, indices...)
		slices.Sort(used)
		used = slices.Compact(used)
		for i, index := range indices {
			place, _ := slices.BinarySearch(used, index)
			indices[i] = uint32(place)
		}
		return used
	}
	places := make([]uint32, vertices)
	for _, index := range indices {
		places[index] = 1
	}
	for vertex, isUsed := range places {
		if isUsed != 0 {
			places[vertex] = uint32(len(used))
			used = append(used, uint32(vertex))
		}
	}
	for i, index := range indices {
		indices[i] = places[index]
	}
	return used
}
