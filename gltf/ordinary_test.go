package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/weft/weft/internal/testing/gltftest"
)

// files is a folder tree by path.
type files map[string][]byte

func (f files) fs() fstest.MapFS {
	tree := fstest.MapFS{}
	for path, data := range f {
		tree[path] = &fstest.MapFile{Data: data}
	}
	return tree
}

func edited(t *testing.T, text []byte, old, replacement string) []byte {
	if !bytes.Contains(text, []byte(old)) {
		t.Fatalf("there is no %s in %s", old, text)
	}
	return bytes.Replace(text, []byte(old), []byte(replacement), 1)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryFormOfAModelIsTheSame(t *testing.T) {
	b := gltftest.Everything()
	clean, text := load(t, b), b.JSON("model.bin")
	var indented bytes.Buffer
	must(0, json.Indent(&indented, text, "", "\t"))
	wholeNumbers := regexp.MustCompile(`([:\[,]-?\d+)([,\]}])`)
	glb := func(padding string) []byte { return gltftest.PackGLB(append(b.JSON(""), padding...), b.Buffer) }
	tooShort := b.GLB()
	binary.LittleEndian.PutUint32(tooShort[8:], 100)
	chunkAt := len(b.GLB()) - len(b.Buffer) - 8
	encoded := base64.StdEncoding.EncodeToString(b.Buffer)

	for name, model := range map[string][]byte{
		"text":                    text,
		"embedded":                b.Embedded(),
		"byte-order mark":         append([]byte("\ufeff"), text...),
		"UTF-16":                  must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
		"UTF-16, big end first":   must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().Bytes(text)),
		"two byte-order marks":    append([]byte("\ufeff\ufeff"), text...),
		"UTF-16 with no mark":     must(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().Bytes(text)),
		"UTF-16 with two marks":   must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(append([]byte("\ufeff"), text...))),
		"a member twice":          edited(t, text, `"scene":0`, `"scene":0,"scene":0`),
		"half a surrogate pair":   edited(t, text, `"scene":0`, `"other":"\ud83d","scene":0`),
		"CRLF":                    bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
		"much space in front":     append(bytes.Repeat([]byte("\n"), 2000), text...),
		"3.0 for 3":               wholeNumbers.ReplaceAll(text, []byte("${1}.0$2")),
		"30e-1 for 3":             regexp.MustCompile(`(:[1-9]\d*)([,}])`).ReplaceAll(text, []byte("${1}0E-1$2")),
		"version as a number":     edited(t, text, `"2.0"`, `2.0`),
		"a later minor version":   edited(t, text, `"2.0"`, `"2.1","minVersion":"2.0"`),
		"nulls and empty arrays":  edited(t, text, `"name":"ribbon"`, `"matrix":[],"camera":null,"name":"ribbon","extensions":null`),
		"bounds that are null":    edited(t, text, `"count"`, `"min":[null,null],"count"`),
		"extras":                  edited(t, text, `"scene":0`, `"extras":{"mode":[null,"\"]}\\"],"extensions":{"A":1}},"scene":0`),
		"names in lower case":     edited(t, edited(t, text, `"VEC3"`, `"vec3"`), `"STEP"`, `"Step"`),
		"an optional extension":   edited(t, text, `"name":"ribbon"`, `"name":"ribbon","extensions":{"ACME_glow":{"scale":[null]}}`),
		"gltf-buffer data URI":    b.JSON("data:application/gltf-buffer;base64," + encoded),
		"data URI with no type":   b.JSON("DATA:;BASE64," + base64.RawURLEncoding.EncodeToString(b.Buffer)),
		"data URI on two lines":   b.JSON("data:text/plain;base64," + encoded[:9] + "\r\n " + url.QueryEscape(encoded[9:])),
		"data URI without base64": b.JSON("data:," + url.PathEscape(string(b.Buffer))),
		"GLB with long padding":   glb(strings.Repeat(" ", 4096)),
		"GLB padded with zeros":   glb("\x00\x00\x00\x00\x00"),
		"GLB with a BOM":          gltftest.PackGLB(append([]byte("\ufeff"), b.JSON("")...), b.Buffer),
		"GLB with a short length": tooShort,
		"GLB with bytes after it": append(b.GLB(), "\r\nmore"...),
		"GLB with another chunk":  bytes.Join([][]byte{b.GLB()[:chunkAt], b.GLB()[chunkAt:]}, []byte("\x04\x00\x00\x00ACMEdata")),
		"GLB with a buffer file":  gltftest.PackGLB(text, nil),
	} {
		t.Run(name, func(t *testing.T) {
			if !sameModel(clean, loadFrom(t, files{"model.txt": model, "model.bin": append(bytes.Clone(b.Buffer), 1, 2)}.fs(), "model.txt")) {
				t.Error("it differs from the clean model")
			}
		})
	}
}

func TestFilesAreFoundHoweverTheyAreNamed(t *testing.T) {
	b := gltftest.Quad()
	clean, paint := load(t, b), b.Files["paint.png"]
	for uri, path := range map[string]string{
		"my%20paint":                "art/my paint",
		"my paint":                  "art/my paint",
		"a%20b":                     "art/a%20b",
		"100%":                      "art/100%",
		"a+b#1?":                    "art/a+b#1?",
		"take:2":                    "art/take:2",
		`maps\paint`:                "art/maps/paint",
		"maps%5Cpaint":              "art/maps/paint",
		"./maps//paint":             "art/maps/paint",
		"../maps/paint":             "maps/paint",
		`..\MAPS\Paint`:             "Maps/paint",
		"caf%C3%A9":                 "art/café",
		"CAFÉ":                      "art/cafe\u0301",
		`C:\Users\Ann\paint`:        "art/paint",
		"file:///home/ann/my%20hat": "art/my hat",
		"/home/ann/paint":           "art/paint",
	} {
		b.At("images", 0)["uri"] = uri + ".jpg"
		tree := files{"art/quad.gltf": b.JSON(uri + ".bin"), path + ".bin": b.Buffer, path + ".jpg": paint, "home/ann/paint.jpg": nil}
		if !sameModel(clean, loadFrom(t, tree.fs(), "art/quad.gltf")) {
			t.Errorf("%s: it differs from the clean model", uri)
		}
	}
	for _, name := range []string{"./Art/QUAD.GLB", `art\quad.glb`} {
		b.At("images", 0)["uri"] = "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(paint)
		if !sameModel(clean, loadFrom(t, files{"art/quad.glb": b.GLB()}.fs(), name)) {
			t.Errorf("%s: it differs from the clean model", name)
		}
	}
}

func TestTheExactNameWins(t *testing.T) {
	b := gltftest.Quad()
	clean := load(t, b)
	b.Files["PAINT.png"], b.Files["Paint.png"] = gltftest.WebP(1, 1, red), gltftest.WebP(1, 1, red)
	if !sameModel(clean, load(t, b)) {
		t.Error("another picture was read")
	}
}

func TestTextInAWindowsCodePage(t *testing.T) {
	b := gltftest.Quad()
	tree := files{"model.gltf": edited(t, b.Embedded(), "paint.png", "caf\xe9.png"), "café.png": b.Files["paint.png"]}
	if !sameModel(load(t, b), loadFrom(t, tree.fs(), "model.gltf")) {
		t.Error("it differs from the clean model")
	}
}

func TestAnIgnoredExtensionGetsOneWarning(t *testing.T) {
	b := gltftest.Quad()
	b.Use("ACME_velvet")
	b.Use("KHR_materials_unlit")
	for range 3 {
		b.ShowSquare(object{"extensions": object{"ACME_velvet": object{}, "ACME_undeclared": object{}}})
	}
	wantWarnings(t, b, "ACME_undeclared", "ACME_velvet")
}

func TestOptionalCompressionFallsBackIfItIsMissing(t *testing.T) {
	b := gltftest.Quad()
	clean := load(t, b)
	b.Root["buffers"] = []object{{"byteLength": len(b.Buffer)}, {"byteLength": 9, "uri": "not shipped.bin"}}
	primitiveOf(b)["extensions"] = object{"KHR_draco_mesh_compression": object{"bufferView": b.Add("bufferViews", object{"buffer": 1, "byteLength": 9})}}
	b.At("bufferViews", 0)["extensions"] = object{"EXT_meshopt_compression": object{"buffer": 1, "byteLength": 9}}
	if !sameModel(clean, load(t, b)) {
		t.Error("it differs from the clean model")
	}
	wantWarnings(t, b)
}

func TestWarningsAreBounded(t *testing.T) {
	b := gltftest.New()
	for i := range 500 {
		b.Use(fmt.Sprint("ACME_", i))
	}
	if got := inspect(t, b).Warnings; len(got) != 101 || !strings.Contains(got[100], "left out") {
		t.Errorf("got %d warnings, the last %q", len(got), got[len(got)-1])
	}
}

func TestAnExtensionThatIsAnEmptyArrayIsAbsent(t *testing.T) {
	material := func(b *gltftest.Builder) object { return b.At("materials", 0) }
	for names, owner := range map[string]func(*gltftest.Builder) object{
		"KHR_texture_transform": func(b *gltftest.Builder) object {
			return material(b)["pbrMetallicRoughness"].(object)["baseColorTexture"].(object)
		},
		"KHR_materials_pbrSpecularGlossiness KHR_materials_emissive_strength KHR_materials_sheen KHR_materials_ior": material,
		"KHR_draco_mesh_compression KHR_materials_variants":                                                         primitiveOf,
		"KHR_lights_punctual KHR_materials_variants":                                                                func(b *gltftest.Builder) object { return b.Root },
		"KHR_lights_punctual KHR_node_visibility EXT_mesh_gpu_instancing":                                           func(b *gltftest.Builder) object { return b.At("nodes", 0) },
		"EXT_texture_webp KHR_texture_basisu":                                                                       func(b *gltftest.Builder) object { return b.At("textures", 0) },
		"EXT_meshopt_compression":                                                                                   func(b *gltftest.Builder) object { return b.At("bufferViews", 0) },
	} {
		for name := range strings.FieldsSeq(names) {
			t.Run(name, func(t *testing.T) {
				b := gltftest.Quad()
				clean := load(t, b)
				owner(b)["extensions"] = object{name: []int{}}
				if !sameModel(clean, load(t, b)) {
					t.Error("it differs from the clean model")
				}
			})
		}
	}
}

func TestUnlitMayBeAnEmptyArray(t *testing.T) {
	b := gltftest.Quad()
	b.At("materials", 0)["extensions"] = object{"KHR_materials_unlit": object{}}
	unlit := load(t, b)
	b.At("materials", 0)["extensions"] = object{"KHR_materials_unlit": []int{}}
	if !sameModel(unlit, load(t, b)) {
		t.Error("it differs from the unlit model")
	}
}
