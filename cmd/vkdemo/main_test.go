package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/internal/testing/gltftest"
	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/render"
	"github.com/weft/weft/rendertest"
)

func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "vkdemo")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(cache) }()
	cacheFolder = func() (string, error) { return cache, nil }
	m.Run()
}

// vkdemo runs a command line, in which $D stands for a folder, and returns what it printed.
func vkdemo(ctx context.Context, t *testing.T, folder, line string, want int) (stdout, stderr string) {
	t.Helper()
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "$D", folder)
	}
	var out, errs strings.Builder
	if status := run(ctx, args, &out, &errs); status != want {
		t.Fatalf("%s: status %d, not %d:\n%s%s", line, status, want, &out, &errs)
	}
	return out.String(), errs.String()
}

func put(t *testing.T, folder, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func get(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRenderDrawsAModel(t *testing.T) {
	folder, model := t.TempDir(), gltftest.New()
	orange := color.NRGBA{R: 250, G: 120, B: 10, A: 255}
	model.ShowSquare(gltftest.Painted(model.Texture(gltftest.PNG(gltftest.Solid(2, 2, orange)))))
	put(t, folder, "square.glb", model.GLB())
	stdout, stderr := vkdemo(t.Context(), t, folder, "render --size 40x30 $D/square.glb -o $D/out.png --shading basecolor --background 304060 --validate", 0)
	if stdout+stderr != "" {
		t.Errorf("--validate printed more than findings: %s%s", stdout, stderr)
	}
	picture, err := png.Decode(bytes.NewReader(get(t, folder, "out.png")))
	if err != nil || picture.Bounds().Size() != image.Pt(40, 30) {
		t.Fatal(picture, err)
	}
	for at, want := range map[image.Point]color.NRGBA{{20, 15}: orange, {0, 0}: {R: 0x30, G: 0x40, B: 0x60, A: 255}} {
		if got := color.NRGBAModel.Convert(picture.At(at.X, at.Y)); got != want {
			t.Errorf("pixel %v is %v, not %v", at, got, want)
		}
	}
	if stdout, _ := vkdemo(t.Context(), t, folder, "inspect $D/square.glb", 0); !strings.Contains(stdout, "square.glb") || !strings.Contains(stdout, "2x2") {
		t.Errorf("inspect printed:\n%s", stdout)
	}
}

func TestRenderPrintsStatisticsAndWritesATrace(t *testing.T) {
	folder := t.TempDir()
	stdout, _ := vkdemo(t.Context(), t, folder, "render cubes --objects 300 --frames 6 --size 16x16 --msaa 1 --workers 2 --mode direct --trace $D/t.json -o $D/c.png", 0)
	if want := "frame 6; objects 300, drawn 300, draw calls 300"; !strings.Contains(stdout, want) {
		t.Errorf("no %q in:\n%s", want, stdout)
	}
	trace := get(t, folder, "t.json")
	for _, track := range []string{`"game"`, `"main"`, `"worker 1"`, `"GPU"`} {
		if !json.Valid(trace) || !bytes.Contains(trace, []byte(track)) {
			t.Errorf("the trace is not JSON with a track %s", track)
		}
	}
}

func TestAFailureIsOneLineAndKeepsTheOldPicture(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "old.png", []byte("precious"))
	put(t, folder, "empty.glb", nil)
	put(t, folder, "ribbon.glb", gltftest.Ribbon(2).GLB())
	for _, c := range []struct {
		line, cause string
		status      int
	}{
		{"render $D/empty.glb", "empty", 1}, {"render $D/absent\x1b[2J.glb", `absent\x1b[2J.glb`, 1}, {"render $D/ribbon.glb --animation Walk", "Walk", 1},
		{"render cubes --device voodoo", "voodoo", 1}, {"render cubes --size 60000x60000", "size", 1}, {"render cubes --trace $D/nowhere/t.json", "nowhere", 1},
		{"render cubs", "cubes, gallery, world", 2}, {"render", "1 arg", 2}, {"render cubes --frobnicate", "frobnicate", 2},
		{"render cubes --size 900000x900000", "size", 2}, {"render cubes --size 100", "1280x720", 2}, {"render cubes --objects 100000000000", "objects", 2},
		{"render cubes --workers 0", "workers", 2}, {"render cubes --workers 1.5", "whole", 2}, {"render cubes --frames-in-flight 4", "1 to 3", 2},
		{"render cubes --msaa 3", "1, 2, 4 or 8", 2}, {"render cubes --mode fast", "instanced", 2}, {"render cubes --moving NaN", "moving", 2},
		{"render cubes --eye 1,2", "three numbers", 2}, {"render cubes --eye 1,2,3 --target 1,2,3", "same point", 2}, {"render cubes --sun 0,0,0", "zero", 2},
		{"render cubes --trace $D/./old.png", "two outputs", 2}, {"render $D/old.png", "replace the model", 2},
		{"render cubes --fov 180", "fov", 2}, {"render cubes --background red", "hex", 2},
		{"render $D/ribbon.glb --camera Front", "Front", 1}, {"render $D/ribbon.glb --camera 0 --fov 30", "takes the place", 2},
	} {
		stdout, stderr := vkdemo(t.Context(), t, folder, c.line+" -o $D/old.png", c.status)
		if stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, c.cause) {
			t.Errorf("%q should print one line with %q, but printed %q and %q", c.line, c.cause, stdout, stderr)
		}
	}
	interrupted, interrupt := context.WithCancel(t.Context())
	interrupt()
	if _, stderr := vkdemo(interrupted, t, folder, "render cubes --objects 1 -o $D/old.png", 1); !strings.HasSuffix(stderr, "interrupted\n") {
		t.Errorf("an interruption printed %q", stderr)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 3 || string(get(t, folder, "old.png")) != "precious" {
		t.Errorf("the folder is now %v", entries)
	}
}

func TestAnOutputNeverReplacesTheEnvironment(t *testing.T) {
	folder := t.TempDir()
	sky := append([]byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n"), 0, 128, 0, 128, 0, 128, 0, 128)
	put(t, folder, "sky.hdr", sky)
	for _, outputs := range []string{"-o $D/sky.hdr", "-o $D/a.png --trace $D/./sky.hdr"} {
		_, stderr := vkdemo(t.Context(), t, folder, "render cubes --objects 1 --size 8x8 --environment $D/sky.hdr "+outputs, 2)
		if !strings.Contains(stderr, "replace the environment") || !bytes.Equal(get(t, folder, "sky.hdr"), sky) {
			t.Errorf("%s printed %q", outputs, stderr)
		}
	}
}

func TestARangeIncludesItsEnds(t *testing.T) {
	for text, valid := range map[string]bool{"0.1": true, "1": true, "0.0999": false, "1.001": false, "1e300": false} {
		scale, err := parseScale(text)
		if (err == nil) != valid {
			t.Errorf("--scale %s gave %g and %v", text, scale, err)
		}
	}
	vkdemo(t.Context(), t, t.TempDir(), "render cubes --objects 1 --size 40x40 --msaa 1 --scale 0.1 -o $D/a.png", 0)
}

func TestUnknownTopicsAndShellsAreWrongUsage(t *testing.T) {
	for _, line := range []string{"help nope", "help bench nope", "completion nope"} {
		if _, stderr := vkdemo(t.Context(), t, "", line, 2); !strings.Contains(stderr, "nope") {
			t.Errorf("%q printed %q", line, stderr)
		}
	}
}

func TestAPathThatIsNotUTF8GivesAClearPicture(t *testing.T) {
	folder, model := t.TempDir(), gltftest.New()
	model.ShowSquare(gltftest.Object{})
	put(t, folder, "caf\xe9.glb", model.GLB())
	vkdemo(t.Context(), t, folder, "render $D/caf\xe9.glb --size 40x30 --background transparent -o $D/out.png --validate", 0)
	picture, err := png.Decode(bytes.NewReader(get(t, folder, "out.png")))
	if err != nil {
		t.Fatal(err)
	}
	_, _, _, corner := picture.At(0, 0).RGBA()
	_, _, _, middle := picture.At(20, 15).RGBA()
	if corner != 0 || middle != 0xffff {
		t.Errorf("alpha is %d in the corner, and %d in the middle", corner, middle)
	}
}

func TestAnInterruptionInTheLastFrameKeepsTheOldPicture(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "old.png", []byte("precious"))
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o, command := new(options), new(cobra.Command)
	o.bind(command)
	command.SetContext(ctx)
	command.SetErr(io.Discard)
	o.cubes.Objects, o.render.Size, o.render.BeforeSubmit = 1, image.Pt(8, 8), interrupt
	if err := o.renderTo(command, "cubes", filepath.Join(folder, "old.png")); !errors.Is(err, context.Canceled) || string(get(t, folder, "old.png")) != "precious" {
		t.Errorf("got %v, and a picture of %d bytes", err, len(get(t, folder, "old.png")))
	}
}

func TestAFlagThatDoesNothingGetsAWarning(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "ribbon.glb", gltftest.Ribbon(2).GLB())
	for line, warns := range map[string]bool{
		"$D/ribbon.glb --time 1": true, "$D/ribbon.glb --time 1 --animation 0": false, "$D/ribbon.glb --objects 1": true, "cubes --objects 1": false,
	} {
		if _, stderr := vkdemo(t.Context(), t, folder, "render --size 8x8 --msaa 1 --shadows=false -o $D/a.png "+line, 0); strings.Contains(stderr, "does nothing") != warns {
			t.Errorf("%s printed %q", line, stderr)
		}
	}
}

func TestDevicesMarksThePick(t *testing.T) {
	if _, isChild := shim.Child(); !isChild {
		shim.Rerun(t, shim.Options{SecondDevice: shim.DiscreteGPU})
		return
	}
	for line, picked := range map[string]string{"devices": shim.SecondDeviceName, "devices --device software-or-not": ""} {
		status := map[bool]int{true: 0, false: 1}[picked != ""]
		stdout, _ := vkdemo(t.Context(), t, "", line, status)
		_, marked, _ := strings.Cut(stdout, "* ")
		if marked, _, _ = strings.Cut(marked, "\n"); strings.Count(stdout, "\n") < 2 || !strings.Contains(marked, picked) || (marked == "") != (picked == "") {
			t.Errorf("%s printed:\n%s", line, stdout)
		}
	}
}

func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"1280x720", "1,2.5,-3", "#304060", "1e400", "-0x1p-2,NaN,", "\x1b[2J\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if size, err := parseSize(text); err == nil && min(size.X, size.Y) < 1 {
			t.Errorf("size %v", size)
		}
		if v, err := parseDirection(text); err == nil && !(v.Len() > 0 && v.Len() < 1e19) {
			t.Errorf("direction %v", v)
		}
		if c, err := parseBackground(text); err == nil && (min(c[0], c[1], c[2]) < 0 || max(c[0], c[1], c[2]) > 1) {
			t.Errorf("colour %v", c)
		}
		if n, err := between(1, 3)(text); err == nil && (n < 1 || n > 3) {
			t.Errorf("number %d", n)
		}
		if line := terminal.OneLine(text); strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 }) {
			t.Errorf("line %q", line)
		}
	})
}

func TestOutputsDoNotReplaceTheFilesThatAModelNames(t *testing.T) {
	folder, model := t.TempDir(), gltftest.Quad()
	model.Add("images", gltftest.Object{"uri": "../Unused%20Paint.png"})
	if err := os.Mkdir(filepath.Join(folder, "art"), 0o700); err != nil {
		t.Fatal(err)
	}
	put(t, folder, "art/quad.gltf", model.JSON("quad.bin"))
	named := map[string][]byte{"art/quad.bin": model.Buffer, "art/paint.png": model.Files["paint.png"], "unused paint.png": {1}}
	for name, data := range named {
		put(t, folder, name, data)
	}
	t.Chdir(folder)
	for name, data := range named {
		for _, flags := range []string{"-o $D", "-o " + os.DevNull + " --trace $D"} {
			_, stderr := vkdemo(t.Context(), t, name, "render art/quad.gltf --size 8x8 "+flags, statusUsage)
			if !strings.Contains(stderr, "a file that the model names") || !bytes.Equal(get(t, folder, name), data) {
				t.Errorf("%s was replaced, or the error is %s", name, stderr)
			}
		}
	}
	put(t, folder, "art/old.png", nil)
	vkdemo(t.Context(), t, folder, "render $D/art/quad.gltf --size 8x8 -o $D/art/old.png", 0)
}

type titledWindow struct {
	demo.Window
	title string
}

func (w *titledWindow) SetTitle(title string) { w.title = title }

func TestADemosTitleIsEscaped(t *testing.T) {
	w := new(titledWindow)
	host := &demo.Host{Renderer: rendertest.New(t, render.Config{Size: image.Pt(8, 8)}).Renderer, Window: w}
	build := func(_ context.Context, host *demo.Host) (*demo.Demo, error) {
		host.Window.SetTitle("weft: a\x1b[2J\u202e.glb")
		return new(demo.Demo), nil
	}
	err := new(options).play(t.Context(), build, host, func() error { return nil }, func(*demo.Demo) error { return nil })
	if want := `weft: a\x1b[2J\u202e.glb`; err != nil || w.title != want {
		t.Errorf("the title is %q, want %q; error %v", w.title, want, err)
	}
}
