package gltffile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// toUTF8 undoes what Windows editors and shells do to text, and drops the padding that follows it.
func toUTF8(text []byte) []byte {
	// Tools add UTF-8's mark to text that has one already, or that is not UTF-8, so it says nothing.
	text = bytes.TrimLeft(text, byteOrderMark)
	// No decoder fails: each replaces what it cannot read.
	text, _, _ = transform.Bytes(unicode.BOMOverride(unmarked(text).NewDecoder()), text)
	return bytes.TrimRight(bytes.TrimLeft(text, byteOrderMark), whitespace+"\x00\x1a")
}

// unmarked returns the encoding of JSON that has no byte-order mark. glTF allows only UTF-8, but weft has promised the others.
func unmarked(text []byte) encoding.Encoding {
	switch {
	case startsWith(text, "{\x00"):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case startsWith(text, "\x00{"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(text):
		return charmap.Windows1252
	}
	return encoding.Nop
}
