package meshopt

const (
	indexTail    = 4
	triangleTail = 16
	// recentLength is how many edges and vertices the triangle coder remembers.
	recentLength = 16
)

// varint reads at most five bytes. Each stream's tail is long enough for what one element reads before its end is checked.
func varint(data []byte, at int) (value uint32, after int) {
	for shift := uint(0); ; shift += 7 {
		part := data[at]
		at++
		value |= uint32(part&0x7f) << (shift & 31)
		if part < 0x80 || shift == 28 {
			return value, at
		}
	}
}

func unzigzag(value uint32) uint32 { return value>>1 ^ -(value & 1) }

func decodeIndices(out []byte, stride int, data []byte) error {
	at, end := 1, len(data)-indexTail
	var last [2]uint32
	for i := 0; i < len(out); i += stride {
		if at >= end {
			return errTruncated
		}
		code := uint32(data[at])
		if code < 0x80 {
			at++
		} else {
			code, at = varint(data, at)
		}
		index := last[code&1] + unzigzag(code>>1)
		last[code&1] = index
		if stride == 2 {
			little.PutUint16(out[i:i+2], uint16(index))
		} else {
			little.PutUint32(out[i:i+4], index)
		}
	}
	return checkEnd(at, end)
}

func checkEnd(at, end int) error {
	switch {
	case at > end:
		return errTruncated
	case at < end:
		return errLeftOver
	}
	return nil
}

// triangleDecoder has two rings, whose heads count down, so that adding an age to one finds the entry.
type triangleDecoder struct {
	edges      [recentLength][2]uint32
	vertices   [recentLength]uint32
	edgeHead   uint32
	vertexHead uint32
	next       uint32 // the first vertex not yet seen
	last       uint32 // the latest that was spelled out
	data       []byte
	at, end    int
	// nearby is the lowest code for a third corner that is not in the ring. Version 0 has none for last's neighbours.
	nearby uint32
}

const spelledOut = 15

func decodeTriangles(out []byte, stride int, data []byte) error {
	codes := data[1:][:len(out)/stride/3]
	d := triangleDecoder{data: data, at: 1 + len(codes), end: len(data) - triangleTail, nearby: spelledOut}
	if data[0]&1 != 0 {
		d.nearby = spelledOut - 2
	}
	for len(codes) > 0 {
		done := d.neighbours(out, stride, codes)
		codes, out = codes[done:], out[3*stride*done:]
		if len(codes) == 0 {
			break
		}
		if d.at > d.end {
			return errTruncated
		}
		a, b, c := d.unusual(codes[0])
		putTriangle(out, stride, a, b, c)
		codes, out = codes[1:], out[3*stride:]
	}
	return checkEnd(d.at, d.end)
}

// neighbours decodes the triangles that have a recent edge and read no more than their code, and returns how many.
// They are nearly all of an optimised mesh. Whether a corner is new is a toss-up, so that takes no branch.
func (d *triangleDecoder) neighbours(out []byte, stride int, codes []byte) int {
	edgeHead, vertexHead, next := d.edgeHead, d.vertexHead, d.next
	done := 0
	for ; done < len(codes); done++ {
		code := uint32(codes[done])
		age := code & 15
		if code >= 0xf0 || age >= d.nearby {
			break
		}
		edge := &d.edges[(edgeHead+code>>4)%recentLength]
		a, b := edge[0], edge[1]
		// The oldest entry is out of every code's reach, so it can hold the new vertex whether that is wanted or not.
		d.vertices[(vertexHead-1)%recentLength] = next
		isNew := (age - 1) >> 31
		vertexHead -= isNew
		next += isNew
		c := d.vertices[(vertexHead+age)%recentLength]
		d.edges[(edgeHead-1)%recentLength] = [2]uint32{c, b}
		edgeHead -= 2
		d.edges[edgeHead%recentLength] = [2]uint32{a, c}
		putTriangle(out[3*stride*done:], stride, a, b, c)
	}
	d.edgeHead, d.vertexHead, d.next = edgeHead, vertexHead, next
	return done
}

func putTriangle(out []byte, stride int, a, b, c uint32) {
	if stride == 2 {
		little.PutUint16(out[4:6], uint16(c))
		little.PutUint32(out, a&0xffff|b<<16)
	} else {
		little.PutUint32(out[8:12], c)
		little.PutUint64(out, uint64(a)|uint64(b)<<32)
	}
}

func (d *triangleDecoder) unusual(code byte) (a, b, c uint32) {
	if code >= 0xf0 {
		a, b, c = d.apart(code)
		d.pushEdge(b, a)
	} else {
		edge := d.edges[(d.edgeHead+uint32(code>>4))%recentLength]
		a, b = edge[0], edge[1]
		if third := uint32(code & 15); third == spelledOut {
			d.spelled()
		} else {
			d.last += 2*(third-d.nearby) - 1
		}
		c = d.last
		d.pushVertex(c)
	}
	d.pushEdge(c, b)
	d.pushEdge(a, c)
	return a, b, c
}

// apart decodes a triangle that has no recent edge. Its corners' codes are in the tail's table, or in the next byte.
func (d *triangleDecoder) apart(code byte) (a, b, c uint32) {
	others := d.data[d.end+int(code&15)]
	if code >= 0xfe {
		others = d.data[d.at]
		d.at++
		if others == 0 {
			d.next = 0
		}
	}
	var first byte
	if code == 0xff {
		first = spelledOut
	}
	a = d.corner(first)
	b = d.corner(others>>4)
	c = d.corner(others&15)
	d.pushVertex(a)
	if others>>4 == 0 || others>>4 == spelledOut {
		d.pushVertex(b)
	}
	if others&15 == 0 || others&15 == spelledOut {
		d.pushVertex(c)
	}
	return a, b, c
}

func (d *triangleDecoder) corner(code byte) uint32 {
	switch code {
	case 0:
		d.next++
		return d.next - 1
	case spelledOut:
		d.spelled()
		return d.last
	}
	return d.vertices[(d.vertexHead+uint32(code)-1)%recentLength]
}

func (d *triangleDecoder) spelled() {
	var change uint32
	change, d.at = varint(d.data, d.at)
	d.last += unzigzag(change)
}

func (d *triangleDecoder) pushEdge(a, b uint32) {
	d.edgeHead--
	d.edges[d.edgeHead%recentLength] = [2]uint32{a, b}
}

func (d *triangleDecoder) pushVertex(vertex uint32) {
	d.vertexHead--
	d.vertices[d.vertexHead%recentLength] = vertex
}
