package draco

import "math"

type dataType struct {
	size   int
	signed bool
	full   float32 // 0 for a float
}

const float32Type = 9

// dataTypes is by the stream's number. The last is a boolean.
var dataTypes = [...]dataType{
	{},
	{1, true, math.MaxInt8}, {1, false, math.MaxUint8}, {2, true, math.MaxInt16}, {2, false, math.MaxUint16},
	{4, true, math.MaxInt32}, {4, false, math.MaxUint32}, {8, true, math.MaxInt64}, {8, false, math.MaxUint64},
	{4, true, 0}, {8, true, 0}, {1, false, 1},
}

// integer returns the value of the low bits that the type has.
func (t dataType) integer(bits uint64) float32 {
	spare := uint(64-8*t.size) & 63
	if t.signed {
		return float32(int64(bits<<spare) >> spare)
	}
	return float32(bits << spare >> spare)
}

func (t dataType) read(data []byte) float32 {
	switch {
	case t.full != 0:
		return t.integer(unsigned(data[:t.size]))
	case t.size == 4:
		return math.Float32frombits(little.Uint32(data))
	}
	return float32(math.Float64frombits(little.Uint64(data)))
}

func (d *decoder) entryOf(a *attribute, point int) int {
	if a.order == nil {
		return point
	}
	return int(a.order.entry[d.pointCorner[point]])
}

// values returns an attribute by point. Products are converted to float32, so that no processor fuses them with a sum.
func (d *decoder) values(a *attribute) []float32 {
	width := a.width
	out := make([]float32, d.mesh.Points*width)
	switch a.storage {
	case asBytes:
		for point := range d.mesh.Points {
			data := a.bytes[d.entryOf(a, point)*width*a.kind.size:]
			for i := range width {
				out[point*width+i] = a.kind.read(data[i*a.kind.size:])
			}
		}
	case asIntegers:
		for point := range d.mesh.Points {
			for i, value := range a.integers[d.entryOf(a, point)*width:][:width] {
				out[point*width+i] = a.kind.integer(uint64(value))
			}
		}
	case asQuantized:
		var origin [math.MaxUint8]float32
		for i := range width {
			origin[i] = a.kind.read(a.origin[4*i:])
		}
		step := a.span / float32(int32(1)<<a.bits-1)
		for point := range d.mesh.Points {
			for i, value := range a.integers[d.entryOf(a, point)*width:][:width] {
				out[point*width+i] = float32(float32(value)*step) + origin[i]
			}
		}
	case asOctahedral:
		step := 2 / float32(int32(1)<<a.bits-2)
		for point := range d.mesh.Points {
			place := a.integers[2*d.entryOf(a, point):][:2]
			unfold((*[3]float32)(out[3*point:]), float32(float32(place[0])*step)-1, float32(float32(place[1])*step)-1)
		}
	}
	return out
}

// unfold finds the direction of a place on the unfolded octahedron, whose middle is +X.
func unfold(out *[3]float32, y, z float32) {
	const sign = 1 << 31
	yBits, zBits := math.Float32bits(y), math.Float32bits(z)
	x := 1 - math.Float32frombits(yBits&^sign) - math.Float32frombits(zBits&^sign)
	if x < 0 {
		fold := math.Float32bits(-x)
		y -= math.Float32frombits(fold | yBits&sign)
		z -= math.Float32frombits(fold | zBits&sign)
	}
	scale := 1 / float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))
	out[0], out[1], out[2] = x*scale, y*scale, z*scale
}
