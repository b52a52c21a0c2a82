// Package fonttest gives tests font files: some that it makes, and some from the modules that weft depends on.
package fonttest

import (
	"encoding/binary"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Arabic returns Amiri, which joins letters, and has ligatures and marks.
func Arabic(t testing.TB) []byte { return typesetting(t, "Amiri-Regular.ttf") }

// Kerned returns Roboto, which kerns and has ligatures.
func Kerned(t testing.TB) []byte { return typesetting(t, "Roboto-Regular.ttf") }

// Variable returns a part of Selawik, with an axis of weight.
func Variable(t testing.TB) []byte { return typesetting(t, "Selawik-VF-Subset.ttf") }

// Cubic returns an OpenType font with CFF outlines for "0", "1", "Q" and "中".
func Cubic(t testing.TB) []byte {
	return fromModule(t, "golang.org/x/image", "font/testdata/CFFTest.otf")
}

func typesetting(t testing.TB, name string) []byte {
	return fromModule(t, "github.com/go-text/typesetting", "font/testdata/"+name)
}

func fromModule(t testing.TB, module, path string) []byte {
	t.Helper()
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), path))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Tables are those of a font, by name.
type Tables map[string][]byte

// Boxes returns a font in which every character is an em wide, and a line an em high, with the baseline at its foot.
// Each character but the space fills the left half of that. Glyph 1 is the first of the characters, and so on.
func Boxes(characters string) Tables {
	const em = 1024
	runes := []rune(characters)
	count := uint16(len(runes) + 1)
	t := Tables{
		"head": pack([]uint32{1 << 16, 0, 0, 0x5F0F3CF5}, []uint16{0, em}, [16]byte{}, []int16{0, 0, em, em, 0, 8, 2, 1, 0}),
		"hhea": pack([]int16{1, 0, em, 0, 0, em}, [11]int16{}, count),
		"maxp": pack(uint32(0x5000), count),
		"cmap": pack([]uint16{0, 1, 3, 10}, uint32(12), []uint16{12, 0}, []uint32{uint32(16 + 12*len(runes)), 0, uint32(len(runes))}),
		"loca": pack(uint32(0)),
	}
	for _, r := range slices.Sorted(slices.Values(runes)) {
		t["cmap"] = append(t["cmap"], pack([]rune{r, r, rune(slices.Index(runes, r) + 1)})...)
	}
	box := pack([]int16{1, 0, 0, em / 2, em, 3, 0}, []byte{1, 1, 1, 1}, []int16{0, 0, em / 2, 0}, []int16{0, em, 0, -em})
	for _, r := range append([]rune{0}, runes...) {
		if r != ' ' {
			t["glyf"] = append(t["glyf"], box...)
		}
		t["loca"] = append(t["loca"], pack(uint32(len(t["glyf"])))...)
		t["hmtx"] = append(t["hmtx"], pack([]uint16{em, 0})...)
	}
	return t
}

// Substitute makes the font put the next glyph in place of each in some ranges, given by their first and last.
func (t Tables) Substitute(ranges ...[2]uint16) {
	scripts := pack(uint16(1), []byte("DFLT"), []uint16{8, 4, 0, 0, 0xFFFF, 1, 0})
	features := pack(uint16(1), []byte("ccmp"), []uint16{8, 0, 1, 0})
	lookups := pack([]uint16{1, 4}, []uint16{1, 0, 1, 8}, []uint16{1, 6, 1}, []uint16{2, uint16(len(ranges))})
	var covered uint16
	for _, r := range ranges {
		lookups = append(lookups, pack(r, covered)...)
		covered += r[1] - r[0] + 1
	}
	const header = 10
	t["GSUB"] = pack([]uint16{1, 0, header, uint16(header + len(scripts)), uint16(header + len(scripts) + len(features))}, scripts, features, lookups)
}

// File returns a font file.
func (t Tables) File() []byte { return t.appendTo(nil) }

func (t Tables) appendTo(file []byte) []byte {
	file = append(file, pack([]uint16{1, 0, uint16(len(t)), 0, 0, 0})...)
	start := len(file) + 16*len(t)
	var contents []byte
	for _, name := range slices.Sorted(maps.Keys(t)) {
		file = append(file, pack([]byte(name), []uint32{0, uint32(start + len(contents)), uint32(len(t[name]))})...)
		contents = append(contents, t[name]...)
	}
	return append(file, contents...)
}

// Collection returns a file of several fonts.
func Collection(fonts ...Tables) []byte {
	file := pack([]byte("ttcf"), []uint32{1 << 16, uint32(len(fonts))}, make([]uint32, len(fonts)))
	for i, font := range fonts {
		binary.BigEndian.PutUint32(file[12+4*i:], uint32(len(file)))
		file = font.appendTo(file)
	}
	return file
}

func pack(values ...any) (data []byte) {
	for _, value := range values {
		var err error
		if data, err = binary.Append(data, binary.BigEndian, value); err != nil {
			panic(err)
		}
	}
	return data
}
