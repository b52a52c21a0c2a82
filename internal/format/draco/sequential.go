package draco

import "unsafe"

func (s *Stream) readSequentialCounts() {
	s.Faces = s.body.count(MaxFaces, "faces")
	s.points = s.body.count(MaxPoints, "points")
}

// readSequential reads faces that list their points, which keep the order that they had.
func (d *decoder) readSequential() error {
	const differences, plain = 0, 1
	points, count := d.stream.points, 3*d.stream.Faces
	method := d.byte()
	switch {
	case method > plain:
		return corrupt("its indices have the unknown coding %d", method)
	case method == plain && count > len(d.data):
		return errTruncated
	}
	indices := make([]uint32, count)
	switch {
	case method == differences:
		d.readSymbols(unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(indices))), count), count, 1)
		var index uint32
		for i, code := range indices {
			sign := -(code & 1)
			index += (code>>1 ^ sign) - sign
			indices[i] = index
		}
	case points < 1<<8:
		readIntegers(&d.reader, indices, count, 1)
	case points < 1<<16:
		readIntegers(&d.reader, indices, count, 2)
	case points < 1<<21:
		for i := range indices {
			indices[i] = uint32(min(d.varint(), MaxPoints))
		}
	default:
		readIntegers(&d.reader, indices, count, 4)
	}
	if d.err != nil {
		return d.err
	}
	for _, index := range indices {
		if index >= uint32(points) {
			return corrupt("a face has point %d, and there are %d", index, points)
		}
	}
	d.mesh.Points, d.mesh.Indices = points, indices
	return nil
}

// readIntegers reads count numbers of up to four bytes into out, or passes over them if that is nil.
func readIntegers[T int32 | uint32](r *reader, out []T, count, size int) {
	data := r.take(uint64(count) * uint64(size))
	switch {
	case r.err != nil:
	case size == 2:
		for i := range out {
			out[i] = T(little.Uint16(data[2*i:]))
		}
	default:
		for i := range out {
			out[i] = T(unsigned(data[i*size:][:size]))
		}
	}
}
