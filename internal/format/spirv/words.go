package spirv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"unicode/utf8"
)

const headerSize = 20

// id names a result in a module.
type id uint32

func checkHeader(code []byte) (Version, error) {
	var first uint32
	if len(code) >= 4 {
		first = binary.LittleEndian.Uint32(code)
	}
	switch {
	case len(code) == 0:
		return Version{}, errors.New("the shader is empty")
	case len(code) > MaxSize:
		return Version{}, fmt.Errorf("the shader holds %d bytes, over the limit of %d", len(code), MaxSize)
	case first == bits.ReverseBytes32(magic):
		return Version{}, errors.New("the shader is big-endian SPIR-V, which Vulkan does not take here: compile it again")
	case first != magic && utf8.Valid(code):
		return Version{}, errors.New("the shader is text, not SPIR-V: compile it with glslc --target-env=vulkan1.1")
	case first != magic:
		return Version{}, errors.New("the shader is not SPIR-V: compile it with glslc --target-env=vulkan1.1")
	case len(code) < headerSize || len(code)%4 != 0:
		return Version{}, damaged("its %d bytes are not a header and whole words", len(code))
	}
	return Version{Major: int(code[6]), Minor: int(code[5])}, nil
}

func damaged(format string, values ...any) error {
	return fmt.Errorf("the SPIR-V is truncated or damaged: "+format, values...)
}

// operands reads one instruction's words in order. Past the end it gives zeros and
// sets short, so that its user checks once.
type operands struct {
	data  []byte
	short bool
}

func (o *operands) more() bool { return len(o.data) > 0 }

func (o *operands) word() uint32 {
	if !o.more() {
		o.short = true
		return 0
	}
	word := binary.LittleEndian.Uint32(o.data)
	o.data = o.data[4:]
	return word
}

func (o *operands) id() id { return id(o.word()) }

// number is never negative, even where int has 32 bits.
func (o *operands) number() int { return int(min(o.word(), math.MaxInt32)) }

func (o *operands) skip(words int) {
	for range words {
		o.word()
	}
}

func (o *operands) text() string {
	for i, b := range o.data {
		if b == 0 {
			text := string(o.data[:i])
			o.data = o.data[i/4*4+4:]
			return text
		}
	}
	o.data, o.short = nil, true
	return ""
}
