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
	return x.writeMaterials()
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

// writeJoined fills a buffer with some lists, one after another.
func (x *Extractor) writeJoined(buffer drawlist.Buffer, lists ...[]byte) error {
	size := 0
	for _, list := range lists {
		size += len(list)
	}
	memory, err := rewrite[byte](x, buffer, size)
	if err != nil {
		return err
	}
	for _, list := range lists {
		memory = memory[copy(memory, list):]
	}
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
