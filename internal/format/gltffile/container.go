package gltffile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/weft/weft/internal/format/lfs"
)

const (
	headSize        = 512 // Enough to tell what a file is.
	glbHeaderSize   = 12
	chunkHeaderSize = 8
	whitespace      = " \t\r\n"
)

var (
	little = binary.LittleEndian

	errEmpty = errors.New("the file is empty")
	errOld   = errors.New("the file is glTF 1.0, and weft reads only 2.0: convert it with gltf-pipeline, or export it again")
)

// lookalikes are what people open by mistake, by their first bytes.
var lookalikes = []struct{ start, advice string }{
	{"PK\x03\x04", "a ZIP archive: unpack it"},
	{"\x1f\x8b", "compressed with gzip: unpack it"},
	{"<", "a web page or XML: download the raw file, or export the model as glTF"},
	{"Kaydara FBX", "FBX: export it as glTF"},
	{"BLENDER", "a Blender project: export it as glTF"},
	{"\x89PNG", "a PNG picture"},
	{"\xff\xd8\xff", "a JPEG picture"},
}

func startsWith(data []byte, start string) bool { return bytes.HasPrefix(data, []byte(start)) }

func isGLB(data []byte) bool { return startsWith(data, "glTF") }

// checkHead judges a model by its first bytes and its size.
func checkHead(head []byte, size int64) error {
	if isGLB(head) {
		return checkGLBHeader(head, size)
	}
	text := bytes.TrimLeft(toUTF8(head), whitespace)
	if startsWith(text, "{") || len(text) == 0 && size > int64(len(head)) {
		return nil
	}
	if len(text) == 0 {
		return errEmpty
	}
	if lfs.IsPointer(text) {
		return lfs.ErrPointer
	}
	for _, other := range lookalikes {
		if startsWith(head, other.start) || startsWith(text, other.start) {
			return fmt.Errorf("the file is not glTF but %s", other.advice)
		}
	}
	return fmt.Errorf("the file is not glTF: it starts with %q", head[:min(len(head), 16)])
}

func checkGLBHeader(head []byte, size int64) error {
	if len(head) < glbHeaderSize {
		return fmt.Errorf("the file is truncated: it has only %d bytes", size)
	}
	switch version, length := little.Uint32(head[4:]), little.Uint32(head[8:]); {
	case version == 1:
		return errOld
	case version != 2:
		return fmt.Errorf("the file is GLB version %d, and weft reads only 2", version)
	case int64(length) > size:
		return fmt.Errorf("the file is truncated: it has %d of its %d bytes", size, length)
	}
	return nil
}

// splitGLB returns the JSON chunk, and the binary one if there is one.
// It goes by the file's real size, because some exporters put too small a length in the header.
func splitGLB(data []byte) (text, chunk []byte, err error) {
	rest := data[min(len(data), glbHeaderSize):]
	for first := true; len(rest) >= chunkHeaderSize; first = false {
		length, kind := int64(little.Uint32(rest)), string(rest[4:chunkHeaderSize])
		rest = rest[chunkHeaderSize:]
		switch {
		case first && kind != "JSON":
			return nil, nil, fmt.Errorf("the GLB's first chunk is %q, and must be JSON", kind)
		case length > int64(len(rest)) && (first || kind == "BIN\x00"):
			return nil, nil, fmt.Errorf("the file is truncated: a chunk has %d of its %d bytes", len(rest), length)
		case first:
			text = rest[:length]
		case kind == "BIN\x00":
			return text, rest[:length], nil
		}
		rest = rest[min(length, int64(len(rest))):]
	}
	if text == nil {
		return nil, nil, errors.New("the file is truncated: it has no JSON chunk")
	}
	return text, nil, nil
}
