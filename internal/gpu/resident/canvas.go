package resident

import (
	"image"
	"slices"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/texel"
)

// patchTextures brings those that are changed in place up to the snapshot's revision.
func (s *Store) patchTextures(frame upload.Frame, tables asset.Tables) error {
	s.patched = s.patched[:0]
	for row := range tables.Textures.Changed(s.patchVersion) {
		if err := s.patch(frame, row); err != nil {
			return err
		}
	}
	s.patchVersion = tables.Textures.Version()
	for _, row := range s.changedTextures {
		if err := s.patch(frame, row); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) patch(frame upload.Frame, row int) (err error) {
	shown := &s.textures.rows[row].shown
	if shown.Value == nil || shown.Value.Canvas == nil || shown.held.patchedIn == frame.Number {
		return nil
	}
	source, held := shown.Value, shown.held
	tooLarge := len(source.Levels) - held.image.Levels()
	has := held.revision
	held.revision = source.Canvas.Read(source, has, func(tile asset.Tile) {
		if tile.Level < tooLarge || err != nil {
			return
		}
		if held.patchedIn != frame.Number {
			held.patchedIn, s.patched = frame.Number, append(s.patched, row)
			frame.BeginPatches(held.image, has == asset.Unread)
		}
		var staged []byte
		if staged, err = s.uploads.Patch(frame, held.image, tile.Level-tooLarge, tile.Area); err == nil {
			stageTile(staged, texel.Format(held.image.Format()), tile, source.Format)
		}
	})
	if held.patchedIn == frame.Number {
		frame.EndPatches(held.image)
	}
	return err
}

func stageTile(out []byte, to texel.Format, tile asset.Tile, from texel.Format) {
	pitch := len(out) / tile.Area.Dy()
	for y := range tile.Area.Dy() {
		if to == from {
			copy(out[y*pitch:][:pitch], tile.Texels[y*tile.Pitch:])
		} else {
			texel.Convert(out[y*pitch:], to, tile.Texels[y*tile.Pitch:], from, image.Pt(tile.Area.Dx(), 1))
		}
	}
}

// reportPatches says which texture sets this frame's patches have changed, since kept shadows may depend on them.
func (s *Store) reportPatches() {
	for _, texture := range s.patched {
		for _, set := range s.setsWith[texture] {
			s.Assets.Repainted = append(s.Assets.Repainted, uint32(set))
		}
	}
}

// Patched reports whether this frame has changed a texture in place.
func (s *Store) Patched(ref asset.Ref) bool { return slices.Contains(s.patched, int(ref.Index)) }
