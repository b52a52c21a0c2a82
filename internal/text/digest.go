package text

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-text/typesetting/harfbuzz"
)

// mendDigests works round a fault of typesetting 0.3.5, which leaves Nastaliq unjoined.
//
// A digest is three masks by which the shaper skips a lookup that cannot apply to a glyph. The library stops adding
// ranges to a digest when any mask is full, so the other two may rule out glyphs that the lookup has. Filling them
// only costs time. The fields are the library's own, so a version in which they differ is left alone.
func mendDigests(font *harfbuzz.Font) {
	for _, table := range [...]string{"gsubAccels", "gposAccels"} {
		for _, lookup := range elements(reflect.ValueOf(font).Elem(), table) {
			mendDigest(lookup)
			for _, subtable := range elements(lookup, "subtables") {
				mendDigest(subtable)
			}
		}
	}
}

// elements returns those of a field that is a slice of structs.
func elements(owner reflect.Value, name string) (all []reflect.Value) {
	if list := owner.FieldByName(name); list.Kind() == reflect.Slice && list.Type().Elem().Kind() == reflect.Struct {
		for i := range list.Len() {
			all = append(all, list.Index(i))
		}
	}
	return all
}

func mendDigest(owner reflect.Value) {
	digest := owner.FieldByName("digest")
	if digest.Kind() != reflect.Array || digest.Len() != 3 || digest.Type().Elem().Kind() != reflect.Uint64 {
		return
	}
	if masks := (*[3]uint64)(digest.Addr().UnsafePointer()); slices.Contains(masks[:], math.MaxUint64) {
		*masks = [3]uint64{math.MaxUint64, math.MaxUint64, math.MaxUint64}
	}
}
