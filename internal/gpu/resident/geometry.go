package resident

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/arena"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/vk"
)

// Blocks double in size from the first to the largest. A mesh that is larger still has one to itself.
const (
	firstBlock   = 2 << 20
	largestBlock = 64 << 20
)

// Block is a buffer that many meshes share, as vertices, indices and morph deltas.
type Block struct {
	Buffer *vk.Buffer
	Set    *vk.Set
	space  *arena.Arena
	serial uint64
}

// Mesh is where a draw finds a mesh.
type Mesh struct {
	Block               *Block
	FirstIndex, Indices uint32
	VertexOffset        int32
	Layout              asset.Layout
	Kind                uint64 // Stands for Block and Layout together, and is quicker to compare. It is not 0.
	Source              *asset.Mesh
}

// Range returns the indices of a level of detail.
func (m *Mesh) Range(level uint8) (count, first uint32) {
	if level == 0 {
		return m.Indices, m.FirstIndex
	}
	coarser := &m.Source.Levels[level-1]
	return coarser.Indices, m.FirstIndex + coarser.First
}

// Corners returns how many corners of triangles a draw of the mesh has.
func (m *Mesh) Corners(indices, instances uint32) int {
	if m.Layout.Topology != asset.Triangles {
		return 0
	}
	return int(indices) * int(instances)
}

// Binds is equal for runs that need the same pipeline, sets and buffers. No run's is zero.
type Binds struct{ Surface, Geometry uint64 }

// Binds returns those of a run of the mesh.
func (m *Mesh) Binds(state *drawlist.State) Binds {
	surface := uint64(state.Textures)<<32 | uint64(state.Class)<<1
	if state.Mirrored {
		surface++
	}
	return Binds{surface, m.Kind}
}

// placement is a mesh's range of a block. It holds its Source.
type placement struct {
	Mesh
	store        *Store
	offset, size int
	revision     int64 // The Number that the range has been brought up to.
}

func (s *Store) uploadMesh(entry asset.Entry[asset.Mesh]) (*placement, *upload.Ticket, error) {
	m := entry.Value
	if m.Indices == 0 {
		return &placement{}, nil, nil
	}
	if limit := s.device.Info().MaxStorageRange; m.VertexAt > 0 && len(m.Bytes) > limit {
		return nil, nil, refusal{fmt.Errorf("with morph targets or further joints, this device's limit is %d MiB: split it", limit>>20)}
	}
	size := len(m.Padded())
	block, offset, err := s.place(size)
	if err != nil {
		return nil, nil, err
	}
	m.Hold()
	p := &placement{store: s, offset: offset, size: size, Mesh: Mesh{
		Source: m, Block: block, Layout: m.Layout, Kind: block.serial<<8 | uint64(m.Index()), Indices: uint32(m.Indices),
		FirstIndex: uint32((offset + m.IndexAt) / 4), VertexOffset: int32((offset + m.VertexAt) / m.Stride()),
	}}
	return p, s.uploads.Buffer(block.Buffer, offset, m.Padded()), nil
}

// place prefers older blocks, so that newer ones can drain and be freed.
func (s *Store) place(size int) (*Block, int, error) {
	for _, block := range s.blocks {
		if offset, ok := block.space.Alloc(size, asset.MeshAlignment); ok {
			return block, offset, nil
		}
	}
	usual := min(firstBlock<<min(len(s.blocks), 8), largestBlock)
	block, err := s.newBlock(max(size, usual))
	if errors.Is(err, vk.ErrOutOfMemory) && size < usual {
		block, err = s.newBlock(size)
	}
	if err != nil {
		return nil, 0, err
	}
	s.blocks = append(s.blocks, block)
	offset, _ := block.space.Alloc(size, asset.MeshAlignment)
	return block, offset, nil
}

func (s *Store) newBlock(size int) (*Block, error) {
	buffer, err := s.device.NewBuffer(vk.BufferConfig{Name: "meshes", Size: size, Usage: vk.VertexUsage | vk.IndexUsage | vk.StorageUsage})
	if err != nil {
		return nil, err
	}
	set, err := s.layouts.Geometry.NewSet("meshes")
	if err != nil {
		buffer.Destroy()
		return nil, err
	}
	set.WriteBuffer(0, buffer, 0, min(size, s.device.Info().MaxStorageRange))
	s.blocksMade++
	return &Block{buffer, set, arena.New(size), s.blocksMade}, nil
}

// Destroy gives the range back, and the block too once it is empty, unless that is a small one to start from.
func (p *placement) Destroy() {
	if p.Block == nil {
		return
	}
	p.Source.LetGo()
	s, space := p.store, p.Block.space
	space.Free(p.offset, p.size)
	if space.Used() == 0 && (space.Size() > firstBlock || s.blocks[0] != p.Block) {
		s.blocks = slices.DeleteFunc(s.blocks, func(b *Block) bool { return b == p.Block })
		p.Block.destroy()
	}
}

func (b *Block) destroy() {
	b.Set.Destroy()
	b.Buffer.Destroy()
}
