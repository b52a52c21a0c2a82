package ktx2

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/ktxtest"
	"github.com/weft/weft/internal/texel"
)

var digests = map[string]string{
	"etc1s-disc":    "324d65b77a16aa39",
	"etc1s-ramps":   "deb4db240af1097f",
	"etc1s-patches": "6568be640cef001f",
	"etc1s-grey":    "cacb01326727df89",
	"etc1s-flat":    "f61437be9524b4f2",
	"uastc-disc":    "4f7faa335102f2e4",
	"uastc-patches": "ff523f0aa4ae0e3f",
	"uastc-row":     "0e815d11aa014e57",
}

func parse(t testing.TB, data []byte) *File {
	t.Helper()
	f, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// decodeAs gives every level of a file in one slice. Only Basis can have another format than its own.
func decodeAs(t testing.TB, f *File, format texel.Format) []byte {
	t.Helper()
	f.Format = format
	levels, err := f.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return slices.Concat(levels...)
}

func firstLevelThroughBC7(t *testing.T, f *File) []byte {
	t.Helper()
	out := make([]byte, 4*f.Size.X*f.Size.Y)
	texel.Convert(out, texel.RGBA8, decodeAs(t, f, texel.BC7), texel.BC7, f.Size)
	return out
}

func decibels(got, want []byte) float64 {
	var sum float64
	for i := range got {
		miss := float64(got[i]) - float64(want[i])
		sum += miss * miss
	}
	return 10 * math.Log10(255*255*float64(len(got))/sum)
}

func TestTexelsAreThoseOfBinomialsTranscoder(t *testing.T) {
	for name, want := range digests {
		if got := fmt.Sprintf("%.8x", sha256.Sum256(decodeAs(t, parse(t, ktxtest.Sample(name)), texel.RGBA8))); got != want {
			t.Errorf("%s: the digest is %s, want %s", name, got, want)
		}
	}
}

func TestBC7LosesLittle(t *testing.T) {
	for name, least := range map[string]float64{
		"etc1s-disc": 42, "etc1s-ramps": 45, "etc1s-patches": 35, "etc1s-grey": 43, "etc1s-flat": math.Inf(1), "uastc-disc": 48, "uastc-patches": 46,
	} {
		f := parse(t, ktxtest.Sample(name))
		got, exact := firstLevelThroughBC7(t, f), decodeAs(t, f, texel.RGBA8)
		if quality := decibels(got, exact); quality < least {
			t.Errorf("%s: %.1f dB, want %g", name, quality, least)
		}
		for i := 3; i < len(got) && f.model == modelETC1S; i += 4 {
			if got[i] != exact[i] && (exact[i] == 0 || exact[i] == 255) {
				t.Fatalf("%s: an alpha of %d became %d", name, exact[i], got[i])
			}
		}
	}
}

func TestSamplesShowTheirPicture(t *testing.T) {
	for name, codec := range map[string]string{"etc1s-disc": "ETC1S", "uastc-disc": "UASTC with Zstandard"} {
		f := parse(t, ktxtest.Sample(name))
		if f.Codec != codec || f.Format != texel.BC7 || f.Levels() != 7 {
			t.Errorf("%s: got %s as %s, in %d levels", name, f.Codec, f.Format.Layout().Name, f.Levels())
		}
		if quality := decibels(firstLevelThroughBC7(t, f), ktxtest.Disc().Pix); quality < 22 {
			t.Errorf("%s: %.1f dB", name, quality)
		}
	}
	if f := parse(t, ktxtest.Sample("uastc-row")); f.Format != texel.RGBA8 {
		t.Errorf("one row is kept as %s", f.Format.Layout().Name)
	}
}

func TestTwoChannelsBecomeRedAndGreen(t *testing.T) {
	for name, channel := range map[string]struct{ at, id int }{"etc1s-disc": {47, 4}, "uastc-patches": {31, 5}} {
		file := ktxtest.Sample(name)
		want := decodeAs(t, parse(t, file), texel.RGBA8)
		for i := 0; i < len(want); i += 4 {
			want[i+1], want[i+2], want[i+3] = want[i+3], 0, 255
		}
		file[int(binary.LittleEndian.Uint32(file[48:]))+channel.at] = byte(channel.id)
		f := parse(t, file)
		if quality := decibels(firstLevelThroughBC7(t, f), want); quality < 40 || !bytes.Equal(decodeAs(t, f, texel.RGBA8), want) {
			t.Errorf("%s: the texels differ, or BC7 has only %.1f dB", name, quality)
		}
	}
}

func deflated(level []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(level)
	_ = w.Close()
	return out.Bytes()
}

var plainCases = map[string]struct {
	file   ktxtest.File
	stored string
	format texel.Format
	want   string
}{
	"RGBA8":               {ktxtest.File{Format: 43}, "abcdefgh", texel.RGBA8, "abcdefgh"},
	"RGB8 with Zstandard": {ktxtest.File{Format: 29, Scheme: 2}, "abcdef", texel.RGBA8, "abc\xffdef\xff"},
	"RG8 with zlib":       {ktxtest.File{Format: 16, Scheme: 3, Compress: deflated}, "abcd", texel.RGBA8, "ab\x00\xffcd\x00\xff"},
	"R8":                  {ktxtest.File{Format: 9, Swizzle: "rr01"}, "ab", texel.RGBA8, "aa\x00\xffbb\x00\xff"},
	"RG16":                {ktxtest.File{Format: 77, Swizzle: "rrrg"}, "abcdefgh", texel.RGBA16, "abababcdefefefgh"},
	"BC1":                 {ktxtest.File{Format: 132}, "abcdefgh", texel.BC1, "abcdefgh"},
	"R16F": { // Infinity and NaN.
		ktxtest.File{Format: 76}, "\x00\x7c\x00\x7e", texel.RGBA16F, "\xff\x7b\x00\x00\x00\x00\x00\x3c\x00\x00\x00\x00\x00\x00\x00\x3c",
	},
}

func plainFile(codec string) []byte {
	f := plainCases[codec].file
	f.Size, f.Levels = image.Pt(2, 1), [][]byte{[]byte(plainCases[codec].stored)}
	return f.Bytes()
}

func TestPlainTexelsAndBlocks(t *testing.T) {
	for codec, c := range plainCases {
		f := parse(t, plainFile(codec))
		if got := string(decodeAs(t, f, f.Format)); got != c.want || f.Format != c.format || f.Codec != codec {
			t.Errorf("%s: got %q, as %s from %s", codec, got, f.Format.Layout().Name, f.Codec)
		}
	}
}

func decodeFully(data []byte) error {
	f, err := Parse(data)
	if err == nil {
		_, err = f.Decode()
	}
	return err
}

func TestBrokenFilesNameTheCause(t *testing.T) {
	etc1s, uastc, zstandard := ktxtest.Sample("etc1s-disc"), ktxtest.Sample("uastc-patches"), ktxtest.Sample("uastc-disc")
	global := int(binary.LittleEndian.Uint32(etc1s[64:]))
	firstLevel := func(file []byte) int { return int(binary.LittleEndian.Uint32(file[ktxtest.IndexAt:])) }
	promising := ktxtest.With(ktxtest.With(plainFile("RGB8 with Zstandard"), ktxtest.WidthAt, 1<<14), ktxtest.HeightAt, 1<<14)
	overlong := func(level []byte) []byte { return deflated(make([]byte, 9000)) }
	for cause, file := range map[string][]byte{
		"not a KTX2":                 []byte("\xabKTX 11\xbb\r\n\x1a\n"),
		"16385x38 pixels":            ktxtest.With(etc1s, ktxtest.WidthAt, 16385),
		"cannot have 8 levels":       ktxtest.With(etc1s, ktxtest.LevelsAt, 8),
		"0 faces":                    ktxtest.With(etc1s, ktxtest.FacesAt, 0),
		"only ETC1S goes":            ktxtest.With(uastc, ktxtest.SchemeAt, 1),
		"16384 bytes, and needs":     ktxtest.With(uastc, ktxtest.WidthAt, 132),
		"cannot hold 805306368":      ktxtest.With(promising, ktxtest.IndexAt+16, 3<<28),
		"UASTC block at 0, 0":        ktxtest.With(uastc, firstLevel(uastc), 0x45),
		"level 0: its Zstandard":     ktxtest.With(zstandard, firstLevel(zstandard), 0),
		"it has 2 bytes, and":        ktxtest.File{Format: 9, Size: image.Pt(1, 1), Levels: [][]byte{{0}}, Scheme: 3, Compress: overlong}.Bytes(),
		"codebook is empty":          ktxtest.With(etc1s, global, 0),
		"endpoint codebook: it ends": ktxtest.With(etc1s, global+4, 9),
		"outside its BasisLZ":        ktxtest.With(etc1s, global+8, 1<<31),
		"frame of a video":           ktxtest.With(etc1s, global+20, 2),
		"slice lies outside level 0": ktxtest.With(etc1s, global+24, 1<<31),
		"alpha slice, at row":        ktxtest.With(etc1s, global+36, 9),
	} {
		if err := decodeFully(file); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
	for length := len(Signature); length < len(etc1s); length++ {
		if _, err := Read(bytes.NewReader(etc1s[:length])); !errors.Is(err, errTruncated) {
			t.Fatalf("the first %d bytes gave %v", length, err)
		}
	}
}

func TestOtherKindsAreUnsupported(t *testing.T) {
	file := ktxtest.Sample("uastc-disc")
	for cause, field := range map[string][2]int{
		"cube map": {ktxtest.FacesAt, 6}, "array": {ktxtest.LayersAt, 2}, "format 157": {ktxtest.FormatAt, 157}, "scheme 4": {ktxtest.SchemeAt, 4},
	} {
		_, err := Parse(ktxtest.With(file, field[0], uint32(field[1])))
		if unsupported, _ := errors.AsType[Unsupported](err); !strings.Contains(string(unsupported), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
}

func TestReadStopsOnAnEndlessStream(t *testing.T) {
	f, err := Read(io.MultiReader(bytes.NewReader(plainFile("RGBA8")), rand.NewChaCha8([32]byte{})))
	if err != nil || string(decodeAs(t, f, f.Format)) != "abcdefgh" {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, name := range []string{"etc1s-disc", "etc1s-ramps", "etc1s-flat", "uastc-disc", "uastc-row"} {
		f.Add(ktxtest.Sample(name))
	}
	for codec := range plainCases {
		f.Add(plainFile(codec))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data)
		var levels [][]byte
		if err == nil && file.Size.X*file.Size.Y <= 1<<18 {
			levels, err = file.Decode()
		}
		if err != nil && strings.Contains(err.Error(), "\n") {
			t.Fatalf("%q is not one line", err)
		}
		for level, texels := range levels {
			if len(texels) != file.Format.Layout().Bytes(texel.LevelSize(file.Size, level)) {
				t.Fatalf("level %d has %d bytes", level, len(texels))
			}
		}
	})
}

// The speed is in bytes of RGBA8, whatever the target.
func BenchmarkDecode(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		for _, format := range []texel.Format{texel.BC7, texel.RGBA8} {
			b.Run(name+"/"+format.Layout().Name, func(b *testing.B) {
				f := parse(b, ktxtest.Sample(name))
				b.SetBytes(texel.RGBA8.Layout().ChainBytes(f.Size, f.Levels()))
				f.Format = format
				for b.Loop() {
					if _, err := f.Decode(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
