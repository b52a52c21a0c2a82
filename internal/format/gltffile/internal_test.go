package gltffile

import (
	"encoding/json"
	"image"
	"image/color"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestLossyWebPHasStudioRange(t *testing.T) {
	// BT.601's colour bars.
	for ycbcr, want := range map[[3]uint8]color.NRGBA{
		{16, 128, 128}: {0, 0, 0, 9}, {235, 128, 128}: {255, 255, 255, 9},
		{81, 90, 240}: {255, 0, 0, 9}, {145, 54, 34}: {0, 255, 0, 9}, {41, 240, 110}: {0, 0, 255, 9},
	} {
		source := image.NewYCbCr(image.Rect(0, 0, 1, 1), image.YCbCrSubsampleRatio420)
		source.Y[0], source.Cb[0], source.Cr[0] = ycbcr[0], ycbcr[1], ycbcr[2]
		got := expandRange(source, func(int, int) uint8 { return 9 }).Pix
		for i, channel := range []uint8{want.R, want.G, want.B, want.A} {
			if max(got[i], channel)-min(got[i], channel) > 1 {
				t.Errorf("%v: got %v, want %v", ycbcr, got, want)
			}
		}
	}
}

// drawJSON returns a value with nothing in it that the tidier should change.
func drawJSON(t *rapid.T, depth int) any {
	text := rapid.StringOf(rapid.SampledFrom([]rune("a\"\\,:{}[] \né1")))
	switch kind := rapid.IntRange(0, min(4, 2+2*depth)).Draw(t, "kind"); kind {
	case 0:
		return text.Draw(t, "text")
	case 1:
		return rapid.Float64().Draw(t, "number")
	case 2:
		return rapid.Bool().Draw(t, "truth")
	case 3:
		return []any{drawJSON(t, depth-1), drawJSON(t, depth-1)}
	}
	object := map[string]any{}
	for _, key := range rapid.SliceOfN(text, 0, 3).Draw(t, "keys") {
		object[key] = drawJSON(t, depth-1)
	}
	return object
}

func TestTidyingKeepsTheMeaning(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := map[string]any{"other": drawJSON(t, 3)}
		text, err := json.MarshalIndent(map[string]any{"a": nil, "extras": drawJSON(t, 3), "other": want["other"], "z": nil}, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		tidy := newTidier(text)
		if err := tidy.value(); err != nil {
			t.Fatal(err)
		}
		var got map[string]any
		if err := json.Unmarshal(tidy.out, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s became %s (%v)", text, tidy.out, err)
		}
	})
}

func TestTheLimitOnObjects(t *testing.T) {
	tidy := newTidier([]byte(`{"nodes":[{},{}]}`))
	tidy.objects = MaxObjects - 2
	if err := tidy.value(); err == nil || !strings.Contains(err.Error(), "8388608 objects") {
		t.Errorf("got %v", err)
	}
}
