package gltf

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// primitive is the task that turns checked accessors into a mesh. All but positions may be nil.
type primitive struct {
	name                         string
	mode                         schema.PrimitiveMode
	positions, normals, tangents *gltffile.Accessor
	uv, uv2, colors, indices     *gltffile.Accessor
	influences                   []influences
	targets                      []morphTarget
	draco                        *dracoSource // fills some of the accessors, and takes the place of indices
	bytes                        int64

	mesh *scene.Mesh
}

// influences are four joints for each vertex.
type influences struct{ joints, weights *gltffile.Accessor }

type morphTarget struct{ positions, normals, tangents, uv, uv2, colors *gltffile.Accessor }

func (t morphTarget) hasMore() bool { return cmp.Or(t.tangents, t.uv, t.uv2, t.colors) != nil }

func (p *primitive) cost() int64 { return p.bytes }

func (p *primitive) decode(context.Context) error {
	if p.draco != nil {
		defer p.draco.mesh.Release()
	}
	geometry, err := p.geometry()
	if err == nil {
		p.mesh, err = scene.NewMesh(geometry)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.name, err)
	}
	return nil
}

func (p *primitive) geometry() (g scene.Geometry, err error) {
	indices, err := p.readIndices()
	if err != nil {
		return g, err
	}
	g.Topology, g.Indices = topologyOf(p.mode), toList(p.mode, indices)
	used := compact(g.Indices, p.positions.Count)
	g.Positions, g.Normals = gltffile.Read[mgl32.Vec3](p.positions, used), gltffile.Read[mgl32.Vec3](p.normals, used)
	g.Tangents = gltffile.Read[mgl32.Vec4](p.tangents, used)
	g.UV, g.UV2 = gltffile.Read[mgl32.Vec2](p.uv, used), gltffile.Read[mgl32.Vec2](p.uv2, used)
	g.Colors = gltffile.Read[mgl32.Vec4](p.colors, used)
	if p.colors != nil && p.colors.Width == 3 {
		for i := range g.Colors {
			g.Colors[i][3] = 1
		}
	}
	for _, target := range p.targets {
		g.Targets = append(g.Targets, scene.MorphTarget{
			Positions: gltffile.Read[mgl32.Vec3](target.positions, used), Normals: gltffile.Read[mgl32.Vec3](target.normals, used),
			Tangents: gltffile.Read[mgl32.Vec3](target.tangents, used), Colors: gltffile.Read[mgl32.Vec4](target.colors, used),
			UV: gltffile.Read[mgl32.Vec2](target.uv, used), UV2: gltffile.Read[mgl32.Vec2](target.uv2, used),
		})
	}
	if len(p.influences) == 0 {
		return g, nil
	}
	sets, err := strongest(p.influences, used)
	if err != nil {
		return g, err
	}
	g.Joints, g.Weights, g.MoreJoints = sets[0].Joints, sets[0].Weights, sets[1:]
	return g, nil
}

func (p *primitive) readIndices() ([]uint32, error) {
	if p.draco != nil {
		return p.draco.mesh.Decode(p.draco.admit)
	}
	if p.indices == nil {
		indices := make([]uint32, p.positions.Count)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	indices := p.indices.Indices()
	for _, index := range indices {
		if int64(index) >= int64(p.positions.Count) {
			return nil, fmt.Errorf("vertex index %d is out of range: there are %d vertices", index, p.positions.Count)
		}
	}
	return indices, nil
}

// mostSets is how many sets of four joints a vertex keeps.
const mostSets = 1 + asset.MaxMoreJoints

// strongest keeps each vertex's heaviest joints. The mesh scales their weights to sum to 1.
func strongest(sets []influences, used []uint32) ([]scene.Influences, error) {
	kept := make([]scene.Influences, min(len(sets), mostSets))
	for i := range kept {
		kept[i] = scene.Influences{Joints: make([][4]uint16, len(used)), Weights: make([]mgl32.Vec4, len(used))}
	}
	for _, set := range sets {
		offered := gltffile.Read[mgl32.Vec4](set.joints, used)
		for i, offers := range gltffile.Read[mgl32.Vec4](set.weights, used) {
			for k, weight := range offers {
				lightest, place := &kept[0], 0
				for at := range 4 * len(kept) {
					if kept[at/4].Weights[i][at%4] < lightest.Weights[i][place] {
						lightest, place = &kept[at/4], at%4
					}
				}
				if !(weight > lightest.Weights[i][place]) {
					continue
				}
				joint := offered[i][k]
				if !(joint >= 0 && joint <= math.MaxUint16) {
					return nil, fmt.Errorf("joint index %g is out of range: it must be from 0 to %d", joint, math.MaxUint16)
				}
				lightest.Joints[i][place], lightest.Weights[i][place] = uint16(joint), min(weight, largest)
			}
		}
	}
	return kept, nil
}
