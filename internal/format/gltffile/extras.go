package gltffile

import (
	"bytes"
	"encoding/json"
)

// WholeFile is the list that Extras takes for the document's own, with an index of 0.
const WholeFile = ""

type extrasKey struct {
	list  string
	index int
}

// skipExtras keeps the text of those of the document, and of the elements of its lists. The parser never sees any,
// since it would turn their numbers into floats and lose the order of their keys.
func (t *tidier) skipExtras() error {
	var key extrasKey
	isElement := len(t.path) == 3 && t.path[1].key == nil
	if isElement {
		key = extrasKey{string(t.path[0].key), t.path[1].index}
	}
	start := t.offset()
	if err := t.skip(); err != nil {
		return err
	}
	if !isElement && len(t.path) > 1 {
		return nil
	}
	if t.extras == nil {
		t.extras = map[extrasKey][]byte{}
	}
	t.extras[key] = bytes.TrimLeft(t.text[start:t.offset()], whitespace+":")
	return nil
}

// Extras returns a copy of those of an element of a top-level list, such as "nodes", or nil if it has none.
func (f *File) Extras(list string, index int) json.RawMessage {
	return bytes.Clone(f.extras[extrasKey{list, index}])
}

// keepExtras counts the copies that Extras will make.
func (f *File) keepExtras(extras map[extrasKey][]byte) error {
	f.extras = extras
	size := 0
	for _, text := range f.extras {
		size += len(text)
	}
	return f.Spend(size, 1)
}
