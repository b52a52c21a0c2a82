package scene

import (
	"image"
	"image/color"
	"io"
	"math"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/internal/texel"
)

func wideTexel(t *Texture, level, index int) (out mgl32.Vec4) {
	packed := t.cell.Load()
	packed.Format.Decode(out[:], packed.Levels[level][index*packed.Format.Layout().BlockBytes:])
	return out
}

func TestAFloatImageIsKeptAsHalvesWithMipmaps(t *testing.T) {
	picture := NewFloatImage(image.Rect(5, 7, 8, 8))
	picture.SetFloat(5, 7, mgl32.Vec4{1e9, float32(math.NaN()), -3, 1})
	picture.SetFloat(7, 7, mgl32.Vec4{32, 300, 0, 0.5})
	texture := textureFrom(t, greyRow(1), EncodingSRGB)
	if err := texture.Replace(picture); err != nil {
		t.Fatal(err)
	}
	if got := wideTexel(texture, 0, 0); got != (mgl32.Vec4{65504, 0, -3, 1}) || texture.cell.Load().Format != texel.RGBA16F {
		t.Errorf("the first texel is %v", got)
	}
	if got := wideTexel(texture, 1, 0); got != (mgl32.Vec4{21840, 100, -1, 0.5}) {
		t.Errorf("the mipmap is %v", got)
	}
	if err := texture.Replace(greyRow(1)); err != nil || texture.cell.Load().Format != texel.RGBA8SRGB {
		t.Errorf("the encoding was forgotten (%v)", err)
	}
	if got := picture.At(5, 7); got != (color.NRGBA64{R: 0xffff, A: 0xffff}) {
		t.Errorf("At gave %v", got)
	}
	picture.Pix = picture.Pix[1:]
	wantErrorAbout(t, texture.Replace(picture), "does not fit 11 numbers")
	wantErrorAbout(t, texture.Replace((*FloatImage)(nil)), "no picture")
}

func TestOnlyAPreciseTextureKeepsSixteenBits(t *testing.T) {
	heights := image.NewGray16(image.Rect(0, 0, 300, 2))
	for i := range 600 {
		heights.SetGray16(i%300, i/300, color.Gray16{Y: uint16(60000 + 2*(i%300))})
	}
	if format := textureFrom(t, heights, EncodingLinear).cell.Load().Format; format != texel.RGBA8 {
		t.Errorf("NewTexture gave %s", format.Layout().Name)
	}
	texture, err := NewTextureWith(heights, TextureOptions{Encoding: EncodingLinear, Precise: true})
	if err != nil {
		t.Fatal(err)
	}
	for x := range 150 {
		if top, next := wideTexel(texture, 0, x)[1], wideTexel(texture, 1, x)[1]; top != float32(60000+2*x)/65535 || next != float32(60001+4*x)/65535 {
			t.Fatalf("texel %d is %g, and in the mipmap %g", x, top*65535, next*65535)
		}
	}
	texture, _ = NewTextureWith(greyRow(188, 188), TextureOptions{Precise: true, NoMipmaps: true})
	if got := wideTexel(texture, 0, 0)[0]; math.Abs(float64(got)-0.5029) > 1e-4 || len(texture.cell.Load().Levels) != 1 {
		t.Errorf("sRGB 188 became %g, in %d levels", got, len(texture.cell.Load().Levels))
	}
	metres := &FloatImage{Pix: []float32{8848.86, 0, 0, 1}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	if err := texture.Replace(metres); err != nil || wideTexel(texture, 0, 0)[0] != 8848.86 {
		t.Errorf("a float became %v (%v)", wideTexel(texture, 0, 0), err)
	}
}

func TestReadTextureOpensRadiancePictures(t *testing.T) {
	const file = "#?RGBE\nEXPOSURE=8\n\n-Y 1 +X 2\n\x80\x40\x00\x8b\x00\x00\x00\x00"
	texture, err := ReadTexture(iotest.OneByteReader(strings.NewReader(file)), EncodingSRGB)
	if err != nil {
		t.Fatal(err)
	}
	if top, next := wideTexel(texture, 0, 0), wideTexel(texture, 1, 0); top != (mgl32.Vec4{1024, 512, 0, 1}) || next[0] != 512 {
		t.Errorf("got %v, and the mipmap %v", top, next)
	}
	for cause, r := range map[string]io.Reader{
		"no reader": nil, "empty": strings.NewReader(""), "package image": strings.NewReader("GIF89a"),
		"truncated": strings.NewReader(file[:len(file)-1]), "closed pipe": iotest.ErrReader(io.ErrClosedPipe),
	} {
		_, err := ReadTexture(r, EncodingSRGB)
		wantErrorAbout(t, err, cause)
	}
}
