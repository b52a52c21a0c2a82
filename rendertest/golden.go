package rendertest

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/format/lfs"
)

const (
	// A variable, since a flag would clash with users' own and fail in packages that don't import this one.
	updateVariable = "WEFT_UPDATE_GOLDEN"

	// A golden picture is a PNG in 8-bit sRGB, with its version in a text chunk. Without one it is version 1.
	versionKeyword = "weft golden\x00"
	version        = "1"

	signatureSize = 8
	chunkFrame    = 12 // Length, type and checksum.
	headerEnd     = signatureSize + chunkFrame + 13
)

var errVersion = errors.New("upgrade weft")

// Golden fails the test, and reports false, unless the picture looks like testdata/NAME.png. It then writes both,
// and their difference, to testdata/failed. The name may have folders, between slashes.
//
// With WEFT_UPDATE_GOLDEN=1 in the environment, it writes the golden picture instead of failing. One that already
// passes is left alone, and one of a later version is still refused.
func Golden(t testing.TB, name string, picture image.Image) bool {
	t.Helper()
	return GoldenWithin(t, name, picture, Tolerance{})
}

// GoldenWithin is Golden with a tolerance of the test's own.
func GoldenWithin(t testing.TB, name string, picture image.Image, tolerance Tolerance) bool {
	t.Helper()
	name = strings.TrimSuffix(name, ".png")
	if !fs.ValidPath(name) || !filepath.IsLocal(name) || strings.HasPrefix(name, "failed/") {
		t.Errorf("golden name %q must be a plain path inside testdata, and outside testdata/failed", name)
		return false
	}
	if _, _, err := tolerance.limits(); err != nil { // An update would take this for a difference.
		t.Error(err)
		return false
	}
	setting := os.Getenv(updateVariable)
	update, err := strconv.ParseBool(setting)
	if err != nil && setting != "" {
		t.Errorf("%s is %q: set it to 1 or 0", updateVariable, setting)
		return false
	}
	path := filepath.Join("testdata", filepath.FromSlash(name)+".png")
	var difference image.Image
	want, err := readGolden(path, picture.Bounds().Size())
	if errors.Is(err, errVersion) {
		t.Errorf("%s: %v", path, err)
		return false
	}
	if err == nil {
		difference, err = compare(picture, want, tolerance)
	}
	if err != nil && !update {
		t.Errorf("%s: %v\nIf the picture is right, run the test with %s=1.\n%s", path, err, updateVariable, keep(name, picture, want, difference))
		return false
	}
	if err != nil {
		if err := writeGolden(path, picture); err != nil {
			t.Errorf("cannot update the golden picture: %v", err)
			return false
		}
		t.Logf("wrote %s", path)
	}
	forget(name)
	return true
}

func readGolden(path string, size image.Point) (image.Image, error) {
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no golden picture yet")
	} else if err != nil {
		return nil, err
	}
	return decodeGolden(file, size)
}

// decodeGolden checks the size first, so a damaged header cannot ask for much memory.
func decodeGolden(file []byte, size image.Point) (image.Image, error) {
	if lfs.IsPointer(file) {
		return nil, lfs.ErrPointer
	}
	if found := versionOf(file); found != version {
		return nil, fmt.Errorf("it has version %.20q, and this weft reads version %s: %w", found, version, errVersion)
	}
	header, err := png.DecodeConfig(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("it is not a whole PNG: %w", err)
	}
	if header.Width != size.X || header.Height != size.Y {
		return nil, fmt.Errorf("the size is %dx%d, not %dx%d", size.X, size.Y, header.Width, header.Height)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("it is not a whole PNG: %w", err)
	}
	return picture, nil
}

func versionOf(file []byte) string {
	for rest := file[min(signatureSize, len(file)):]; len(rest) >= chunkFrame; {
		length := uint64(binary.BigEndian.Uint32(rest))
		if length > uint64(len(rest)-chunkFrame) {
			break
		}
		if found, ok := bytes.CutPrefix(rest[4:8+length], []byte("tEXt"+versionKeyword)); ok {
			return string(found)
		}
		rest = rest[chunkFrame+length:]
	}
	return version
}

func writeGolden(path string, picture image.Image) error {
	file, err := encodeGolden(picture, version)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(file)
		return err
	})
}

func encodeGolden(picture image.Image, version string) ([]byte, error) {
	var plain bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&plain, straightAlpha(picture)); err != nil {
		return nil, err
	}
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(versionKeyword+version)))
	chunk = append(chunk, "tEXt"+versionKeyword+version...)
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk[4:]))
	return slices.Insert(plain.Bytes(), headerEnd, chunk...), nil
}

// straightAlpha returns a picture that a PNG gives back exactly. Package png rounds down both when it divides by alpha
// and when it multiplies again, which darkens translucent pixels by a level. This rounds the division up.
func straightAlpha(picture image.Image) image.Image {
	premultiplied, ok := picture.(*image.RGBA)
	if !ok || premultiplied.Opaque() {
		return picture
	}
	out := image.NewNRGBA(premultiplied.Rect)
	for y := out.Rect.Min.Y; y < out.Rect.Max.Y; y++ {
		for x := out.Rect.Min.X; x < out.Rect.Max.X; x++ {
			c := premultiplied.RGBAAt(x, y)
			if c.A > 0 {
				out.SetNRGBA(x, y, color.NRGBA{divideByAlpha(c.R, c.A), divideByAlpha(c.G, c.A), divideByAlpha(c.B, c.A), c.A})
			}
		}
	}
	return out
}

// divideByAlpha returns the least value that package color multiplies back to the channel, by way of 16 bits.
func divideByAlpha(channel, alpha uint8) uint8 {
	wide, wideAlpha := int(channel)<<8, int(alpha)*0x101
	return uint8(min((wide*255+wideAlpha-1)/wideAlpha, 255))
}
