package gltf

import (
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/weft/weft/internal/format/gltffile"
	"github.com/weft/weft/scene"
)

// converter is one load. It plans on one goroutine, checking every reference and size and decoding nothing large,
// and then decodes in parallel. So a broken file fails early, and no result depends on timing.
type converter struct {
	ctx      context.Context //nolint:containedctx // a converter lasts for one call
	workers  workers
	progress progress
	warnings warnings
	file     *gltffile.File

	// By their index in the file. Only what a node uses is planned.
	meshes    map[int]*mesh
	materials map[int]*material
	skins     map[int]*scene.Skin
	textures  map[int]textureUse
	images    map[int]*picture
	keys      map[keysUse]*keys
	lights    []light

	// Each is decoded once, however many use it, and they are in order of first use.
	primitives memo[string, *primitive]
	pictures   memo[*gltffile.Picture, *picture]
	geometry   []task // primitives, instances, skins and keys
	channels   []channel

	decoderKiB int64 // spent on working memory

	model *scene.Model
}

func newConverter(ctx context.Context, workers workers, onProgress func(float64)) *converter {
	return &converter{
		ctx: ctx, workers: workers, progress: progress{report: onProgress},
		meshes: map[int]*mesh{}, materials: map[int]*material{}, skins: map[int]*scene.Skin{},
		textures: map[int]textureUse{}, images: map[int]*picture{}, keys: map[keysUse]*keys{},
	}
}

func (c *converter) run(fsys fs.FS, name string, maxBytes int64) (err error) {
	c.progress.set(0)
	if c.file, err = gltffile.Open(c.ctx, fsys, name, maxBytes); err != nil {
		return err
	}
	for _, extension := range c.file.Ignored {
		c.warnings.add("extension %.80s is not supported, and is ignored", extension)
	}
	data, err := c.plan()
	if err != nil {
		return err
	}
	c.progress.total = c.file.Spent()
	if err := decodeAll(c, c.packedViews()); err != nil {
		return err
	}
	if err := decodeAll(c, c.geometry); err != nil {
		return err
	}
	data.Animations = c.animations()
	c.readExtras(&data)
	for _, mesh := range c.meshes {
		mesh.finish()
	}
	// This checks the hierarchy, the skins and the clips, so it goes before the pictures, which take longest.
	if c.model, err = scene.NewModel(data); err != nil {
		return err
	}
	if err := decodeAll(c, c.pictures.values); err != nil {
		return err
	}
	placeholders := map[role]*scene.Texture{}
	for _, index := range slices.Sorted(maps.Keys(c.materials)) {
		material := c.materials[index]
		if err := material.finish(placeholders); err != nil {
			return err
		}
		if dropped := material.surface.DroppedMaps(); dropped > 0 {
			c.warnings.add("material %d has more than %d textures, and %d of its extensions' maps are left out", index, scene.MaxMaterialTextures, dropped)
		}
	}
	c.finishMaterialList()
	c.progress.set(1)
	return nil
}

func (c *converter) plan() (data scene.ModelData, err error) {
	if data.Nodes, err = c.nodes(); err != nil {
		return data, err
	}
	if err = c.planVariants(&data); err != nil {
		return data, err
	}
	if err = c.listMaterials(&data); err != nil {
		return data, err
	}
	if err = c.planAnimations(&data); err != nil {
		return data, err
	}
	for _, source := range c.file.Scenes {
		data.Scenes = append(data.Scenes, scene.ModelScene{Name: source.Name, Roots: source.Nodes})
	}
	mendRoots(&data)
	c.rebase(&data)
	data.Cameras = c.cameras(data.Nodes)
	if c.file.Scene != nil && len(data.Scenes) > 0 {
		data.Scene = *c.file.Scene
	}
	if len(c.meshes) == 0 && len(c.file.Meshes) > 0 {
		c.warnings.add("no node uses a mesh, so there is nothing to draw")
	}
	return data, nil
}

// memo remembers values by key, and in the order in which they were made.
type memo[K comparable, V any] struct {
	byKey  map[K]V
	values []V
}

func (m *memo[K, V]) get(key K, create func() (V, error)) (V, error) {
	if m.byKey == nil {
		m.byKey = map[K]V{}
	}
	known := len(m.byKey)
	value, err := once(m.byKey, key, create)
	if len(m.byKey) > known {
		m.values = append(m.values, value)
	}
	return value, err
}

// once returns the value for a key, creating it if it is new.
func once[K comparable, V any](known map[K]V, key K, create func() (V, error)) (V, error) {
	if value, found := known[key]; found {
		return value, nil
	}
	value, err := create()
	if err == nil {
		known[key] = value
	}
	return value, err
}
