package radiance

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
)

const usualHeader = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

func rowsOf(t *testing.T, file string) (rows [][]float32) {
	t.Helper()
	p, err := Decode(strings.NewReader(file), 1000)
	if err != nil {
		t.Fatal(err)
	}
	for y := range p.Height {
		rows = append(rows, make([]float32, 4*p.Width))
		p.Row(y, rows[y])
	}
	return rows
}

func TestHeadersAsProgramsWriteThem(t *testing.T) {
	for _, header := range []string{
		usualHeader + "-Y 1 +X 1\n",
		"#?RGBE\n\n-Y 1 +X 1\n",
		"#?RADIANCE\r\n# made by hand\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n",
		"#?RADIANCE\npfilt -x 1\n\tEXPOSURE=9\nEXPOSURE=  2.5e-1\nGAMMA=1\nFORMAT=32-bit_rle_rgbe \n\n\n-Y  1  +X  1\n",
		"#?RADIANCE\n#" + strings.Repeat("long ", 30000) + "\n-Y 1 +X 1\n",
	} {
		if got := rowsOf(t, header+"\x80\x0a\x00\x83")[0]; !slices.Equal(got, []float32{4, 10.0 / 32, 0, 1}) {
			t.Errorf("%.60q: got %v", header, got)
		}
	}
}

func TestEachKindOfRow(t *testing.T) {
	const grey, red = "\x80\x80\x80\x81", "\xc0\x00\x00\x82"
	want := append(slices.Repeat([]float32{1, 1, 1, 1}, 259), 3, 0, 0, 1)
	channel := func(most, last string) string { return "\xff" + most + "\xff" + most + "\x85" + most + "\x01" + last }
	rows := rowsOf(t, usualHeader+"-Y 3 +X 260\n"+
		strings.Repeat(grey, 259)+red+
		grey+"\x01\x01\x01\x02\x01\x01\x01\x01"+red+
		"\x02\x02\x01\x04"+channel("\x80", "\xc0")+channel("\x80", "\x00")+channel("\x80", "\x00")+channel("\x81", "\x82"))
	for y, kind := range []string{"flat", "old runs", "new runs"} {
		if !slices.Equal(rows[y], want) {
			t.Errorf("%s: got %v", kind, rows[y])
		}
	}
}

func TestOrientations(t *testing.T) {
	for resolution, want := range map[string]string{
		"-Y 2 +X 3": "123 456 ", "-Y 2 -X 3": "321 654 ", "+Y 2 +X 3": "456 123 ", "+Y 2 -X 3": "654 321 ",
		"+X 3 -Y 2": "135 246 ", "+X 3 +Y 2": "246 135 ", "-X 3 -Y 2": "531 642 ", "-X 3 +Y 2": "642 531 ",
	} {
		file, got := usualHeader+resolution+"\n", ""
		for i := range byte(6) {
			file += string([]byte{i + 1, 0, 0, 136})
		}
		for _, row := range rowsOf(t, file) {
			got += fmt.Sprintf("%g%g%g ", row[0], row[4], row[8])
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", resolution, got, want)
		}
	}
}

func TestEqualXYZIsWhite(t *testing.T) {
	for _, channel := range rowsOf(t, "#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n\x80\x80\x80\x81")[0] {
		if math.Abs(float64(channel)-1) > 1e-3 {
			t.Errorf("got %g", channel)
		}
	}
}

var broken = map[string]string{
	"not a Radiance":     "\x89PNG",
	"truncated":          usualHeader + "-Y 2 +X 1\n\x80\x80\x80\x81\x80",
	"not a picture's":    "#?RADIANCE\nFORMAT=ascii\n\n",
	"resolution line is": usualHeader + "-Y 2 +Y 2\n",
	"1001x1 pixels":      usualHeader + "-Y 1 +X 1001\n",
	"4x-1 pixels":        usualHeader + "-Y -1 +X 4\n",
	"it has 9 pixels":    usualHeader + "-Y 1 +X 8\n\x02\x02\x00\x09",
	"run is empty":       usualHeader + "-Y 1 +X 8\n\x02\x02\x00\x08\x00",
	"past its end":       usualHeader + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00",
	"row 0":              usualHeader + "-Y 1 +X 8\n\x80\x80\x80\x81\x01\x01\x01\x08",
}

func TestBrokenFilesNameTheCause(t *testing.T) {
	for cause, file := range broken {
		if _, err := Decode(strings.NewReader(file), 1000); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error about %q", err, cause)
		}
	}
	if _, err := Decode(strings.NewReader("#?"+strings.Repeat("\n", 2*maxHeader)), 1000); err == nil || !strings.Contains(err.Error(), "no resolution") {
		t.Errorf("an endless header gave %v", err)
	}
}

func TestAHeaderAloneTakesLittleMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Decode(strings.NewReader(usualHeader+"-Y 16384 +X 16384\n"), 16384)
	runtime.ReadMemStats(&after)
	if spent := after.TotalAlloc - before.TotalAlloc; err == nil || spent > 16<<20 {
		t.Errorf("got %v after %d bytes", err, spent)
	}
}

func FuzzDecode(f *testing.F) {
	for _, file := range broken {
		f.Add([]byte(file))
	}
	f.Add([]byte(usualHeader + "+X 1 +Y 8\n\x02\x02\x00\x08\x88\x01\x88\x02\x87\x03\x01\x04\x88\x80"))
	f.Fuzz(func(t *testing.T, file []byte) {
		p, err := Decode(bytes.NewReader(file), 300)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("%q is not one line", err)
			}
			return
		}
		row := make([]float32, 4*p.Width)
		for y := range p.Height {
			p.Row(y, row)
		}
	})
}
