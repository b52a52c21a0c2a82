package meshopt

const triangleTail = 16

// A triangle's code has the age of a recent edge in its high half, and says in its low half what the third corner is:
// the next new vertex, a recent one by its age, or one of these.
const (
	belowLast  = 13   // From version 1: one less than the latest index from the extras. 14 is one more.
	spelledOut = 15   // The next index in the extras.
	noEdge     = 0xf0 // A whole code from here on shares no edge, and gives all three corners.
)

// recent is two rings. Their heads count down, so that adding an age to one finds the entry.
// They have more rows than any age needs, so that a byte indexes them unchecked.
type recent struct {
	edges    [256][2]uint32
	vertices [256]uint32
}

func decodeTriangles(out []byte, stride int, data []byte) error {
	var (
		seen                 recent
		edgeHead, vertexHead uint8
		next                 uint32 // the first vertex not yet seen
	)
	codes := data[1:][:len(out)/stride/3]
	extra := extras{data: data, at: 1 + len(codes), end: len(data) - triangleTail}
	ages := uint8(spelledOut)
	if data[0]&1 != 0 {
		ages = belowLast
	}
	for i, code := range codes {
		var a, b, c uint32
		edge := &seen.edges[edgeHead+code>>4]
		switch third := code & 15; {
		case code < noEdge && third < ages:
			// Whether the corner is new is a toss-up, so that takes no branch.
			a, b = edge[0], edge[1]
			seen.vertices[vertexHead-1] = next
			isNew := (third - 1) >> 7
			vertexHead -= isNew
			next += uint32(isNew)
			c = seen.vertices[vertexHead+third]
		case extra.at > extra.end:
			return errTruncated
		case code < noEdge:
			a, b = edge[0], edge[1]
			if third == spelledOut {
				c = extra.index()
			} else {
				extra.last += 2*uint32(third-belowLast) - 1
				c = extra.last
			}
			vertexHead--
			seen.vertices[vertexHead] = c
		default:
			// The other two corners' codes are in the tail's table, or in the next byte.
			others := extra.data[extra.end+int(third)]
			if code >= 0xfe {
				others = extra.data[extra.at]
				extra.at++
				if others == 0 {
					next = 0
				}
			}
			newest := vertexHead
			corner := func(code uint8) (vertex uint32) {
				switch code {
				case 0:
					vertex = next
					next++
				case spelledOut:
					vertex = extra.index()
				default:
					return seen.vertices[newest+code-1]
				}
				vertexHead--
				seen.vertices[vertexHead] = vertex
				return vertex
			}
			a = corner(code / 0xff * spelledOut)
			b = corner(others >> 4)
			c = corner(others & 15)
			edgeHead--
			seen.edges[edgeHead] = [2]uint32{b, a}
		}
		seen.edges[edgeHead-1] = [2]uint32{c, b}
		edgeHead -= 2
		seen.edges[edgeHead] = [2]uint32{a, c}
		if stride == 2 {
			triangle := (*[6]byte)(out[6*i : 6*i+6])
			little.PutUint32(triangle[:], a&0xffff|b<<16)
			little.PutUint16(triangle[4:], uint16(c))
		} else {
			triangle := (*[12]byte)(out[12*i : 12*i+12])
			little.PutUint32(triangle[:], a)
			little.PutUint32(triangle[4:], b)
			little.PutUint32(triangle[8:], c)
		}
	}
	return checkEnd(extra.at, extra.end)
}

// extras is what follows the codes.
type extras struct {
	data    []byte
	at, end int
	last    uint32 // the latest index that it gave
}

func (e *extras) index() uint32 {
	var change uint32
	change, e.at = varint(e.data, e.at)
	e.last += unzigzag(change)
	return e.last
}
