// Package resident keeps a scene's meshes, textures and materials on the GPU. Everything belongs to the goroutine that
// runs the frames; workers only read, while it waits for them.
package resident

import (
	"cmp"
	"image"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/internal/texel"
	"github.com/weft/weft/vk"
)

// Resource is anything that must outlast the frames that use it.
type Resource = interface{ Destroy() }

// Config has no defaults.
type Config struct {
	Anisotropy   float32
	UploadBudget int
	Retire       func(Resource) // Destroys a resource once the frames so far have finished.
}

// Store follows one scene at a time.
type Store struct {
	// By the rows of the scene's tables.
	Assets    drawlist.Assets
	Meshes    []Mesh
	Materials []Material

	Blank *vk.Set   // A material set with no maps.
	White *vk.Image // One texel.
	// NewTargets are the render targets that this frame has made. Their contents and layouts are undefined.
	NewTargets []*vk.Image
	// ShaderDropped is set when a material stops using a user's shader. Its owner clears it.
	ShaderDropped bool

	device     *vk.Device
	layouts    *pipelines.Layouts
	config     Config
	uploads    *upload.Queue
	everything bool // This frame has no budget.

	meshes          mirror[asset.Mesh, *placement]
	blocks          []*Block
	textures        mirror[asset.Texture, *texture]
	texturesChanged bool
	screen          image.Point // That the targets were fitted to.
	materialVersion uint64
	samplers        map[asset.Sampler]*vk.Sampler

	formats map[texel.Format]bool // Those that the device is known to sample.

	flat  *vk.Image  // A normal map that bends nothing.
	owned []Resource // What lasts as long as the store.
}

// New returns an empty store.
func New(device *vk.Device, layouts *pipelines.Layouts, config Config) (*Store, error) {
	s := &Store{
		device: device, layouts: layouts, config: config,
		uploads: upload.New(device, config.UploadBudget), samplers: map[asset.Sampler]*vk.Sampler{}, formats: map[texel.Format]bool{},
	}
	s.meshes = mirror[asset.Mesh, *placement]{
		retire: config.Retire, upload: s.uploadMesh, changed: s.showMesh, busy: s.busy,
		needsUpload: func(m *asset.Mesh) bool { return m.Indices > 0 },
	}
	s.textures = mirror[asset.Texture, *texture]{
		retire: config.Retire, upload: s.uploadTexture, busy: s.busy,
		changed:     func(int, asset.Entry[asset.Texture], *texture) { s.texturesChanged = true },
		needsUpload: func(t *asset.Texture) bool { return !t.IsTarget() },
	}
	if err := s.create(); err != nil {
		s.Destroy()
		return nil, err
	}
	return s, nil
}

func (s *Store) create() (err error) {
	if s.White, err = s.plainTexture("white", 255, 255, 255); err != nil {
		return err
	}
	if s.flat, err = s.plainTexture("flat normals", 128, 128, 255); err != nil {
		return err
	}
	if s.Blank, err = s.newMaterialSet("blank", maps{}); err != nil {
		return err
	}
	s.owned = append(s.owned, s.Blank)
	return nil
}

// Update starts the uploads that a snapshot calls for, stages a budget of them into the frame or with everything
// all of them, and brings Assets, Meshes and Materials up to what the frame can draw.
func (s *Store) Update(frame upload.Frame, screen image.Point, tables asset.Tables, everything bool) (err error) {
	rows := tables.Meshes.Len()
	s.Meshes, s.Assets.Meshes = extend(s.Meshes, rows), extend(s.Assets.Meshes, rows)
	s.everything = everything
	if err := s.textures.request(tables.Textures); err != nil {
		return err
	}
	if err := s.meshes.request(tables.Meshes); err != nil {
		return err
	}
	if everything {
		err = s.uploads.SendAll(frame)
	} else {
		err = s.uploads.Send(frame)
	}
	if err != nil {
		return err
	}
	s.meshes.promote()
	s.textures.promote()
	if err := s.fitTargets(screen); err != nil {
		return err
	}
	err = s.updateMaterials(tables)
	s.texturesChanged = false
	return err
}

func (s *Store) busy() bool {
	return !s.everything && s.uploads.Pending() > 2*cmp.Or(s.config.UploadBudget, upload.DefaultBudget)
}

func (s *Store) showMesh(index int, entry asset.Entry[asset.Mesh], held *placement) {
	s.Assets.Meshes[index], s.Meshes[index] = entry, Mesh{}
	if held != nil {
		s.Meshes[index] = held.Mesh
	}
	s.Assets.Version++
}

// Pending returns the bytes that are queued for upload. More may wait behind them.
func (s *Store) Pending() int { return s.uploads.Pending() }

// Clear retires the scene's assets, so that the store can follow another.
func (s *Store) Clear() {
	s.meshes.clear()
	s.textures.clear()
	for i := range s.Materials {
		_ = s.bind(&s.Materials[i], nil, maps{}) // Binding nothing cannot fail.
	}
	s.Meshes, s.Materials, s.materialVersion = nil, nil, 0
	s.Assets = drawlist.Assets{Version: s.Assets.Version + 1}
}

// Destroy frees everything. No frame may be in flight, and Retire must destroy at once. It is safe on nil.
func (s *Store) Destroy() {
	if s == nil {
		return
	}
	s.Clear()
	s.uploads.Destroy()
	for _, block := range s.blocks {
		block.destroy()
	}
	for _, resource := range s.owned {
		resource.Destroy()
	}
	s.blocks, s.owned = nil, nil
}
