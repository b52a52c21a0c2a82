package gltf

import (
	"fmt"
	"image"
	"strings"

	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/scene"
)

// Report says what a model holds, as weft loads it: what no node uses is not counted.
// Its names are the file's own text, which String makes safe to print. Any goroutine may read it.
type Report struct {
	Name                 string // As given to Inspect.
	Binary               bool   // It is a GLB.
	Generator, Copyright string

	Nodes, Materials, Cameras, Lights int
	// Meshes are the different pieces of geometry, and Objects how often nodes and their instances show one.
	Meshes, Objects int
	// These count each mesh once.
	Vertices, Triangles, Lines, Points, MorphTargets int
	Skins, Joints                                    int

	// MeshBytes and TextureBytes are what the model takes on a GPU that has the BC formats.
	// UnpackedTextureBytes is what its textures take on one that doesn't.
	MeshBytes, TextureBytes, UnpackedTextureBytes int64

	Scenes     []string // Their names.
	Scene      int      // The one that Spawn shows.
	Variants   []string // The names of its sets of materials.
	Animations []AnimationReport
	Images     []ImageReport

	// Extensions are those that weft reads, and Ignored the others. Both are sorted.
	Extensions, Ignored []string
	// Warnings are what Load logs: everything that it leaves out or replaces.
	Warnings []string
}

// AnimationReport describes a clip. It is a plain value.
type AnimationReport struct {
	Name     string // By which the model knows it.
	Seconds  float64
	Channels int
}

// ImageReport describes a decoded picture. It is a plain value.
type ImageReport struct {
	Name          string // Its path, or its index if it is embedded.
	Format        string // PNG, JPEG, WebP, or KTX2 and what that holds, such as "KTX2 ETC1S".
	Width, Height int
	// GPUFormat, such as RGBA8 or BC7, and GPUBytes are for a GPU that has the BC formats.
	// A picture that is used both as colour and as data is there twice.
	GPUFormat string
	GPUBytes  int64
	Levels    int // The picture itself, and its mipmaps.
}

func (c *converter) report(name string) *Report {
	data := c.model.Data()
	r := &Report{
		Name: name, Binary: c.file.Binary, Generator: c.file.Asset.Generator, Copyright: c.file.Asset.Copyright,
		Nodes: len(data.Nodes), Materials: len(c.materials), Meshes: len(c.primitives.values), Skins: len(c.skins), Scene: data.Scene,
		Extensions: c.file.Supported, Ignored: c.file.Ignored, Warnings: c.warnings.kept, Variants: c.model.Variants(),
	}
	for i := range data.Nodes {
		node := &data.Nodes[i]
		r.Objects += len(node.Parts) * max(1, len(node.Instances))
		if node.Camera != nil {
			r.Cameras++
		}
		if node.Light != nil {
			r.Lights++
		}
	}
	for _, p := range c.primitives.values {
		vertices, indices := p.mesh.Count()
		r.Vertices += vertices
		r.MeshBytes += p.mesh.GPUBytes()
		r.MorphTargets += len(p.targets)
		switch topologyOf(p.mode) {
		case scene.Triangles:
			r.Triangles += indices / 3
		case scene.Lines:
			r.Lines += indices / 2
		case scene.Points:
			r.Points += indices
		}
	}
	for _, skin := range c.skins {
		r.Joints += len(skin.Joints)
	}
	for _, s := range data.Scenes {
		r.Scenes = append(r.Scenes, s.Name)
	}
	for _, a := range data.Animations {
		r.Animations = append(r.Animations, AnimationReport{a.Name, a.Duration(), len(a.Channels)})
	}
	for _, p := range c.pictures.values {
		r.addImage(p)
	}
	return r
}

func (r *Report) addImage(p *picture) {
	format, levels := p.layout()
	entry := ImageReport{
		Name: strings.Trim(p.Name, `"`), Format: p.Format, Width: p.Width, Height: p.Height, GPUFormat: format.Name, Levels: levels,
	}
	if format.BlockSide > 1 {
		format = format.Fallback.Layout()
	}
	for _, texture := range p.textures {
		if texture != nil {
			entry.GPUBytes += texture.GPUBytes()
			r.UnpackedTextureBytes += format.ChainBytes(image.Pt(p.Width, p.Height), levels)
		}
	}
	r.TextureBytes += entry.GPUBytes
	r.Images = append(r.Images, entry)
}

// String returns lines for a terminal, each ending in a newline. Text from the file is escaped and kept short,
// and what the model has none of is left out.
func (r *Report) String() string {
	var out strings.Builder
	section := func(label string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(&out, "%-12s%s\n", label, terminal.Printable(fmt.Sprintf("%.300s", line)))
				label = ""
			}
		}
	}
	form := "text"
	if r.Binary {
		form = "binary"
	}
	section("Model", fmt.Sprintf("%s (glTF 2.0, %s)", r.Name, form))
	section("Generator", r.Generator)
	section("Copyright", r.Copyright)
	section("Contents", list(count(r.Nodes, "node", "nodes"), count(r.Objects, "object", "objects"),
		count(r.Materials, "material", "materials"), count(r.Cameras, "camera", "cameras"), count(r.Lights, "light", "lights")))
	section("Geometry", list(count(r.Meshes, "mesh", "meshes"), count(r.Vertices, "vertex", "vertices"),
		count(r.Triangles, "triangle", "triangles"), count(r.Lines, "line", "lines"), count(r.Points, "point", "points")))
	section("Rigging", list(count(r.Skins, "skin", "skins"), count(r.Joints, "joint", "joints"),
		count(r.MorphTargets, "morph target", "morph targets")))
	section("Scenes", describeEach(r.Scenes, func(i int, name string) string {
		if i == r.Scene {
			return fmt.Sprintf("%d %.80q (default)", i, name)
		}
		return fmt.Sprintf("%d %.80q", i, name)
	})...)
	section("Variants", describeEach(r.Variants, func(i int, name string) string { return fmt.Sprintf("%d %.80q", i, name) })...)
	section("Animations", describeEach(r.Animations, func(i int, a AnimationReport) string {
		return list(fmt.Sprintf("%d %.80q: %.2f s", i, a.Name, a.Seconds), count(a.Channels, "channel", "channels"))
	})...)
	section("Images", describeEach(r.Images, func(_ int, entry ImageReport) string {
		line := fmt.Sprintf("%s: %s, %dx%d", entry.Name, entry.Format, entry.Width, entry.Height)
		if strings.HasPrefix(entry.Format, "KTX2") { // The others always become RGBA8, with every mipmap.
			line = list(line, count(entry.Levels, "level", "levels"), "kept as "+entry.GPUFormat)
		}
		return line
	})...)
	section("Extensions", r.Extensions...)
	section("Ignored", r.Ignored...)
	section("Warnings", r.Warnings...)
	return out.String()
}

func describeEach[T any](items []T, describe func(int, T) string) (lines []string) {
	for i, item := range items {
		lines = append(lines, describe(i, item))
	}
	return lines
}

// count returns nothing for none.
func count(n int, one, many string) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func list(items ...string) string {
	var kept []string
	for _, item := range items {
		if item != "" {
			kept = append(kept, item)
		}
	}
	return strings.Join(kept, ", ")
}
