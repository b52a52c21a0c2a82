package extract

import (
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/state"
)

func (x *Extractor) reserveScene() (err error) {
	if x.objects, x.freshObjects, err = reserve[drawlist.ObjectPage](x, drawlist.Objects, len(x.pages)); err != nil {
		return err
	}
	if err := x.reserveRigs(); err != nil {
		return err
	}
	if err := x.writeMaterials(); err != nil {
		return err
	}
	return x.writeDebugDraw()
}

func (x *Extractor) reserveViews() (err error) {
	if x.instances, x.freshInstances, err = reserve[[state.PageObjects]state.ID](x, drawlist.Instances, len(x.pages)*len(x.views)); err != nil {
		return err
	}
	if x.uniformMemory, err = rewrite[byte](x, drawlist.Views, (x.viewCount+1)*drawlist.UniformsStride); err != nil {
		return err
	}
	for _, v := range x.views {
		v.lists = resize(v.lists, len(x.pages))
		if x.freshInstances {
			v.forget(x.in.Slot)
		}
	}
	return x.reserveLights()
}

func (x *Extractor) writeDebugDraw() error {
	lines, xray, quads := asset.Bytes(x.globals.Lines), asset.Bytes(x.globals.XRay), asset.Bytes(x.globals.Quads)
	memory, err := rewrite[byte](x, drawlist.DebugDraw, len(lines)+len(xray)+len(quads))
	if err != nil {
		return err
	}
	_ = append(append(append(memory[:0], lines...), xray...), quads...)
	x.frame.LineVertices, x.frame.XRayVertices, x.frame.Quads = len(x.globals.Lines), len(x.globals.XRay), len(x.globals.Quads)
	x.frame.Font = x.globals.Font
	return nil
}

// reserve returns a buffer of this frame's slot, whose contents are kept from the slot's last frame unless fresh.
func reserve[T any](x *Extractor, buffer drawlist.Buffer, count int) (values []T, fresh bool, err error) {
	size := count * int(unsafe.Sizeof(values[0]))
	memory, fresh, err := x.in.Memory.Reserve(buffer, size)
	if err != nil {
		return nil, false, err
	}
	return asset.Cast[T](memory[:size]), fresh, nil
}

// rewrite is reserve for a buffer that each frame writes whole.
func rewrite[T any](x *Extractor, buffer drawlist.Buffer, count int) ([]T, error) {
	values, _, err := reserve[T](x, buffer, count)
	x.wrote(buffer, drawlist.Range{Size: len(asset.Bytes(values))})
	return values, err
}

func (x *Extractor) wrote(buffer drawlist.Buffer, r drawlist.Range) {
	if x.copied && r.Size > 0 {
		x.frame.Written[buffer] = extend(x.frame.Written[buffer], r)
	}
}

func (x *Extractor) listWritten() {
	const listSize = int(unsafe.Sizeof(x.instances[0]))
	for i, p := range x.pages {
		x.frame.Written[drawlist.Objects] = append(x.frame.Written[drawlist.Objects], p.written...)
		for _, v := range x.views[:x.viewCount] {
			l := &v.lists[i]
			from := l.opaque.Objects
			if l.rewritten {
				from = 0
			}
			x.wrote(drawlist.Instances, drawlist.Range{Offset: l.region*listSize + 4*from, Size: 4 * (l.opaque.Objects + len(l.depths) - from)})
		}
	}
}

// extend adds a range that starts after the others. It bridges a small gap, since a copy region costs the driver
// more than the bytes do, and what lies between is current too.
func extend(ranges []drawlist.Range, r drawlist.Range) []drawlist.Range {
	const gap = 1024
	if n := len(ranges) - 1; n >= 0 && r.Offset >= ranges[n].Offset && r.Offset <= ranges[n].Offset+ranges[n].Size+gap {
		ranges[n].Size = max(ranges[n].Size, r.Offset+r.Size-ranges[n].Offset)
		return ranges
	}
	return append(ranges, r)
}
