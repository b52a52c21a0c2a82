package gltffile

import (
	"encoding/base64"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	schema "github.com/qmuntal/gltf"

	"github.com/weft/weft/internal/format/lfs"
)

// view returns the bytes of a buffer view, and its stride or 0.
func (f *File) view(index int) (data []byte, stride int, err error) {
	if data, stride, err = f.lateView(index); err == nil {
		err = f.unpackNow(index)
	}
	return data, stride, err
}

// unpackNow is for the few views whose bytes decide what else is read, and so cannot wait for the workers.
func (f *File) unpackNow(index int) error {
	if packed := f.packed[index]; packed != nil {
		return packed.Unpack()
	}
	return nil
}

// lateView is view, but the bytes of a compressed one are zeros until its Unpack.
func (f *File) lateView(index int) (data []byte, stride int, err error) {
	view, err := At(f.BufferViews, index, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	packed, err := f.packedView(index, view)
	switch {
	case err != nil:
		return nil, 0, err
	case packed != nil:
		return packed.data, view.ByteStride, nil
	}
	data, err = f.span(index, view.Buffer, view.ByteOffset, view.ByteLength)
	return data, view.ByteStride, err
}

// span returns the part of a buffer that a view claims.
func (f *File) span(view, buffer, offset, length int) ([]byte, error) {
	data, err := f.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || length > len(data)-offset {
		return nil, fmt.Errorf("buffer view %d claims %d bytes at offset %d, which buffer %d of %d bytes cannot hold",
			view, length, offset, buffer, len(data))
	}
	return data[offset:][:length], nil
}

func (f *File) buffer(index int) ([]byte, error) {
	if data, read := f.buffers[index]; read {
		return data, nil
	}
	buffer, err := At(f.Buffers, index, "buffer")
	if err != nil {
		return nil, err
	}
	data, err := f.readBuffer(buffer, index)
	if err == nil && len(data) < buffer.ByteLength {
		err = truncated(int64(len(data)), buffer)
	}
	switch {
	case err == nil:
		f.buffers[index] = data[:buffer.ByteLength]
		return f.buffers[index], nil
	case buffer.URI == "" || isDataURI(buffer.URI):
		return nil, &SourceError{"buffer", strconv.Itoa(index), err}
	}
	return nil, &SourceError{"buffer", quoteURI(buffer.URI), err}
}

func (f *File) readBuffer(buffer *schema.Buffer, index int) ([]byte, error) {
	switch {
	case buffer.ByteLength < 0:
		return nil, fmt.Errorf("its length is %d", buffer.ByteLength)
	case isDataURI(buffer.URI):
		return f.decodeDataURI(buffer.URI)
	case buffer.URI != "":
		return f.readBufferFile(buffer)
	case index == 0 && f.chunk != nil:
		return f.chunk, nil
	case meshoptName(buffer.Extensions) != "":
		return nil, errors.New("it only stands in for compressed data, but a buffer view reads from it")
	case index == 0 && f.Binary:
		return nil, errors.New("the file is truncated: it has no binary chunk")
	}
	return nil, errors.New("it has no uri")
}

func (f *File) readBufferFile(buffer *schema.Buffer) ([]byte, error) {
	from, err := f.folders.findURI(f.folder, buffer.URI)
	if err != nil {
		return nil, err
	}
	head, err := f.read(from, min(from.size, headSize))
	switch {
	case err != nil:
		return nil, err
	case lfs.IsPointer(head):
		return nil, lfs.ErrPointer
	case from.size < int64(buffer.ByteLength):
		return nil, truncated(from.size, buffer)
	}
	f.held += buffer.ByteLength
	return f.read(from, int64(buffer.ByteLength))
}

func truncated(size int64, buffer *schema.Buffer) error {
	if size == 0 {
		return errEmpty
	}
	return fmt.Errorf("it is truncated: it has %d of its %d bytes", size, buffer.ByteLength)
}

// quoteURI keeps the end of a long path, where the file's name is.
func quoteURI(uri string) string {
	const longest = 120
	if len(uri) > longest {
		uri = "..." + strings.ToValidUTF8(uri[len(uri)-longest:], "")
	}
	return `"` + uri + `"`
}

func isDataURI(uri string) bool { return strings.EqualFold(uri[:min(len(uri), len("data:"))], "data:") }

// plainBase64 undoes the URL-safe alphabet, padding, and a spreading over lines.
var plainBase64 = strings.NewReplacer("-", "+", "_", "/", "=", "", " ", "", "\t", "")

// decodeDataURI pays no heed to the media type, which exporters fill in as they please.
func (f *File) decodeDataURI(uri string) ([]byte, error) {
	kind, payload, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("its data URI has no comma")
	}
	if err := f.Spend(len(payload), 1); err != nil {
		return nil, err
	}
	payload, err := url.PathUnescape(payload)
	data := []byte(payload)
	if err == nil && strings.HasSuffix(strings.ToLower(kind), "base64") {
		if data, err = base64.StdEncoding.DecodeString(payload); err != nil {
			data, err = base64.RawStdEncoding.DecodeString(plainBase64.Replace(payload))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("its data URI is broken: %w", err)
	}
	return data, nil
}
