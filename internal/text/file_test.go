package text

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/weft/weft/internal/testing/fonttest"
)

func parsed(t testing.TB, data []byte) *File {
	t.Helper()
	file, err := Parse(data, 0, 400)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestBadFilesAreNamed(t *testing.T) {
	with := func(name string, table []byte) []byte {
		tables := fonttest.Boxes("a")
		tables[name] = table
		if table == nil {
			delete(tables, name)
		}
		return tables.File()
	}
	for _, bad := range []struct {
		data  []byte
		index int
		want  string
	}{
		{nil, 0, "cut short"},
		{[]byte("OTTO"), 0, "cut short"},
		{[]byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff"), 0, "cut short"},
		{goregular.TTF[:100], 0, "cut short"},
		{goregular.TTF[:50_000], 0, "has 50000 bytes, and its"},
		{[]byte("<!DOCTYPE html>"), 0, `starts with "<!DO"`},
		{[]byte("wOF2 and so on"), 0, "convert it"},
		{goregular.TTF, 1, "no font of index 1: it holds 1"},
		{fonttest.Collection(fonttest.Boxes("a"), fonttest.Boxes("b")), -1, "it holds 2"},
		{with("cmap", nil), 0, `no "cmap" table`},
		{with("cmap", []byte{1}), 0, "damaged"},
		{with("glyf", nil), 0, "no outlines"},
		{with("loca", []byte{1}), 0, "outlines cannot be read"},
		{with("hhea", make([]byte, 36)), 0, "damaged"},
		{with("hhea", append(make([]byte, 35), 2)), 0, "no height"},
	} {
		if _, err := Parse(bad.data, bad.index, 400); err == nil || !strings.Contains(err.Error(), bad.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want an error about %q", err, bad.want)
		}
	}
}

func TestACollectionGivesTheFontOfAnIndex(t *testing.T) {
	data := fonttest.Collection(fonttest.Boxes("ab"), fonttest.Boxes("ba"))
	for index, want := range []uint32{1, 2} {
		file, err := Parse(data, index, 400)
		if err != nil {
			t.Fatal(err)
		}
		if got := glyphsOf(set(t, "a", plain(file)))[0].ID; got != want {
			t.Errorf("font %d has glyph %d, not %d", index, got, want)
		}
	}
}

func TestAVariableFontTakesItsWeight(t *testing.T) {
	data := fonttest.Variable(t)
	inkAt := func(weight float32) int {
		file, err := Parse(data, 0, weight)
		if err != nil {
			t.Fatal(err)
		}
		letters := file.font.Cmap.Iter()
		var total int
		for letters.Next() {
			_, glyph := letters.Char()
			total += ink(drawn(t, begun(), Glyph{File: file, ID: uint32(glyph)}, 32))
		}
		return total
	}
	if regular, bold := inkAt(400), inkAt(700); bold < regular*5/4 {
		t.Errorf("regular has %d of ink, and bold %d", regular, bold)
	}
}

func TestAFileOutlivesItsBytes(t *testing.T) {
	data := bytes.Clone(goregular.TTF)
	file := parsed(t, data)
	clear(data)
	got, want := glyphsOf(set(t, "g", plain(file)))[0], glyphsOf(set(t, "g", plain(Default())))[0]
	if !bytes.Equal(drawn(t, begun(), got, 20), drawn(t, begun(), want, 20)) {
		t.Error("the glyph has changed")
	}
}

func FuzzFonts(f *testing.F) {
	f.Add(fonttest.Boxes("a1 中").File())
	f.Add(fonttest.Collection(fonttest.Boxes("Q")))
	f.Add(fonttest.Cubic(f))
	f.Add(fonttest.Variable(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse(data, 0, 600)
		if err != nil {
			return
		}
		layout, err := new(Setter).Set("a1 Q中\té", plain(file))
		if err != nil {
			return
		}
		for _, glyph := range glyphsOf(layout) {
			if pixels := drawn(t, begun(), glyph, 12); len(pixels) > (maxSide+2)*(maxSide+2) {
				t.Errorf("glyph %d has %d pixels", glyph.ID, len(pixels))
			}
		}
	})
}
