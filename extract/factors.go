package extract

import (
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/limits"
)

// factors keeps the Materials buffers, which hold a row of factors for each material, and then the extras of the few
// that have any. A stage may read only four buffers, so those have none of their own.
type factors struct {
	extraOf map[int]int // By row. A row keeps its place, for the next material that needs one.
	version uint64      // Of the materials that it knows.
	held    [limits.FramesInFlight]heldFactors
}

type heldFactors struct {
	version uint64
	room    int // The rows before the extras.
}

// Sizes in vectors.
const (
	factorsSize = int(unsafe.Sizeof(asset.Factors{}) / 16)
	extraSize   = len(asset.Extra{})
)

func (x *Extractor) writeMaterials() error {
	f, rows := &x.factors, x.in.Assets.Materials.View
	for row := range rows.Changed(f.version) {
		if material := rows.At(row).Value; material != nil && material.Extra != nil {
			f.addExtra(row)
		}
	}
	f.version = rows.Version()

	held, room := &f.held[x.in.Slot], rows.Len()
	if len(f.extraOf) > 0 {
		room = chunks(room, 256) * 256 // When the extras move, all is written again.
	}
	vectors, fresh, err := reserve[mgl32.Vec4](x, drawlist.Materials, room*factorsSize+len(f.extraOf)*extraSize)
	if err != nil {
		return err
	}
	if fresh || room != held.room && len(f.extraOf) > 0 {
		held.version = 0
	}
	out := asset.Cast[asset.Factors](asset.Bytes(vectors))
	for row := range rows.Changed(held.version) {
		material := rows.At(row).Value
		if material == nil {
			continue
		}
		out[row] = material.Factors
		out[row].Mappings[asset.PointSizeSpare].Spare = x.pointSize(&material.Factors)
		wrote[asset.Factors](x, drawlist.Materials, row, 1)
		if material.Extra != nil {
			at := room*factorsSize + f.extraOf[row]*extraSize
			out[row].Mappings[asset.ExtraSpare].Spare = uint32(at)
			wrote[mgl32.Vec4](x, drawlist.Materials, at, copy(vectors[at:], material.Extra[:]))
		}
	}
	*held = heldFactors{rows.Version(), room}
	return nil
}

// pointSize returns the bits of a size that the device supports.
func (x *Extractor) pointSize(of *asset.Factors) uint32 {
	wanted := math.Float32frombits(of.Mappings[asset.PointSizeSpare].Spare)
	return math.Float32bits(geom.Min(geom.Max(0, wanted), x.in.MaxPointSize))
}

func (f *factors) addExtra(row int) {
	if f.extraOf == nil {
		f.extraOf = map[int]int{}
	}
	if _, known := f.extraOf[row]; !known {
		f.extraOf[row] = len(f.extraOf)
	}
}
