package scene

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/geom"
)

// field is a number or a vector that clips animate, in a Light, a Camera or a glowing.
type field struct {
	offset       uintptr // In its struct.
	first, width int     // In the skeleton's Fields.
	fieldRule
}

// fieldRule keeps a field valid, whatever a spline's overshoot or a sum of clips makes of it.
type fieldRule struct {
	low, high float32
	zero      float32    // What stands for zero, which would mean a default. Off also keeps a material's shader the same throughout.
	otherwise mgl32.Vec4 // That default.
}

const largestField = 1e15 // Sums and squares of it are finite.

var (
	amount   = fieldRule{high: largestField, zero: Off}
	fraction = fieldRule{high: 1, zero: Off}
	signed   = fieldRule{low: -largestField, high: largestField, zero: Off}
	endless  = fieldRule{high: largestField} // Its default is no number.
)

func (r fieldRule) or(value float32) fieldRule {
	r.otherwise = mgl32.Vec4{value, value, value, value}
	return r
}

// fieldRules are by a field's path or else its last name. Any other is an amount.
var fieldRules = map[string]fieldRule{
	"BaseColor": amount.or(1), "Metallic": fraction, "Roughness": fraction, "Strength": fraction, "EmissiveStrength": amount.or(1),
	"NormalScale": signed.or(1), "OcclusionStrength": fraction.or(1), "AlphaCutoff": amount.or(0.5),
	"Offset": signed, "Rotation": signed, "Scale": signed.or(1), "Parameters": {low: -largestField, high: largestField},
	"IOR":             fieldRule{low: 1, high: largestField, zero: float32(math.Inf(1))}.or(1.5),
	"Iridescence.IOR": fieldRule{low: 1, high: largestField, zero: 1}.or(1.3), "Iridescence.Thickness": amount.or(400),
	"Specular.Strength": fraction.or(1), "Color": amount.or(1), "Sheen.Color": amount,
	"AttenuationColor": amount.or(1), "AttenuationDistance": endless,

	"Range": endless, "OuterCone": amount.or(math.Pi / 4),
	"FOV":  {low: 1e-6, high: math.Pi - 1e-6, zero: 1e-6},
	"Near": signed, "Far": endless, "Height": endless, "Eye": signed, "Target": signed, "Up": signed,
	"Shift": signed, "PixelAspect": amount.or(1),
}

// findField follows a path such as "Clearcoat.Roughness" or "Parameters.2" into a struct.
func findField(in reflect.Type, path string) (f field, err error) {
	at, last := in, ""
	for name := range strings.SplitSeq(path, ".") {
		index, notNumber := strconv.Atoi(name)
		if at.Kind() == reflect.Array && at.Elem().Kind() == reflect.Array && notNumber == nil && index >= 0 && index < at.Len() {
			at = at.Elem()
			f.offset += uintptr(index) * at.Size()
			continue
		}
		member, found := memberOf(at, name)
		if !found {
			return f, fmt.Errorf("names field %.60q, and there is none", path)
		}
		at, last = member.Type, name
		f.offset += member.Offset
	}
	if at.Kind() != reflect.Float32 && (at.Kind() != reflect.Array || at.Elem().Kind() != reflect.Float32) {
		return f, fmt.Errorf("names field %.60q, which is no number or vector", path)
	}
	f.width, f.fieldRule = int(at.Size()/4), cmp.Or(fieldRules[path], fieldRules[last], amount)
	return f, nil
}

func memberOf(in reflect.Type, name string) (reflect.StructField, bool) {
	if in.Kind() != reflect.Struct {
		return reflect.StructField{}, false
	}
	member, found := in.FieldByName(name)
	return member, found && member.IsExported() && !member.Anonymous
}

func (f *field) within(target unsafe.Pointer) []float32 {
	return unsafe.Slice((*float32)(unsafe.Add(target, f.offset)), f.width)
}

func isZero(values []float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return x != 0 })
}

// appendRest appends the field's value as a channel would give it.
func (f *field) appendRest(values []float32, target unsafe.Pointer) []float32 {
	switch rest := f.within(target); {
	case isZero(rest):
		return append(values, f.otherwise[:f.width]...)
	case rest[0] == f.zero && !geom.Finite(f.zero):
		return append(values, 0)
	default:
		return append(values, rest...)
	}
}

// driven is a light, a camera or a material, and those of its fields that clips animate.
type driven struct {
	index  int // Of the node or the material.
	fields []field
}

// drive writes the fields into the struct in which they were found.
func drive[T Light | Camera | glowing](target *T, d *driven, values []float32) {
	for i := range d.fields {
		f := &d.fields[i]
		out, in := f.within(unsafe.Pointer(target)), values[f.first:][:f.width]
		for k, x := range in {
			out[k] = geom.Min(geom.Max(f.low, x), f.high) // NaN becomes the least.
		}
		if isZero(in) || isZero(out) {
			copy(out, []float32{f.zero, f.zero, f.zero, f.zero})
		}
	}
}

func (d *driven) differs(a, b []float32) bool {
	return slices.ContainsFunc(d.fields, func(f field) bool { return !slices.Equal(a[f.first:][:f.width], b[f.first:][:f.width]) })
}
