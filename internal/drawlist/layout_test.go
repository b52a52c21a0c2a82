package drawlist

import (
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/format/spirv"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/shaders"
)

func TestGoLayoutsMatchEveryShader(t *testing.T) {
	blocks := map[int]reflect.Type{0: reflect.TypeFor[Uniforms](), 2: reflect.TypeFor[asset.Factors](), 4: reflect.TypeFor[Light]()} // By binding.
	names, _ := fs.Glob(shaders.Files(), "*.spv")
	found := map[int]bool{}
	names = slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, ".comp.spv") }) // Their set 0 is their own.
	for _, name := range names {
		code, _ := fs.ReadFile(shaders.Files(), name)
		module, err := spirv.Parse(code)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for index, own := range blocks {
			binding := module.Binding(0, index)
			if binding == nil {
				continue
			}
			theirs := binding.Type
			if binding.Kind == spirv.StorageBuffer {
				array := theirs.Members[0].Type
				if array.Element.Kind == spirv.Vector { // extra.glsl reads the materials' buffer as plain rows too.
					continue
				}
				theirs = array.Element
				if array.Stride != int(own.Size()) {
					t.Errorf("%s: %s takes %d bytes, want %d", name, own, own.Size(), array.Stride)
				}
			}
			found[index] = true
			compare(t, name+": "+own.Name(), own, theirs)
		}
	}
	for index, own := range blocks {
		if !found[index] {
			t.Errorf("no shader has %s", own)
		}
	}
}

func compare(t *testing.T, path string, own reflect.Type, theirs *spirv.Type) {
	fits := false
	switch theirs.Kind {
	case spirv.Float:
		fits = own.Kind() == reflect.Float32
	case spirv.Uint:
		fits = own.Kind() == reflect.Uint32
	case spirv.Matrix:
		fits = own.Kind() == reflect.Array && own.Len() == theirs.Length*theirs.Element.Length && own.Elem().Kind() == reflect.Float32
	case spirv.Vector, spirv.Array:
		if fits = own.Kind() == reflect.Array && own.Len() == theirs.Length && (theirs.Kind == spirv.Vector || theirs.Stride == int(own.Elem().Size())); fits {
			compare(t, path+"[]", own.Elem(), theirs.Element)
		}
	case spirv.Struct:
		members := theirs.Members
		for field := range own.Fields() {
			if len(members) == 0 || int(field.Offset) != members[0].Offset {
				if field.Name != "_" {
					t.Errorf("%s.%s, at byte %d, is not in the shader", path, field.Name, field.Offset)
				}
				continue
			}
			if members[0].RowMajor {
				t.Errorf("%s.%s is by rows in the shader", path, field.Name)
			}
			compare(t, path+"."+field.Name, field.Type, members[0].Type)
			members = members[1:]
		}
		fits = len(members) == 0
	}
	if !fits {
		t.Errorf("%s is %s, but %s in the shader", path, own, theirs)
	}
}

// The SPIR-V has no names, so only the GLSL shows two fields of one type that have changed places.
func TestFieldsAreInTheOrderOfTheGLSL(t *testing.T) {
	common, _ := fs.ReadFile(shaders.Files(), "weft/v1/common.glsl")
	light, _ := fs.ReadFile(shaders.Files(), "weft/v1/light.glsl")
	source := regexp.MustCompile(`//.*`).ReplaceAllString(string(common)+string(light), "")
	for name, own := range map[string]any{
		"WeftView": Uniforms{}, "WeftShadow": Shadow{}, "WeftLight": Light{}, "WeftMaterial": asset.Factors{}, "WeftMapping": asset.Mapping{},
	} {
		_, body, _ := strings.Cut(source, name+" {")
		body, _, _ = strings.Cut(body, "}")
		var got, want []string
		for _, match := range regexp.MustCompile(`(\w+)(\[\d+\])?[,;]`).FindAllStringSubmatch(body, -1) {
			if match[1] != "unused" {
				want = append(want, strings.ToLower(match[1]))
			}
		}
		for field := range reflect.TypeOf(own).Fields() {
			if field.Name != "_" {
				got = append(got, strings.ToLower(field.Name))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%T has %v, but %s has %v", own, got, name, want)
		}
	}
}

// Shaders index these as plain vectors, by numbers that users have compiled in.
func TestNumbersOfInterfaceVersion1(t *testing.T) {
	const vector = 16
	var page ObjectPage
	for name, pair := range map[string][2]uintptr{
		"objects in a page":       {state.PageObjects, 4096},
		"size of a page":          {unsafe.Sizeof(page), 16384 * vector},
		"end of the matrices":     {unsafe.Offsetof(page.Objects), 12288 * vector},
		"size of an object":       {unsafe.Sizeof(Object{}), vector},
		"place of the tint":       {unsafe.Offsetof(Object{}.Tint), 4},
		"place of the palette":    {unsafe.Offsetof(Object{}.Palette), 8},
		"place of the weights":    {unsafe.Offsetof(Object{}.Weights), 12},
		"bins":                    {BinsPerAxis, 32},
		"bits of shading classes": {uintptr(asset.Unlit | asset.Masked | asset.Blended), 0x680},
	} {
		if pair[0] != pair[1] {
			t.Errorf("the %s is %d, want %d", name, pair[0], pair[1])
		}
	}
}
