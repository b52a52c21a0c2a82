//go:build !amd64 || purego

package meshopt

func unpack(out *plane, data []byte, at, end, count int, header uint32, choices widths) int {
	return unpackPlain(out, data, at, end, count, header, choices)
}

func accumulate(out []byte, stride int, planes *[channelSize]plane, length int, value uint32, method byte) uint32 {
	return accumulatePlain(out, stride, planes, 0, length, value, method)
}

func (Filter) applyVector([]byte, int) (done int) { return 0 }
