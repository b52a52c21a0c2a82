//go:build !purego

package meshopt

import "golang.org/x/sys/cpu"

var vector = cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// groupRecipe lets the same instructions unpack a group of any width, since a branch on the width is seldom predicted.
type groupRecipe struct {
	source [groupLength]byte // For each difference: the byte that holds its field,
	field  [groupLength]byte // the field's bits there,
	escape [groupLength]byte // and what they are if the difference follows whole.
	values [16]byte          // A field's value, by the half of its byte that it is in.
	// Escapes are counted apart from the vectors, as the next group waits for the count.
	// A field is all ones if its lowest bit survives an AND with each of the two shifts in turn.
	lowest          uint64
	shift1, shift2  uint64
	wholesAt, least uint64 // bytes
	_               [24]byte
}

// recipes is by width.
var recipes = func() (all [9]groupRecipe) {
	for i := range groupLength {
		all[0].escape[i] = 0xff
		all[4].values[i] = byte(i)
		all[2].values[i] = byte(i&3 | i>>2)
		for _, width := range []int{1, 2, 4} {
			r := &all[width]
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			r.source[i] = byte(i * width / 8)
			r.field[i] = (1<<width - 1) << shift
			r.escape[i] = r.field[i]
			r.lowest |= 1 << (i * width)
			r.shift1, r.shift2 = uint64(min(width/2, 1)), uint64(width/4*2)
			r.wholesAt, r.least = uint64(2*width), uint64(2*width)
		}
	}
	all[8].least = groupLength // With no fields, every difference escapes.
	return all
}()

func unpack(out *plane, data []byte, at, end, count int, header uint32, choices widths) int {
	if !vector {
		return unpackPlain(out, data, at, end, count, header, choices)
	}
	return unpackVector(out, &data[0], at, end, count, header, choices, &recipes)
}

func accumulate(out []byte, stride int, planes *[channelSize]plane, length int, value uint32, method byte) uint32 {
	done := 0
	if vector && length >= groupLength {
		done = length &^ (groupLength - 1)
		value = accumulateVector(&out[0], stride, planes, done/groupLength, value, uint32(method))
	}
	if done == length {
		return value
	}
	return accumulatePlain(out, stride, planes, done, length, value, method)
}

// applyVector filters eight elements at a time, and returns how many bytes that covers.
func (f Filter) applyVector(data []byte, stride int) (done int) {
	if f == Exponential {
		stride = 4
	}
	steps := len(data) / (8 * stride)
	switch {
	case !vector || steps == 0:
		return 0
	case f == Octahedral && stride == 4:
		octahedralBytes(&data[0], steps)
	case f == Octahedral:
		octahedralShorts(&data[0], steps)
	case f == Color && stride == 4:
		colorBytes(&data[0], steps)
	case f == Color:
		colorShorts(&data[0], steps)
	case f == Quaternion:
		quaternionShorts(&data[0], steps)
	case f == Exponential:
		exponentialWords(&data[0], steps)
	}
	return steps * 8 * stride
}

//go:noescape
func unpackVector(out *plane, data *byte, at, end, count int, header uint32, choices widths, recipes *[9]groupRecipe) int

//go:noescape
func accumulateVector(out *byte, stride int, planes *[channelSize]plane, groups int, value, method uint32) uint32

//go:noescape
func octahedralBytes(data *byte, steps int)

//go:noescape
func octahedralShorts(data *byte, steps int)

//go:noescape
func colorBytes(data *byte, steps int)

//go:noescape
func colorShorts(data *byte, steps int)

//go:noescape
func quaternionShorts(data *byte, steps int)

//go:noescape
func exponentialWords(data *byte, steps int)
