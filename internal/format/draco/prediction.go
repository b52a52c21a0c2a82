package draco

import "math"

// The predictions. The stream holds corrections to them, which are turned into values in place.
const (
	noPrediction     = -2
	byDifference     = 0
	byParallelogram  = 1
	byParallelograms = 4
	byProjection     = 5 // For texture coordinates.
	byFaceNormals    = 6
)

// How a correction is applied.
const (
	wrapping = 1
	rotating = 3 // For normals.
)

func (d *decoder) readPredicted(a *attribute) {
	method := int8(d.byte())
	isNormal := a.storage == asOctahedral
	if method != noPrediction {
		transform := d.byte()
		switch known := method == byDifference || method == byParallelogram || method >= byParallelograms && method <= byFaceNormals; {
		case !known || isNormal && transform != rotating || !isNormal && transform != wrapping:
			d.fail(corrupt("attribute %d has prediction %d with transform %d, which is not part of version 2.2", a.id, method, transform))
		case a.order == nil, isNormal && method != byFaceNormals: // The encoder falls back without saying so.
			method = byDifference
		}
	}
	d.readCorrections(a)
	switch {
	case d.err != nil:
	case isNormal && method != noPrediction:
		d.restoreNormals(a, method)
	default:
		for i, code := range a.integers {
			a.integers[i] = int32(uint32(code)>>1) ^ -(code & 1)
		}
		d.restore(a, method)
	}
}

// readCorrections leaves the integers nil if the attribute is not wanted, and what follows then only reads past its data.
func (d *decoder) readCorrections(a *attribute) {
	width := a.integerWidth()
	if a.wanted && d.err == nil {
		a.integers = make([]int32, a.entries*width)
	}
	if isCoded := d.byte() != 0; isCoded {
		d.readSymbols(a.integers, a.entries, width)
		return
	}
	size := int(d.byte())
	if size < 1 || size > 4 {
		d.fail(corrupt("attribute %d has integers of %d bytes", a.id, size))
	}
	readIntegers(&d.reader, a.integers, a.entries*width, size)
}

func (d *decoder) restore(a *attribute, method int8) {
	switch method {
	case byDifference:
		w := d.readWrap()
		if d.hasWork(a) {
			w.byDifference(a.integers, a.width)
		}
	case byParallelogram:
		w := d.readWrap()
		if d.hasWork(a) {
			w.byParallelogram(a.integers, a.width, a.order)
		}
	case byParallelograms:
		creases := d.readCreases(a)
		w := d.readWrap()
		if d.hasWork(a) && !w.byParallelograms(a.integers, a.width, a.order, &creases) {
			d.fail(corrupt("attribute %d has too few creases", a.id))
		}
	case byProjection:
		d.restoreCoordinates(a)
	case byFaceNormals:
		// Some releases of the encoder write this for integer normals, and store none of their values.
		d.fail(corrupt("its encoder lost the integer normals of attribute %d: compress the model again with float normals", a.id))
	}
}

func (d *decoder) hasWork(a *attribute) bool { return d.err == nil && len(a.integers) > 0 }

// wrap is the range of an attribute's integers. A correction may take the short way round it.
type wrap struct{ low, high int32 }

func (d *decoder) readWrap() wrap {
	w := wrap{d.int32(), d.int32()}
	if span := int64(w.high) - int64(w.low); span < 0 || span >= math.MaxInt32 {
		d.fail(corrupt("an attribute ranges from %d to %d", w.low, w.high))
	}
	return w
}

func (w wrap) correct(prediction, correction int32) int32 {
	value := min(max(prediction, w.low), w.high) + correction
	if value > w.high {
		return value - (w.high - w.low + 1)
	}
	if value < w.low {
		return value + (w.high - w.low + 1)
	}
	return value
}

func (w wrap) byDifference(values []int32, width int) {
	for i := range width {
		values[i] = w.correct(0, values[i])
	}
	for i := width; i < len(values); i++ {
		values[i] = w.correct(values[i-width], values[i])
	}
}

// across returns the entries of the face across from a corner, far one first, if they all come before entry.
func (o *order) across(corner, entry int32) (far, one, other int, known bool) {
	tip := o.opposite[corner]
	if tip == none {
		return 0, 0, 0, false
	}
	after, before := neighbours(tip)
	a, b, c := o.entry[tip], o.entry[after], o.entry[before]
	return int(a), int(b), int(c), max(a, b, c) < entry
}

func (w wrap) byParallelogram(values []int32, width int, o *order) {
	w.byDifference(values[:width], width)
	for entry := 1; entry < len(o.corners); entry++ {
		far, one, other, known := o.across(o.corners[entry], int32(entry))
		if !known {
			far, one, other = entry-1, entry-1, entry-1
		}
		far, one, other = far*width, one*width, other*width
		out := values[entry*width:][:width]
		for i, correction := range out {
			out[i] = w.correct(values[one+i]+values[other+i]-values[far+i], correction)
		}
	}
}

const mostParallelograms = 4

// creases says which of a vertex's parallelograms to leave out. It is by how many the vertex has, less one.
type creases [mostParallelograms]struct {
	flags
	left int
}

func (d *decoder) readCreases(a *attribute) (all creases) {
	for i := range all {
		if all[i].left = d.count(len(a.order.vertex), "creases"); all[i].left > 0 {
			all[i].flags = d.readFlags()
		}
	}
	return all
}

// parallelograms finds those around an entry's vertex, first to the left and then to the right.
func (o *order) parallelograms(entry int32, found *[mostParallelograms][3]int) (count int) {
	start := o.corners[entry]
	for corner, leftwards := start, true; corner != none && count < len(found); {
		if far, one, other, known := o.across(corner, entry); known {
			found[count] = [3]int{far, one, other}
			count++
		}
		if !leftwards {
			corner = o.right(corner)
			continue
		}
		switch corner = o.left(corner); corner {
		case start:
			return count
		case none:
			corner, leftwards = o.right(start), false
		}
	}
	return count
}

// byParallelograms predicts by their mean, and reports whether there were enough creases.
func (w wrap) byParallelograms(values []int32, width int, o *order, all *creases) bool {
	w.byDifference(values[:width], width)
	var found [mostParallelograms][3]int
	for entry := 1; entry < len(o.corners); entry++ {
		kept := 0
		if count := o.parallelograms(int32(entry), &found); count > 0 {
			creased := &all[count-1]
			if creased.left -= count; creased.left < 0 {
				return false
			}
			for i := range count {
				if !creased.next() {
					found[kept] = found[i]
					kept++
				}
			}
		}
		if kept == 0 {
			found[0], kept = [3]int{entry - 1, entry - 1, entry - 1}, 1
		}
		out := values[entry*width:][:width]
		for i, correction := range out {
			var sum int32
			for k := range found[:kept] {
				sum += values[found[k][1]*width+i] + values[found[k][2]*width+i] - values[found[k][0]*width+i]
			}
			out[i] = w.correct(sum/int32(kept), correction)
		}
	}
	return true
}
