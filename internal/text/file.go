// Package text turns strings into glyphs in their places, and glyphs into pixels.
//
// A tick sets text with a Setter, and names only glyphs and sizes. The frame that shows them draws them into its Atlas.
// So the two share nothing but Files, which never change.
package text

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
)

// File is one font of a file, at one weight. Any goroutine may use it.
type File struct {
	serial uint32 // Stands for it in keys, which then don't keep it alive.
	font   *font.Font
	coords []font.VarCoord

	// In ems.
	unit                 float32
	ascent, descent, gap float32
}

var serials atomic.Uint32

// Default returns Go Regular.
func Default() *File {
	goRegular.Do(func() {
		var err error
		if goRegular.file, err = Parse(goregular.TTF, 0, 400); err != nil {
			panic(err) // The font is a constant.
		}
	})
	return goRegular.file
}

// A sync.OnceValue would link the font and its parser into every program.
var goRegular struct {
	sync.Once
	file *File
}

// Parse reads a TrueType or OpenType font, or one of a collection. Only a variable font heeds the weight.
func Parse(data []byte, index int, weight float32) (_ *File, err error) {
	defer blameFont(&err)
	if err := checkDirectory(data, index); err != nil {
		return nil, err
	}
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("font is damaged: %w", err)
	}
	if err := checkTables(loaders[index]); err != nil {
		return nil, err
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("font is damaged: %w", err)
	}
	face := font.NewFace(parsed)
	face.SetVariations([]font.Variation{{Tag: opentype.MustNewTag("wght"), Value: weight}})
	if _, readable := face.GlyphDataOutline(0); !readable {
		return nil, errors.New("font is damaged: its outlines cannot be read")
	}
	f := &File{serial: serials.Add(1), font: parsed, coords: face.Coords(), unit: 1 / float32(parsed.Upem())}
	extents, _ := face.FontHExtents()
	f.ascent, f.descent, f.gap = extents.Ascender*f.unit, -extents.Descender*f.unit, max(extents.LineGap*f.unit, 0)
	if !(f.ascent+f.descent > 0) {
		return nil, errors.New("font is damaged: its lines have no height")
	}
	return f, nil
}

// newFace returns the font with caches, for one goroutine.
func (f *File) newFace() *font.Face {
	face := font.NewFace(f.font)
	face.SetCoords(f.coords)
	return face
}

// blameFont is deferred where the library follows a font's offsets, not all of which it checks.
func blameFont(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("font is damaged: %v", cause)
	}
}

var errCutShort = errors.New("font file is cut short")

// checkDirectory sees that every table lies in the file. The library would allocate whatever length is claimed, and
// takes a table that it cannot read for one that is absent.
func checkDirectory(data []byte, index int) error {
	const headerSize, recordSize = 12, 16
	start, err := findFont(data, index)
	if err != nil {
		return err
	}
	if start+headerSize > int64(len(data)) {
		return errCutShort
	}
	records := data[start+headerSize:]
	for range binary.BigEndian.Uint16(data[start+4:]) {
		if len(records) < recordSize {
			return errCutShort
		}
		if end := number(records[8:]) + number(records[12:]); end > int64(len(data)) {
			return fmt.Errorf("%w: it has %d bytes, and its %q table ends at %d", errCutShort, len(data), records[:4], end)
		}
		records = records[recordSize:]
	}
	return nil
}

// findFont returns where a font's directory starts.
func findFont(data []byte, index int) (start int64, err error) {
	const headerSize = 12
	count, collection := int64(1), bytes.HasPrefix(data, []byte("ttcf"))
	if collection {
		if len(data) < headerSize || headerSize+4*number(data[8:]) > int64(len(data)) {
			return 0, errCutShort
		}
		count = number(data[8:])
	}
	if index < 0 || int64(index) >= count {
		return 0, fmt.Errorf("font file has no font of index %d: it holds %d", index, count)
	}
	if collection {
		start = min(number(data[headerSize+4*index:]), int64(len(data)))
	}
	switch signature := data[start:min(start+4, int64(len(data)))]; string(signature) {
	case "\x00\x01\x00\x00", "true", "OTTO":
		return start, nil
	case "wOFF", "wOF2":
		return 0, errors.New("font is a WOFF file: convert it to TTF or OTF")
	case "":
		return 0, errCutShort
	default:
		return 0, fmt.Errorf("not a TTF, OTF or TTC font: it starts with %q", signature)
	}
}

func number(data []byte) int64 { return int64(binary.BigEndian.Uint32(data)) }

func checkTables(loader *opentype.Loader) error {
	has := func(name string) bool { return loader.HasTable(opentype.MustNewTag(name)) }
	for _, name := range [...]string{"cmap", "head", "hhea", "hmtx", "maxp"} {
		if !has(name) {
			return fmt.Errorf("font is damaged: it has no %q table", name)
		}
	}
	if !cmp.Or(has("glyf"), has("CFF "), has("CFF2")) {
		return errors.New("font has no outlines: bitmap fonts are not supported")
	}
	return nil
}
