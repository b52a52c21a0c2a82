package scene

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/weft/weft/internal/text"
)

// Font is a typeface at every size, with those that stand in for the characters that it lacks. The last of them is
// always the default font. It never changes, and any goroutine and any scene may use it.
type Font struct{ files []*text.File }

// FontOptions chooses among the fonts of a file. It is a plain value.
type FontOptions struct {
	Index int // In a collection.
	// Weight is for a variable font, from 1 to 1000; bold is 700. Other fonts have only their own. Default: 400.
	Weight float32
}

// NewFont reads a TrueType or OpenType font (.ttf, .otf), or one of a collection (.ttc, .otc). It doesn't keep data.
func NewFont(data []byte, options FontOptions) (*Font, error) {
	weight := cmp.Or(options.Weight, 400)
	if !(weight >= 1 && weight <= 1000) {
		return nil, fmt.Errorf("font weight is %g, and must be from 1 to 1000", weight)
	}
	file, err := text.Parse(data, options.Index, weight)
	if err != nil {
		return nil, err
	}
	return &Font{[]*text.File{file, text.Default()}}, nil
}

// DefaultFont returns Go Regular, which has European Latin, Greek and Cyrillic. It is read when first needed.
func DefaultFont() *Font {
	defaultFont.Do(func() { defaultFont.files = []*text.File{text.Default(), text.Default()} })
	return &defaultFont.Font
}

// A sync.OnceValue would link the font into every program.
var defaultFont struct {
	sync.Once
	Font
}

// WithFallback returns a font that takes each character from the first that has it: f, and then the others in order.
// Lines keep the height that f gives them.
func (f *Font) WithFallback(others ...*Font) *Font {
	files := slices.Clone(f.chain())
	for _, other := range others {
		files = append(files[:len(files)-1], other.chain()...)
	}
	return &Font{files}
}

// chain returns the fonts that were asked for, and then the default.
func (f *Font) chain() []*text.File {
	if f == nil || f.files == nil {
		return DefaultFont().files
	}
	return f.files
}
