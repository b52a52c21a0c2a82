package ktx2

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// scheme is a kind of supercompression.
type scheme uint32

const (
	uncompressed scheme = iota
	basisLZ
	zstandard
	deflate
)

var schemes = [...]struct {
	suffix    string
	bestRatio uint64 // A header that promises more is refused before the memory is taken.
}{uncompressed: {"", 1}, zstandard: {" with Zstandard", 1 << 15}, deflate: {" with zlib", 1032}}

// zstandardDecoder starts no goroutine, serves as many as there are cores, and writes no more than it is given room for.
var zstandardDecoder = sync.OnceValues(func() (*zstd.Decoder, error) {
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(0), zstd.WithDecodeAllCapLimit(true))
})

// inflate returns a copy of a level, without its supercompression.
func (f *File) inflate(level int) (out []byte, err error) {
	stored, size := f.levels[level], f.storedBytes(level)
	switch f.scheme {
	case zstandard:
		out, err = inflateZstandard(stored, size)
	case deflate:
		out, err = inflateZlib(stored, size)
	default:
		out = slices.Clone(stored)
	}
	if err == nil && len(out) != size {
		err = fmt.Errorf("it has %d bytes, and needs %d", len(out), size)
	}
	return out, err
}

func inflateZstandard(stored []byte, size int) ([]byte, error) {
	decoder, err := zstandardDecoder()
	if err != nil {
		return nil, err
	}
	const slack = 16 // With this the decoder copies in whole vectors.
	out, err := decoder.DecodeAll(stored, make([]byte, 0, size+slack))
	if err != nil {
		return nil, fmt.Errorf("its Zstandard stream: %w", err)
	}
	return out, nil
}

func inflateZlib(stored []byte, size int) ([]byte, error) {
	out := bytes.NewBuffer(make([]byte, 0, size+1+bytes.MinRead))
	in, err := zlib.NewReader(bytes.NewReader(stored))
	if err == nil {
		_, err = out.ReadFrom(io.LimitReader(in, int64(size)+1)) // Only a read past the end checks the sum.
	}
	if err != nil {
		return nil, fmt.Errorf("its zlib stream: %w", err)
	}
	return out.Bytes(), nil
}
