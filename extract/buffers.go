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

func (x *Extractor) reserveViews() error {
	instances, fresh, err := reserve[state.ID](x, drawlist.Instances, len(x.pages)*state.PageObjects*len(x.views))
	if err != nil {
		return err
	}
	for _, v := range x.views[:x.viewCount] {
		v.begin(x.number, instances, len(x.pages), x.in.Coarse)
		if fresh {
			v.forget(x.in.Slot)
		}
	}
	x.uniformMemory, err = rewrite[byte](x, drawlist.Views, (x.viewCount+1)*drawlist.UniformsStride)
	return err
}

func (x *Extractor) reserveSorted() (err error) {
	count := 0
	for _, v := range x.views[:x.viewCount] {
		count += len(v.picks) + len(v.highlighted)
		for i := range v.lists {
			count += len(v.lists[i].depths.keys)
		}
	}
	x.sorted, err = rewrite[state.ID](x, drawlist.Sorted, count)
	return err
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
	wrote[T](x, buffer, 0, len(values))
	return values, err
}

// wrote notes some values of a buffer that must be copied. Workers may not call it.
func wrote[T any](x *Extractor, buffer drawlist.Buffer, first, count int) {
	if x.copied && count > 0 {
		var value T
		size := int(unsafe.Sizeof(value))
		x.frame.Written[buffer] = append(x.frame.Written[buffer], drawlist.Range{Offset: first * size, Size: count * size})
	}
}
