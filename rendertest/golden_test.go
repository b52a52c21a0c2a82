package rendertest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"testing"

	"github.com/weft/weft/internal/testing/testscene"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/scene"
)

var grey = color.RGBA{120, 120, 120, 255}

// spotted is 400 grey pixels, but for the first few.
func spotted(spots int, c color.RGBA) *image.RGBA {
	picture := testscene.Picture(20, grey)
	for i := range spots {
		picture.SetRGBA(i%20, i/20, c)
	}
	return picture
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.ReadFile(path)
	vktest.Check(t, err)
	return file
}

func decoded(t *testing.T, path string) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(read(t, path)))
	vktest.Check(t, err)
	return picture
}

func inEmptyFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv(updateVariable, "")
}

func TestTheLifeOfAGolden(t *testing.T) {
	inEmptyFolder(t)
	const path, failed = "testdata/menus/title.png", "testdata/failed/menus/title."
	plain, changed := spotted(0, grey), spotted(3, testscene.Blue)
	fails(t, func(t testing.TB) { Golden(t, "menus/title", plain) }, "no golden picture", "WEFT_UPDATE_GOLDEN=1", failed+"actual.png")

	t.Setenv(updateVariable, "1")
	Golden(t, "menus/title", plain)
	first := read(t, path)
	Golden(t, "menus/title.png", spotted(2, testscene.Blue))
	if !bytes.Equal(read(t, path), first) || !bytes.Contains(first, []byte("tEXtweft golden\x001")) {
		t.Errorf("a golden that passed was rewritten, or it has no version: %q", first)
	}

	t.Setenv(updateVariable, "0")
	fails(t, func(t testing.TB) { Golden(t, "menus/title", changed) }, "3 of 400 pixels differ, and 2 may", failed+"difference.png")
	Identical(t, decoded(t, failed+"actual.png"), changed)
	Identical(t, decoded(t, failed+"expected.png"), plain)
	difference := decoded(t, failed+"difference.png")
	if pixel(difference, 2, 0) != testscene.Red || pixel(difference, 3, 0) == testscene.Red || !bytes.Equal(read(t, path), first) {
		t.Error("the difference marks the wrong pixels, or the failure changed the golden")
	}
	fails(t, func(t testing.TB) { Golden(t, "menus/title", testscene.Picture(4, grey)) }, "4x4, not 20x20")

	GoldenWithin(t, "menus/title", changed, Tolerance{Pixels: 0.01})
	if left, _ := os.ReadDir("testdata/failed/menus"); len(left) > 0 || string(read(t, "testdata/failed/.gitignore")) != "*\n" {
		t.Errorf("a pass left %v, or failures are not ignored", left)
	}
	t.Setenv(updateVariable, "true")
	Golden(t, "menus/title", changed)
	Identical(t, decoded(t, path), changed)
}

func TestGoldenFilesAsPeopleHaveThem(t *testing.T) {
	inEmptyFolder(t)
	picture := spotted(30, testscene.Red)
	var plain bytes.Buffer
	vktest.Check(t, png.Encode(&plain, picture))
	vktest.Check(t, os.Mkdir("testdata", 0o777))
	vktest.Check(t, os.WriteFile("testdata/a.png", plain.Bytes(), 0o666))
	Golden(t, "a", picture)

	future, err := encodeGolden(picture, "2")
	vktest.Check(t, err)
	for word, file := range map[string][]byte{
		"upgrade weft": future, "git lfs pull": []byte("version https://git-lfs.github.com/spec/v1\n"),
		"not a whole PNG": plain.Bytes()[:plain.Len()/2], "EOF": nil,
	} {
		vktest.Check(t, os.WriteFile("testdata/a.png", file, 0o666))
		fails(t, func(t testing.TB) { Golden(t, "a", picture) }, word)
	}
	for _, name := range []string{"", "../a", "/a", "failed/a"} {
		fails(t, func(t testing.TB) { Golden(t, name, picture) }, "plain path")
	}
	t.Setenv(updateVariable, "please")
	fails(t, func(t testing.TB) { Golden(t, "a", picture) }, "1 or 0")
	t.Setenv(updateVariable, "1")
	fails(t, func(t testing.TB) { Golden(t, "a.png/b", picture) }, "cannot update")
}

func TestATranslucentGoldenIsExact(t *testing.T) {
	inEmptyFolder(t)
	picture := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for alpha := range 256 {
		for level := range alpha + 1 {
			picture.SetRGBA(level, alpha, color.RGBA{uint8(level), uint8(alpha - level), uint8(level / 2), uint8(alpha)})
		}
	}
	fails(t, func(t testing.TB) { GoldenWithin(t, "a", picture, exactly) }, "no golden picture")
	Identical(t, decoded(t, "testdata/failed/a.actual.png"), picture)
	t.Setenv(updateVariable, "1")
	GoldenWithin(t, "a", picture, exactly)
	t.Setenv(updateVariable, "0")
	GoldenWithin(t, "a", picture, exactly)
}

func TestABadToleranceUpdatesNoGolden(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv(updateVariable, "1")
	Golden(t, "a", spotted(0, grey))
	fails(t, func(t testing.TB) { GoldenWithin(t, "a", spotted(1, testscene.Red), Tolerance{Pixels: 5}) }, "bad tolerance")
	Identical(t, decoded(t, "testdata/a.png"), spotted(0, grey))
}

func TestTolerance(t *testing.T) {
	for name, c := range map[string]struct {
		got       image.Image
		tolerance Tolerance
		passes    bool
	}{
		"rounding everywhere":   {spotted(400, color.RGBA{122, 121, 119, 255}), Tolerance{}, true},
		"a tint everywhere":     {spotted(400, color.RGBA{130, 120, 110, 255}), Tolerance{}, false},
		"a tint that is let be": {spotted(400, color.RGBA{130, 120, 110, 255}), Tolerance{Color: 10}, true},
		"a little clear":        {spotted(400, color.RGBA{120, 120, 120, 200}), Tolerance{}, false},
		"two wrong pixels":      {spotted(2, testscene.Red), Tolerance{}, true},
		"three wrong pixels":    {spotted(3, testscene.Red), Tolerance{}, false},
		"no pixel may":          {spotted(1, testscene.Red), Tolerance{Pixels: scene.Off}, false},
		"the least change":      {spotted(1, color.RGBA{120, 120, 121, 255}), exactly, false},
		"another origin":        {testscene.Picture(25, grey).SubImage(image.Rect(5, 5, 25, 25)), exactly, true},
		"a percentage":          {spotted(0, grey), Tolerance{Pixels: 5}, false},
		"not a number":          {spotted(0, grey), Tolerance{Color: math.NaN()}, false},
	} {
		if _, err := compare(c.got, spotted(0, grey), c.tolerance); (err == nil) != c.passes {
			t.Errorf("%s: %v", name, err)
		}
	}
	// sRGB's red is L* 53.2, a* 80.1, b* 67.2.
	if white, red := distance(testscene.Black, testscene.White), distance(testscene.Black, testscene.Red); math.Abs(white-100) > 0.1 || math.Abs(red-117.3) > 0.1 {
		t.Errorf("from black, white is %v and red %v", white, red)
	}
}

func FuzzGolden(f *testing.F) {
	file, err := encodeGolden(spotted(3, testscene.Red), version)
	vktest.Check(f, err)
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		if picture, err := decodeGolden(file, image.Pt(20, 20)); err == nil && picture.Bounds().Size() != image.Pt(20, 20) {
			t.Errorf("decoded %v", picture.Bounds())
		}
	})
}

func TestAnUpdateLeavesALaterVersionAlone(t *testing.T) {
	inEmptyFolder(t)
	picture := spotted(30, testscene.Red)
	future, err := encodeGolden(picture, "2")
	vktest.Check(t, err)
	vktest.Check(t, os.Mkdir("testdata", 0o777))
	vktest.Check(t, os.WriteFile("testdata/a.png", future, 0o666))
	t.Setenv(updateVariable, "1")
	fails(t, func(t testing.TB) { Golden(t, "a", picture) }, "upgrade weft")
	if kept, err := os.ReadFile("testdata/a.png"); err != nil || !bytes.Equal(kept, future) {
		t.Errorf("the file was replaced, or gave %v", err)
	}
}
