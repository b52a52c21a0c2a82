// Package gltftest builds glTF files for tests. It writes plain JSON and checks nothing,
// so a test can make a broken file as easily as a sound one. It panics on its own misuse.
package gltftest

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing/fstest"
)

// Object is a JSON object.
type Object = map[string]any

// Builder is a model in the making, with one buffer. One goroutine may use it.
type Builder struct {
	Root   Object            // The document, without its buffer.
	Buffer []byte            // What View has stored.
	Files  map[string][]byte // What lies beside the model, by path.
}

// New returns a model with one empty scene.
func New() *Builder {
	b := &Builder{Root: Object{"asset": Object{"version": "2.0"}, "scene": 0}, Files: map[string][]byte{}}
	b.Add("scenes", Object{})
	return b
}

// Add appends to one of the document's lists, such as "nodes", and returns the index.
func (b *Builder) Add(list string, object Object) int {
	objects, _ := b.Root[list].([]Object)
	b.Root[list] = append(objects, object)
	return len(objects)
}

// At returns an object that was added, for the test to change.
func (b *Builder) At(list string, index int) Object { return b.Root[list].([]Object)[index] }

// Show adds a node as a root of the first scene.
func (b *Builder) Show(node Object) int {
	index, scene := b.Add("nodes", node), b.At("scenes", 0)
	roots, _ := scene["nodes"].([]int)
	scene["nodes"] = append(roots, index)
	return index
}

// Mesh adds a mesh of the primitives.
func (b *Builder) Mesh(primitives ...Object) int {
	return b.Add("meshes", Object{"primitives": primitives})
}

// Use declares an optional extension.
func (b *Builder) Use(extension string) { b.declare("extensionsUsed", extension) }

// Require declares a required extension.
func (b *Builder) Require(extension string) {
	b.Use(extension)
	b.declare("extensionsRequired", extension)
}

func (b *Builder) declare(list, extension string) {
	if names, _ := b.Root[list].([]string); !slices.Contains(names, extension) {
		b.Root[list] = append(names, extension)
	}
}

// View stores anything that encoding/binary can, and adds a buffer view of it.
func (b *Builder) View(data any) int {
	start := len(b.Buffer)
	b.Buffer = must(binary.Append(b.Buffer, binary.LittleEndian, data))
	view := b.Add("bufferViews", Object{"buffer": 0, "byteOffset": start, "byteLength": len(b.Buffer) - start})
	b.Buffer = pad(b.Buffer, 0)
	return view
}

var (
	componentTypes = map[reflect.Kind]int{
		reflect.Int8: 5120, reflect.Uint8: 5121, reflect.Int16: 5122, reflect.Uint16: 5123, reflect.Uint32: 5125, reflect.Float32: 5126,
	}
	accessorTypes = map[int]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 9: "MAT3", 16: "MAT4"}
)

// Accessor stores a slice of numbers or of arrays, such as []uint16 or []mgl32.Vec3, and adds an accessor of that type.
func (b *Builder) Accessor(slice any) int {
	component, width := reflect.TypeOf(slice).Elem(), 1
	if component.Kind() == reflect.Array {
		component, width = component.Elem(), component.Len()
	}
	return b.Add("accessors", Object{
		"bufferView": b.View(slice), "count": reflect.ValueOf(slice).Len(),
		"componentType": componentTypes[component.Kind()], "type": accessorTypes[width],
	})
}

// Normalized is Accessor, for integers that stand for fractions.
func (b *Builder) Normalized(slice any) int {
	index := b.Accessor(slice)
	b.At("accessors", index)["normalized"] = true
	return index
}

// Sparse makes an accessor sparse. The values are of the accessor's own type.
func (b *Builder) Sparse(accessor int, indices []uint16, values any) {
	b.At("accessors", accessor)["sparse"] = Object{
		"count":   len(indices),
		"indices": Object{"bufferView": b.View(indices), "componentType": componentTypes[reflect.Uint16]},
		"values":  Object{"bufferView": b.View(values)},
	}
}

// Texture embeds an encoded picture, and adds an image and a texture.
func (b *Builder) Texture(encoded []byte) int {
	return b.Add("textures", Object{"source": b.Add("images", Object{"bufferView": b.View(encoded)})})
}

// TextureFile is Texture, for a picture in a file beside the model.
func (b *Builder) TextureFile(path string, encoded []byte) int {
	b.Files[path] = encoded
	return b.Add("textures", Object{"source": b.Add("images", Object{"uri": path})})
}

// Channel adds a channel with its own sampler to an animation. interpolation is LINEAR, STEP or CUBICSPLINE.
func (b *Builder) Channel(animation, node int, path, interpolation string, times []float32, values any) {
	clip := b.At("animations", animation)
	samplers, _ := clip["samplers"].([]Object)
	channels, _ := clip["channels"].([]Object)
	clip["channels"] = append(channels, Object{"sampler": len(samplers), "target": Object{"node": node, "path": path}})
	clip["samplers"] = append(samplers, Object{"input": b.Accessor(times), "output": b.Accessor(values), "interpolation": interpolation})
}

// Pointer is Channel, for a target that KHR_animation_pointer names.
func (b *Builder) Pointer(animation int, pointer, interpolation string, times []float32, values any) {
	b.Channel(animation, 0, "pointer", interpolation, times, values)
	channels := b.At("animations", animation)["channels"].([]Object)
	channels[len(channels)-1]["target"] = Object{"path": "pointer", "extensions": Object{"KHR_animation_pointer": Object{"pointer": pointer}}}
}

// JSON returns the document, with the buffer at a URI, or at none if that is empty.
// Buffers that the test has put in Root are left as they are.
func (b *Builder) JSON(uri string) []byte {
	root := maps.Clone(b.Root)
	if _, own := root["buffers"]; !own && len(b.Buffer) > 0 {
		buffer := Object{"byteLength": len(b.Buffer)}
		if uri != "" {
			buffer["uri"] = uri
		}
		root["buffers"] = []Object{buffer}
	}
	return must(json.Marshal(root))
}

// Embedded returns the document with the buffer in a data URI.
func (b *Builder) Embedded() []byte {
	return b.JSON("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString(b.Buffer))
}

// GLB returns the binary form.
func (b *Builder) GLB() []byte { return PackGLB(b.JSON(""), b.Buffer) }

// PackGLB puts a document and a buffer, which may be empty, into a GLB.
func PackGLB(text, buffer []byte) []byte {
	out := []byte("glTF\x02\x00\x00\x00size")
	chunk := func(kind string, data []byte) {
		out = append(append(binary.LittleEndian.AppendUint32(out, uint32(len(data))), kind...), data...)
	}
	chunk("JSON", pad(bytes.Clone(text), ' '))
	if len(buffer) > 0 {
		chunk("BIN\x00", pad(bytes.Clone(buffer), 0))
	}
	binary.LittleEndian.PutUint32(out[8:], uint32(len(out)))
	return out
}

// FS returns a folder with Files and the model in each form: model.glb, embedded.gltf, and model.gltf with model.bin.
// os.CopyFS puts it on disk.
func (b *Builder) FS() fstest.MapFS {
	folder := fstest.MapFS{
		"model.glb": {Data: b.GLB()}, "embedded.gltf": {Data: b.Embedded()},
		"model.gltf": {Data: b.JSON("model.bin")}, "model.bin": {Data: b.Buffer},
	}
	for path, data := range b.Files {
		folder[path] = &fstest.MapFile{Data: data}
	}
	return folder
}

func pad(data []byte, with byte) []byte {
	return append(data, bytes.Repeat([]byte{with}, -len(data)&3)...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
