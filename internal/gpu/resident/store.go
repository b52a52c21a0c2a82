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

// Config needs Retire. An UploadBudget of 0 is upload.DefaultBudget.
type Config struct {
	Anisotropy   float32
	UploadBudget int
	Retire       func(Resource) // Destroys a resource once the frames so far have finished.
}

// Store follows one scene at a time.
type Store struct {
	Assets drawlist.Assets
	// By the rows of its tables.
	Meshes      []Mesh
	TextureSets []TextureSet

	Blank *vk.Set   // A material set with no maps.
	White *vk.Image // One texel.
	// NewTargets are the render targets that this frame has made. Their contents and layouts are undefined.
	NewTargets []*vk.Image
	// Refused says which assets could not be put on the device, and why. Its owner clears it.
	Refused []error
	// ShaderDropped is set when a material stops using a user's shader. Its owner clears it.
	ShaderDropped bool

	device     *vk.Device
	layouts    *pipelines.Layouts
	config     Config
	uploads    *upload.Queue
	everything bool // This frame has no budget.

	meshes                      mirror[asset.Mesh, *placement]
	updated                     waitingRows // Meshes whose copies may lack some updates.
	behind                      []*placement
	scatters                    []upload.Scatter
	blocksMade                  uint64
	blocks                      []*Block
	textures                    mirror[asset.Texture, *texture]
	changedTextures             []int // Rows, in this frame.
	patched                     []int // Rows, in this frame.
	patchVersion                uint64
	targets                     []int       // Rows.
	screen                      image.Point // That the targets were fitted to.
	materialVersion, setVersion uint64
	waiting                     waitingRows // Materials, for their textures.
	setsWith                    [][]int     // By texture, the texture sets that name its row.
	samplers                    map[asset.Sampler]*vk.Sampler

	formats map[texel.Format]texel.Format // What the device gets for each.

	flat  *vk.Image  // A normal map that bends nothing.
	owned []Resource // What lasts as long as the store.
}

// New returns an empty store.
func New(device *vk.Device, layouts *pipelines.Layouts, config Config) (*Store, error) {
	s := &Store{
		device: device, layouts: layouts, config: config,
		uploads: upload.New(device, config.UploadBudget), samplers: map[asset.Sampler]*vk.Sampler{}, formats: map[texel.Format]texel.Format{},
	}
	s.meshes = mirror[asset.Mesh, *placement]{
		retire: config.Retire, upload: s.uploadMesh, refuse: s.refuseMesh, changed: s.showMesh, busy: s.busy,
		continues: (*asset.Mesh).Continues, advance: (*placement).advance,
		needsUpload: func(m *asset.Mesh) bool { return m.Indices > 0 },
	}
	s.textures = mirror[asset.Texture, *texture]{
		retire: config.Retire, upload: s.uploadTexture, refuse: s.refuseTexture, busy: s.busy,
		changed: s.showTexture, continues: (*asset.Texture).Continues,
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
// all of them, and brings Assets, Meshes and TextureSets up to what the frame can draw.
func (s *Store) Update(frame upload.Frame, screen image.Point, tables asset.Tables, everything bool) (err error) {
	s.Assets.Grow(tables)
	s.Meshes = extend(s.Meshes, tables.Meshes.Len())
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
	if err := s.patchTextures(frame, tables); err != nil {
		return err
	}
	if err := s.fitTargets(screen); err != nil {
		return err
	}
	s.updateMaterials(tables)
	if err := s.updateTextureSets(); err != nil {
		return err
	}
	s.reportPatches()
	return nil
}

func (s *Store) busy() bool {
	return !s.everything && s.uploads.Pending() > 2*cmp.Or(s.config.UploadBudget, upload.DefaultBudget)
}

func (s *Store) showMesh(index int, entry asset.Entry[asset.Mesh], held *placement) {
	*s.Assets.Meshes.Edit(uint32(index)), s.Meshes[index] = entry, Mesh{}
	if held != nil {
		s.Meshes[index] = held.Mesh
	}
	if entry.Value != nil && entry.Value.Revision != nil {
		s.updated.add(index)
	}
}

// RereadMeshes says that the meshes of the next Update are another table, with the same rows.
func (s *Store) RereadMeshes() { s.meshes.version = 0 }

// Pending returns the bytes that are queued for upload. More may wait behind them.
func (s *Store) Pending() int { return s.uploads.Pending() }

// Clear retires the scene's assets, so that the store can follow another.
func (s *Store) Clear() {
	s.meshes.clear()
	s.textures.clear()
	for _, textures := range s.TextureSets {
		s.config.Retire(textures.Set)
		s.ShaderDropped = s.ShaderDropped || textures.Shader != nil
	}
	s.Assets, s.Meshes, s.TextureSets = drawlist.Assets{}, nil, nil
	s.updated = waitingRows{}
	s.materialVersion, s.setVersion, s.patchVersion = 0, 0, 0
	s.changedTextures, s.setsWith, s.waiting = nil, nil, waitingRows{}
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
