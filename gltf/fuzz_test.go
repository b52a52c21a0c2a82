package gltf_test

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"unicode"

	"github.com/weft/weft/gltf"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/job"
)

// survive checks what holds for any input: no panic, and nothing but printable lines for the terminal.
func survive(t *testing.T, model, buffer []byte) {
	folder := fstest.MapFS{
		"in/model": {Data: model}, "in/model.bin": {Data: buffer}, "in/paint.png": {Data: buffer}, "maps/a b.png": {Data: buffer},
	}
	report, err := gltf.Loader{MaxBytes: 8 << 20}.Inspect(t.Context(), folder, "in/model")
	if _, panicked := errors.AsType[*job.PanicError](err); panicked {
		t.Fatal(err)
	}
	var text string
	if err != nil {
		if text = err.Error(); len(text) > 6000 { // An escape takes up to 10 bytes.
			t.Fatalf("the error has %d bytes: %s", len(text), text)
		}
	} else {
		text = strings.ReplaceAll(report.String(), "\n", "")
	}
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		t.Fatalf("%q is not printable", text)
	}
}

// FuzzLoad changes a model's bytes and those of the files beside it.
func FuzzLoad(f *testing.F) {
	for _, b := range []*gltftest.Builder{gltftest.Quad(), gltftest.Ribbon(2), gltftest.Everything()} {
		f.Add(b.JSON("model.bin"), b.Buffer)
		f.Add(b.GLB(), gltftest.PNG(gltftest.Quarters()))
	}
	quad := gltftest.Quad().Embedded()
	f.Add(quad, gltftest.JPEG(gltftest.Quarters()))
	f.Add(bytes.Replace(quad, []byte("paint.png"), []byte(`..\\Maps/a%20b.png`), 1), gltftest.WebP(3, 2, red))
	f.Add([]byte("\xff\xfe{\x00}\x00"), []byte{})
	f.Fuzz(survive)
}

var (
	jsonValue     = regexp.MustCompile(`-?\d[\d.]*|"[^"]*"|true`)
	awkwardValues = strings.Fields(`0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 -1 -4 0.5 3.0 255 65536 1048576
		2147483648 4294967296 9223372036854775807 -9223372036854775808 1e-46 1e-30 1e19 3e38 -3e38 1e308 1e999
		5120 5121 5122 5123 5125 5126 null true false [] {} [0] [0,0] [0,0,0] [1,2] [{}] [null] "" "\u001b"
		"SCALAR" "VEC2" "VEC3" "VEC4" "MAT2" "MAT3" "MAT4" "STEP" "CUBICSPLINE" "scale" "weights" "rotation" "pointer"
		"byteStride" "byteOffset" "bufferView" "count" "children" "indices" "mode" "mesh" "skin" "uri" "matrix" "texCoord"
		"extras" "extensions" "JOINTS_1" "WEIGHTS_1" "POSITION" "NORMAL" "ROTATION" "SCALE" "nodes" "normalized"`)
)

// FuzzValues swaps a sound model's keys and values for awkward ones. Changed bytes seldom get past the JSON parser,
// and these always do, so they reach the checks behind it. Each edit is two bytes for the place and one for the value.
func FuzzValues(f *testing.F) {
	b := gltftest.Everything()
	text := b.JSON("model.bin")
	places := jsonValue.FindAllIndex(text, -1)
	f.Add([]byte{0, 9, 25})
	f.Add([]byte{1, 200, 0, 2, 7, 3})
	f.Fuzz(func(t *testing.T, edits []byte) {
		swaps := map[int]string{}
		for ; len(edits) >= 3; edits = edits[3:] {
			swaps[(int(edits[0])<<8|int(edits[1]))%len(places)] = awkwardValues[int(edits[2])%len(awkwardValues)]
		}
		var model []byte
		copied := 0
		for i, place := range places {
			if swap, found := swaps[i]; found && (text[place[1]] != ':' || swap[0] == '"') {
				model, copied = append(append(model, text[copied:place[0]]...), swap...), place[1]
			}
		}
		survive(t, append(model, text[copied:]...), b.Buffer)
	})
}
