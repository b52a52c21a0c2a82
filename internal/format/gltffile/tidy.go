package gltffile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

var errNesting = fmt.Errorf("the JSON is nested more than %d deep, which is the limit", MaxNesting)

// tidier rewrites valid JSON into what qmuntal/gltf reads correctly, and refuses what that would misread.
//
//   - 3.0 and 3e0 become 3, and an enumeration's name gets its proper case.
//   - Members that are null go, and so does what weft never parses: extras, bounds, and the insides of ignored extensions.
//   - A null in an array is refused, as are a vector of the wrong length and an unknown enumeration value.
//     The library would turn each into some other value, or a nil.
type tidier struct {
	in         *jsontext.Decoder
	text, out  []byte
	path       []step
	objects    int
	extensions map[string]bool // that any object holds
	extras     map[extrasKey][]byte
}

// step leads into an object by key, or into an array by index.
type step struct {
	key   []byte // without quotes; nil in an array
	index int
}

// rule constrains a member, by key, anywhere in one top-level list but outside extensions.
type rule struct {
	list    string
	drop    bool
	length  int
	choices []string // as JSON
}

var rules = map[string]rule{
	"version":         {list: "asset", drop: true}, // These two are checked already, and may be numbers.
	"minVersion":      {list: "asset", drop: true},
	"min":             {list: "accessors", drop: true},
	"max":             {list: "accessors", drop: true},
	"matrix":          {list: "nodes", length: 16},
	"translation":     {list: "nodes", length: 3},
	"rotation":        {list: "nodes", length: 4},
	"scale":           {list: "nodes", length: 3},
	"baseColorFactor": {list: "materials", length: 4},
	"emissiveFactor":  {list: "materials", length: 3},
	"componentType":   {list: "accessors", choices: strings.Fields(`5120 5121 5122 5123 5125 5126`)},
	"type":            {list: "accessors", choices: strings.Fields(`"SCALAR" "VEC2" "VEC3" "VEC4" "MAT2" "MAT3" "MAT4"`)},
	"mode":            {list: "meshes", choices: strings.Fields(`0 1 2 3 4 5 6`)},
	"alphaMode":       {list: "materials", choices: strings.Fields(`"OPAQUE" "MASK" "BLEND"`)},
	"interpolation":   {list: "animations", choices: strings.Fields(`"LINEAR" "STEP" "CUBICSPLINE"`)},
	"path":            {list: "animations", choices: strings.Fields(`"translation" "rotation" "scale" "weights" "pointer"`)},
}

func newTidier(text []byte) *tidier {
	// encoding/json allows both. The decoder reads a Buffer in place, and doesn't change it.
	in := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &tidier{text: text, in: in, extensions: map[string]bool{}}
}

func (t *tidier) value() error {
	kind := t.in.PeekKind()
	switch kind {
	case '{':
		if t.objects++; t.objects > MaxObjects {
			return fmt.Errorf("the JSON has more than %d objects, which is the limit: split the model", MaxObjects)
		}
		return t.container('{', '}', t.member)
	case '[':
		return t.container('[', ']', t.value)
	case 'n':
		return t.errorf("is null")
	}
	value, err := t.in.ReadValue()
	if kind == '0' && err == nil {
		t.out = appendNumber(t.out, value)
	} else {
		t.out = append(t.out, value...)
	}
	return err
}

// container copies an object or an array. An item that writes nothing is left out.
func (t *tidier) container(opening, closing byte, item func() error) error {
	if err := t.advance(); err != nil {
		return err
	}
	t.out = append(t.out, opening)
	t.path = append(t.path, step{})
	for ; t.in.PeekKind() != jsontext.Kind(closing); t.path[len(t.path)-1].index++ {
		before := len(t.out)
		if err := item(); err != nil {
			return err
		}
		if len(t.out) > before {
			t.out = append(t.out, ',')
		}
	}
	t.path = t.path[:len(t.path)-1]
	t.out = append(bytes.TrimSuffix(t.out, []byte(",")), closing)
	return t.advance()
}

func (t *tidier) member() error {
	name, err := t.in.ReadValue()
	if err != nil {
		return err
	}
	quoted := t.text[t.offset()-len(name) : t.offset()] // The decoder's is valid only until its next call.
	key := quoted[1 : len(quoted)-1]
	last := len(t.path) - 1
	t.path[last].key = key
	r := t.ruleFor(key)
	switch {
	case t.in.PeekKind() == 'n' || r.drop:
		return t.skip()
	case string(key) == "extras":
		return t.skipExtras()
	case last > 0 && string(t.path[last-1].key) == "extensions":
		return t.extension(quoted)
	}
	member := len(t.out)
	t.out = append(append(t.out, quoted...), ':')
	start := len(t.out)
	if err := t.value(); err != nil {
		return err
	}
	switch value := t.out[start:]; {
	case string(value) == "[]": // Some serialisers write this for whatever is not set.
		t.out = t.out[:member]
	case r.length > 0 && (value[0] != '[' || bytes.Count(value, []byte(","))+1 != r.length):
		return t.errorf("is %.60s, and must be an array of %d numbers", value, r.length)
	case r.choices != nil:
		for _, choice := range r.choices {
			if bytes.EqualFold(value, []byte(choice)) {
				t.out = append(t.out[:start], choice...)
				return nil
			}
		}
		return t.errorf("is %.60s, and must be one of %s", value, strings.Join(r.choices, ", "))
	}
	return nil
}

func (t *tidier) ruleFor(key []byte) rule {
	r, found := rules[string(key)]
	if !found || r.list != string(t.path[0].key) {
		return rule{}
	}
	for _, s := range t.path {
		if string(s.key) == "extensions" {
			return rule{}
		}
	}
	return r
}

func (t *tidier) extension(quoted []byte) error {
	var name string
	if err := json.Unmarshal(quoted, &name); err != nil {
		return err
	}
	t.extensions[name] = true
	member := len(t.out)
	t.out = append(append(append(t.out, `"`+extensionPrefix...), quoted[1:]...), ':')
	if !slices.Contains(supported, name) {
		t.out = append(t.out, "{}"...)
		return t.skip()
	}
	start := len(t.out)
	if err := t.value(); err != nil || string(t.out[start:]) != "[]" {
		return err
	}
	// Some serialisers write [] for an empty object too, which is all that Unlit ever is.
	// The other layers of a material do nothing when they are empty, but an animation may point into them.
	if strings.HasPrefix(name, "KHR_materials_") && name != SpecularGlossiness {
		t.out = append(t.out[:start], "{}"...)
	} else {
		t.out = t.out[:member]
	}
	return nil
}

func (t *tidier) offset() int { return int(t.in.InputOffset()) }

// advance passes one token.
func (t *tidier) advance() error {
	_, err := t.in.ReadToken()
	if t.in.StackDepth() > MaxNesting {
		return errNesting
	}
	return err
}

// skip passes one value. The decoder's SkipValue would allow deeper nesting.
func (t *tidier) skip() error {
	for depth := t.in.StackDepth(); ; {
		if err := t.advance(); err != nil || t.in.StackDepth() == depth {
			return err
		}
	}
}

// errorf says where the tidier stands, as in "nodes[2].scale", and then what is wrong there.
func (t *tidier) errorf(format string, arguments ...any) error {
	var place []byte
	for _, s := range t.path {
		if s.key == nil {
			place = fmt.Appendf(place, "[%d]", s.index)
		} else {
			place = fmt.Appendf(place, ".%.40s", s.key)
		}
	}
	return fmt.Errorf("%.120s %s", bytes.TrimPrefix(place, []byte(".")), fmt.Sprintf(format, arguments...))
}

// appendNumber writes a whole number in the only form that encoding/json takes for an int.
func appendNumber(out, token []byte) []byte {
	if bytes.ContainsAny(token, "eE") || token[len(token)-1] == '0' && bytes.IndexByte(token, '.') >= 0 {
		if x, err := strconv.ParseFloat(string(token), 64); err == nil && x == math.Trunc(x) && math.Abs(x) < 1<<53 {
			return strconv.AppendInt(out, int64(x), 10)
		}
	}
	return append(out, token...)
}
