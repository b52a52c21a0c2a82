package main

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/internal/testing/gltftest"
)

func TestRenderSavesDepthAndObjects(t *testing.T) {
	folder, model := t.TempDir(), gltftest.New()
	model.ShowSquare(gltftest.Painted(model.Texture(gltftest.PNG(gltftest.Solid(1, 1, color.NRGBA{A: 255})))))
	put(t, folder, "square.glb", model.GLB())
	const pixels, middle = 21 * 21, 21 * 21 / 2
	for _, frames := range []string{"1", "3"} {
		vkdemo(t.Context(), t, folder, "render $D/square.glb --size 21x21 --eye 0,0,7.5 --target 0,0,0 --background 000000 --shadows=false --validate "+
			"-o $D/out.png --depth $D/"+frames+".PFM --ids $D/"+frames+".npy --frames "+frames, 0)
		word := func(name string, pixel int) uint32 {
			file := get(t, folder, frames+name)
			return binary.LittleEndian.Uint32(file[len(file)-4*(pixels-pixel):])
		}
		depth, corner := float64(math.Float32frombits(word(".PFM", middle))), float64(math.Float32frombits(word(".PFM", 0)))
		if math.Abs(depth-7.5) > 1e-5 || !math.IsInf(corner, 1) || !bytes.HasPrefix(get(t, folder, frames+".PFM"), []byte("Pf\n21 21\n")) {
			t.Errorf("the square is at %g m, and the corner at %g", depth, corner)
		}
		if word(".npy", middle) == 0 || word(".npy", 0) != 0 {
			t.Errorf("the square is object %d, and the corner %d", word(".npy", middle), word(".npy", 0))
		}
	}
}

func TestABadNameForDepthOrObjectsIsRefusedBeforeDrawing(t *testing.T) {
	folder := t.TempDir()
	for flags, cause := range map[string]string{
		"--depth $D/d.png": ".npy or .pfm", "--ids $D/i.pfm": ".npy or .png", "--depth -": "--depth",
		"--ids $D/out.png": "two outputs", "--ids $D/a.npy --depth $D/a.npy": "two outputs",
	} {
		// No such device could draw.
		if _, stderr := vkdemo(t.Context(), t, folder, "render cubes --device voodoo -o $D/out.png "+flags, 2); !strings.Contains(stderr, cause) {
			t.Errorf("%s: no %q in %s", flags, cause, stderr)
		}
	}
	if files, err := os.ReadDir(folder); err != nil || len(files) > 0 {
		t.Errorf("%v were written: %v", files, err)
	}
}
