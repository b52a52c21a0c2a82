package meshopt

const indexTail = 4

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
