package resident

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/workers"
)

// advance gives a placement a later revision of its mesh. Its vertices follow in StageMeshUpdates.
func (p *placement) advance(mesh *asset.Mesh) {
	mesh.Hold()
	p.Source.LetGo()
	p.Source = mesh
}

// StageMeshUpdates returns the dispatches that bring the meshes up to the revisions that Update has shown.
// The frame must run them before it draws. They hold until the next call.
func (s *Store) StageMeshUpdates(slot int, group *workers.Group) (_ []upload.Scatter, err error) {
	clear(s.scatters)
	s.scatters, s.behind = s.scatters[:0], s.behind[:0]
	s.updated.retry(func(row int) {
		if p := s.meshes.rows[row].shown.held; p != nil && p.Block != nil && p.Source.Revision != nil {
			s.behind = append(s.behind, p)
		}
	})
	// The meshes of one block then share a dispatch.
	slices.SortFunc(s.behind, func(a, b *placement) int { return cmp.Compare(a.Block.serial, b.Block.serial) })
	for _, p := range s.behind {
		p.Source.Patches(p.revision, func(patch asset.MeshPatch) {
			if err == nil {
				s.scatters, err = s.uploads.Scatter(s.scatters, slot, p.Block.Buffer, p.offset, patch)
			}
		})
		p.revision = p.Source.Revision.Number
	}
	clear(s.behind)
	s.uploads.FillScatters(group)
	return s.scatters, err
}
