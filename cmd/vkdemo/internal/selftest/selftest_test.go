package selftest

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

var tinySweep = draws.Plan{Modes: []string{"direct"}, Objects: []int{10}, Frames: 2, Warmup: 1, Repeats: 1}

func caseNamed(name string) testCase {
	return cases[slices.IndexFunc(cases, func(c testCase) bool { return c.name == name })]
}

func mustRun(t *testing.T, cases ...testCase) (report *Report, text string) {
	t.Helper()
	var out strings.Builder
	report, err := run(t.Context(), Config{Version: "v9", Output: &out}, cases, tinySweep)
	if err != nil {
		t.Fatal(err)
	}
	return report, out.String()
}

// expectWords ignores how the text is spaced.
func expectWords(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), phrase) {
			t.Errorf("no %q in:\n%s", phrase, text)
		}
	}
}

func unzip(t *testing.T, report *Report) *zip.Reader {
	t.Helper()
	var file bytes.Buffer
	if err := report.WriteZip(&file); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(file.Bytes()), int64(file.Len()))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func readFile(t *testing.T, archive *zip.Reader, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(archive, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// breakingAttempt sabotages only the nth time that a case is built, from 1.
func breakingAttempt(nth int, c testCase, breakIt sabotage) testCase {
	sound, broken, built := c.build, breakIt(c).build, 0
	c.build = func(s *stage) script {
		if built++; built == nth {
			return broken(s)
		}
		return sound(s)
	}
	return c
}

func TestASoundDevicePasses(t *testing.T) {
	t.Parallel()
	report, text := mustRun(t, caseNamed("morphs"))
	if err := report.Err(); err != nil || !report.Passed || !report.Validated {
		t.Fatalf("%v:\n%s", err, text)
	}
	expectWords(t, text, report.Device.Name, report.Device.Driver, "weft v9", "Validation: on", "naive direct instanced indirect",
		"morphs pass pass pass pass pass pass", "scaling sweep pass", "direct 10 1", "PASS: of 1 cases, 1 passed")

	archive := unzip(t, report)
	if len(archive.File) != 2 {
		t.Errorf("the report has %d files, though no picture is wrong", len(archive.File))
	}
	if saved := string(readFile(t, archive, "report.txt")); saved != text {
		t.Errorf("the report's text is not what was printed:\n%s", saved)
	}
	var stored struct {
		Format  string
		Version int
		Passed  bool
		Cases   []struct {
			Attempts []struct{ Mode, Outcome string }
		}
		Sweep struct{ Benchmark json.RawMessage }
	}
	if err := json.Unmarshal(readFile(t, archive, "report.json"), &stored); err != nil {
		t.Fatal(err)
	}
	third := stored.Cases[0].Attempts[2]
	if stored.Format != "weft selftest" || stored.Version != 1 || !stored.Passed || third.Mode != "direct" || third.Outcome != "pass" {
		t.Errorf("the JSON says %+v", stored)
	}
	if _, err := draws.Read(bytes.NewReader(stored.Sweep.Benchmark)); err != nil {
		t.Errorf("the sweep is no benchmark report: %v", err)
	}
}

func TestAWrongPictureFailsItsCellAndIsSaved(t *testing.T) {
	t.Parallel()
	report, text := mustRun(t, breakingAttempt(3, caseNamed("uploads"), editingFrom(1, losingATexel)))
	if report.Err() == nil || report.Passed {
		t.Error("the self-test passed")
	}
	expectWords(t, text, "uploads pass pass FAIL pass pass pass", "uploads (direct/1): frame 1: 1 of 12288 pixels are wrong; at 63,95", "FAIL: of 1 cases")

	archive := unzip(t, report)
	if len(archive.File) != 5 {
		t.Errorf("the report has %d files, not two and three pictures", len(archive.File))
	}
	for name, want := range map[string]color.NRGBA{
		"actual": {A: 255}, "expected": quantize(speckles(1)(63, 0).Vec4(1)), "difference": {R: 255, A: 255},
	} {
		picture, err := png.Decode(bytes.NewReader(readFile(t, archive, "uploads/direct-1/"+name+".png")))
		if err != nil {
			t.Fatal(err)
		}
		if got := color.NRGBAModel.Convert(picture.At(63, 95)); got != want {
			t.Errorf("the wrong pixel of %s.png is %v, not %v", name, got, want)
		}
	}
}

func TestModesMustAgreeEvenWithinTheTolerance(t *testing.T) {
	t.Parallel()
	slightly := editing(func(s *scene.Surface) { s.BaseColor[0] = decoded[quantize(s.BaseColor).R-1] })
	_, text := mustRun(t, breakingAttempt(5, caseNamed("morphs"), slightly))
	expectWords(t, text, "morphs pass pass pass pass FAIL pass", "morphs (instanced/1): frame 0 differs from that of naive/1")
}

func TestAMistakeOrAPanicFailsOnlyItsCell(t *testing.T) {
	t.Parallel()
	c := breakingAttempt(1, caseNamed("morphs"), editing(func(*scene.Surface) { panic("on purpose") }))
	c = breakingAttempt(2, c, editing(func(g *scene.Geometry) { g.Indices[0] = 99 }))
	c = breakingAttempt(3, c, afterTick(func(s *stage, _ int) { s.Despawn(scene.Object{}) }))
	_, text := mustRun(t, c)
	expectWords(t, text, "morphs FAIL FAIL FAIL pass pass pass", "on purpose", "99", "stale object")
}

func TestAnInterruptionLeavesNoReport(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var out strings.Builder
	c := afterTick(func(*stage, int) { cancel() })(caseNamed("morphs"))
	report, err := run(ctx, Config{Output: &out}, []testCase{c}, tinySweep)
	if report != nil || !errors.Is(err, context.Canceled) || strings.Contains(out.String(), "FAIL") {
		t.Errorf("got %v and %v, after:\n%s", report, err, &out)
	}
}

func TestEveryModeIsTried(t *testing.T) {
	for mode := render.Auto + 1; new(render.Mode).UnmarshalText([]byte(mode.String())) == nil; mode++ {
		if !slices.Contains(modes, mode) {
			t.Errorf("add %v to modes", mode)
		}
	}
}

// A span that admits much proves little.
func TestNearlyEveryPixelIsPinnedDown(t *testing.T) {
	t.Parallel()
	for _, c := range cases {
		size := c.settings().Size
		play := c.build(newStage(size))
		for frame := range c.frames {
			want, loose := newExpectation(size), 0
			play(frame, want)
			for _, pixel := range want.pixels {
				if pixel.high.Sub(pixel.low).Len() > 0.06 {
					loose++
				}
			}
			if loose > len(want.pixels)/5 {
				t.Errorf("%s, frame %d: %d pixels may have many colours", c.name, frame, loose)
			}
		}
	}
}

func TestASpanAdmitsTwoLevelsEitherWay(t *testing.T) {
	for _, level := range []int{0, 1, 2, 3, 100, 252, 253, 254, 255} {
		s := exactly(rgb{0, decoded[level], 1})
		for got := range 256 {
			want := got >= level-2 && got <= level+2
			if s.admits(color.RGBA{G: uint8(got), B: 255, A: 255}) != want {
				t.Errorf("where %d is right, admitting %d should be %t", level, got, want)
			}
		}
	}
	if exactly(white).admits(color.RGBA{R: 255, G: 255, B: 255, A: 254}) {
		t.Error("a pixel that is not opaque was admitted")
	}
}

func TestOnlyAPixelOnAnEdgeMayHaveEitherColour(t *testing.T) {
	want := newExpectation(image.Pt(4, 1))
	want.fillQuad(quad{mgl32.Vec2{0.7, -1}, {2.55, -1}, {2.55, 2}, {0.7, 2}}, white)
	if spans := []span{exactly(background), exactly(white), {background, white}, exactly(background)}; !slices.Equal(want.pixels, spans) {
		t.Errorf("got %v, not %v", want.pixels, spans)
	}
}

func TestADriversStringsStayText(t *testing.T) {
	const hostile = "../GPU\x1b[2J\n\"PASS\"\u202e"
	report := newReport("v9", render.Device{Name: hostile, Driver: hostile}, false, []int{1, 2})
	attempt := Attempt{Mode: render.Direct, Workers: 1}
	attempt.fail(hostile)
	report.Cases, report.Sweep = []Case{{"depth", []Attempt{attempt}}}, Sweep{Outcome: Fail, Reason: hostile}

	archive := unzip(t, report)
	text := string(readFile(t, archive, "report.txt"))
	if strings.Count(text, `../GPU\x1b[2J; "PASS"\u202e`) != 4 || strings.ContainsAny(text, "\x1b\u202e") {
		t.Errorf("the text is %q", text)
	}
	var stored Report
	if err := json.Unmarshal(readFile(t, archive, "report.json"), &stored); err != nil || stored.Device.Name != hostile {
		t.Errorf("the JSON names the device %q: %v", stored.Device.Name, err)
	}
}

func TestTheSweepStopsBeforeItGetsSlow(t *testing.T) {
	for perObject, want := range map[float64][]int{0.0001: {1000, 10_000, 100_000}, 0.001: {1000, 10_000}, 1: {1000}} {
		report, err := climb(sweepPlan, func(step draws.Plan) (*draws.Report, error) {
			result := draws.Result{Case: draws.Case{Objects: step.Objects[0]}}
			result.Frame.Median = perObject * float64(result.Objects)
			return &draws.Report{Results: []draws.Result{result}}, nil
		})
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, result := range report.Results {
			got = append(got, result.Objects)
		}
		if !slices.Equal(got, want) {
			t.Errorf("at %g ms an object it measured %v, not %v", perObject, got, want)
		}
	}
}
