// Package planes writes a number for each pixel, in formats that NumPy and OpenCV read without loss.
// Values go row by row from the top left. Any goroutine may call it.
package planes

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
)

// Encoder writes one plane.
type Encoder[T any] func(w io.Writer, size image.Point, values []T) error

// PFM writes a grey Portable FloatMap.
func PFM(w io.Writer, size image.Point, values []float32) error {
	// A negative scale says little-endian, and the bottom row comes first.
	if _, err := fmt.Fprintf(w, "Pf\n%d %d\n-1.0\n", size.X, size.Y); err != nil {
		return err
	}
	for _, row := range slices.Backward(slices.Collect(slices.Chunk(values, size.X))) {
		if err := binary.Write(w, binary.LittleEndian, row); err != nil {
			return err
		}
	}
	return nil
}

// NPY writes version 1.0 of NumPy's format, with the shape (height, width).
func NPY[T float32 | uint32](w io.Writer, size image.Point, values []T) error {
	const magic, lengthSize, alignment = "\x93NUMPY\x01\x00", 2, 64
	kind := "<u4"
	if _, isFloat := any(values).([]float32); isFloat {
		kind = "<f4"
	}
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", kind, size.Y, size.X)
	header += strings.Repeat(" ", alignment-1-(len(magic)+lengthSize+len(header))%alignment) + "\n"
	start := binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header)))
	if _, err := w.Write(append(start, header...)); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, values)
}

// PNG writes each value as the colour 0xRRGGBB, and refuses one that is larger.
func PNG(w io.Writer, size image.Point, values []uint32) error {
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for i, value := range values {
		if value > 0xffffff {
			return fmt.Errorf("%d does not fit a PNG's 24 bits: use .npy", value)
		}
		picture.SetRGBA(i%size.X, i/size.X, color.RGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 255})
	}
	return png.Encode(w, picture)
}
