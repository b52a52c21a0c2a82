package gltftest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/big"
	"slices"
)

// Quarters returns a picture of four texels: red and green above, blue and yellow below.
func Quarters() *image.NRGBA {
	return &image.NRGBA{
		Pix: []byte{255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 2),
	}
}

// Solid returns a picture of one colour.
func Solid(width, height int, c color.NRGBA) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(picture, picture.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return picture
}

// PNG encodes a picture.
func PNG(picture image.Image) []byte {
	var out bytes.Buffer
	must(0, png.Encode(&out, picture))
	return out.Bytes()
}

// ClaimingSize returns a copy of a PNG whose header gives another size.
func ClaimingSize(encoded []byte, width, height int) []byte {
	const (
		chunkAt    = 12
		widthAt    = 16
		heightAt   = 20
		checksumAt = 29
	)
	out := bytes.Clone(encoded)
	binary.BigEndian.PutUint32(out[widthAt:], uint32(width))
	binary.BigEndian.PutUint32(out[heightAt:], uint32(height))
	binary.BigEndian.PutUint32(out[checksumAt:], crc32.ChecksumIEEE(out[chunkAt:checksumAt]))
	return out
}

// JPEG encodes a picture at the best quality.
func JPEG(picture image.Image) []byte {
	var out bytes.Buffer
	must(0, jpeg.Encode(&out, picture, &jpeg.Options{Quality: 100}))
	return out.Bytes()
}

// WebP returns a lossless picture of one colour. Each of its prefix codes has one symbol, so the pixels take no bits.
func WebP(width, height int, c color.NRGBA) []byte {
	var stream big.Int
	length := 0
	put := func(value, bits int) {
		stream.Or(&stream, new(big.Int).Lsh(big.NewInt(int64(value)), uint(length)))
		length += bits
	}
	put(0x2f, 8) // signature
	put(width-1, 14)
	put(height-1, 14)
	put(1, 1) // it may have alpha
	put(0, 6) // version; no transform, colour cache or further codes
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		put(0b101, 3) // a simple code, of one symbol, of 8 bits
		put(int(symbol), 8)
	}
	chunk := stream.FillBytes(make([]byte, (length+15)/16*2))
	slices.Reverse(chunk)
	out := append(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(12+len(chunk))), "WEBPVP8L"...)
	return append(binary.LittleEndian.AppendUint32(out, uint32(len(chunk))), chunk...)
}
