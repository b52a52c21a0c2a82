package gltffile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
)

// header is what must be judged before the rest, which in another version or extension has another shape.
type header struct {
	Asset              struct{ Version, MinVersion version }
	ExtensionsRequired []string
}

// version is a string, or the number that some exporters write.
type version string

func (v *version) UnmarshalJSON(data []byte) error {
	if string(data) != "null" {
		*v = version(bytes.Trim(data, `" `))
	}
	return nil
}

func (f *File) parse(text []byte) error {
	if text = toUTF8(text); len(text) == 0 {
		return errEmpty
	}
	var head header
	if err := json.Unmarshal(text, &head); err != nil {
		return explainJSON(err, text)
	}
	if err := head.check(); err != nil {
		return err
	}
	t := newTidier(text)
	t.out = make([]byte, 0, len(text))
	if err := t.value(); err != nil {
		return err
	}
	if err := f.Spend(t.objects, objectBytes); err != nil {
		return err
	}
	if f.ctx.Err() != nil {
		return context.Cause(f.ctx)
	}
	if err := json.Unmarshal(t.out, &f.Document); err != nil {
		return explainJSON(err, t.out)
	}
	f.sortExtensions(t.extensions)
	return f.keepExtras(t.extras)
}

func (h *header) check() error {
	major, _, _ := strings.Cut(string(h.Asset.Version), ".")
	switch least := h.Asset.MinVersion; {
	case major == "":
		return errors.New("the file is JSON but not glTF 2.0: it has no asset.version")
	case major == "1":
		return errOld
	case major != "2":
		return fmt.Errorf("the file is glTF version %.20q, and weft reads only 2.0", h.Asset.Version)
	case least != "" && least != "2" && least != "2.0":
		return fmt.Errorf("the file needs a reader of glTF %.20q, and weft reads only 2.0", least)
	}
	for _, name := range h.ExtensionsRequired {
		if !slices.Contains(supported, name) {
			return fmt.Errorf("the file requires %.80s, which weft does not support: export it without that extension", name)
		}
	}
	return nil
}

// explainJSON puts an error of encoding/json in the file's terms.
func explainJSON(err error, text []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		// A SyntaxError has only words for its cause, so the text is read again.
		switch cause := newTidier(text).skip(); {
		case errors.Is(cause, errNesting):
			return cause
		case errors.Is(cause, io.ErrUnexpectedEOF):
			return errors.New("the file is truncated: its JSON stops in the middle")
		}
		return fmt.Errorf("the JSON is broken on line %d: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%.80s is a JSON %.40s, where %s belongs", mismatch.Field, mismatch.Value, describe(mismatch.Type))
	}
	return err
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Float32, reflect.Float64:
		return "a number of ordinary size"
	case reflect.Slice, reflect.Array:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	}
	return "a whole number of ordinary size"
}
