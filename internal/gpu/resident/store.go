// Package resident keeps on the GPU what frames draw with: the meshes, textures and materials of a scene,
// the pictures that passes draw on, and each frame slot's buffers. Everything belongs to the goroutine that runs
// the frames; workers only read, while it waits for them.
package resident

import (
	"cmp"
	"image"

	"github.com/weft/weft/frames"
	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/font"
	"github.com/weft/weft/internal/gpu/pipelines"
	"github.com/weft/weft/internal/gpu/upload"
	"github.com/weft/weft/vk"
)

// Config has no defaults.
type Config struct {
	Anisotropy   float32
	ShadowSize   int
	UploadBudget int
}

// Store follows one scene at a time.
type Store struct {
	// By the rows of the scene's tables.
	Assets    drawlist.Assets
	Meshes    []Mesh
	Materials []Material

	Blank *vk.Set // A material set with no maps.
	Font  *vk.Set // Nil until a frame has had text, and the font has arrived.
	// ShaderDropped is set when a material stops using a user's shader. Its owner clears it.
	ShaderDropped bool

	device     *vk.Device
	ring       *frames.Ring
	layouts    *pipelines.Layouts
	config     Config
	uploads    *upload.Queue
	everything bool // This frame has no budget.

	meshes          shelf[asset.Mesh, *placement]
	blocks          []*Block
	textures        shelf[asset.Texture, *texture]
	texturesChanged bool
	screen          image.Point // That the targets were fitted to.
	materialVersion uint64
	samplers        map[asset.Sampler]*vk.Sampler

	white, flat, font *vk.Image
	fontTicket        *upload.Ticket
	pictures          pictures
	slots             []*Slot
	owned             []frames.Resource // What lasts as long as the store.
}

// New returns an empty store.
func New(device *vk.Device, ring *frames.Ring, layouts *pipelines.Layouts, config Config) (*Store, error) {
	s := &Store{
		device: device, ring: ring, layouts: layouts, config: config,
		uploads: upload.New(device, config.UploadBudget), samplers: map[asset.Sampler]*vk.Sampler{},
	}
	s.meshes = shelf[asset.Mesh, *placement]{
		ring: ring, upload: s.uploadMesh, changed: s.showMesh, busy: s.busy,
		needsUpload: func(m *asset.Mesh) bool { return m.Indices > 0 },
	}
	s.textures = shelf[asset.Texture, *texture]{
		ring: ring, upload: s.uploadTexture, busy: s.busy,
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
	if s.white, _, err = s.builtIn(texel(255, 255, 255)); err != nil {
		return err
	}
	if s.flat, _, err = s.builtIn(texel(128, 128, 255)); err != nil {
		return err
	}
	if s.Blank, err = s.newMaterialSet("blank", maps{}); err != nil {
		return err
	}
	s.owned = append(s.owned, s.Blank)
	for range s.ring.InFlight() {
		slot, err := s.newSlot()
		if err != nil {
			return err
		}
		s.slots = append(s.slots, slot)
	}
	return s.createSamplers()
}

// Update starts the uploads that a snapshot calls for, stages a budget of them into the frame or with everything
// all of them, and brings Assets, Meshes and Materials up to what the frame can draw.
func (s *Store) Update(slot *frames.Slot, tables asset.Tables, everything bool) (err error) {
	if s.font == nil && tables.Textures.Len() > 1 {
		if s.font, s.fontTicket, err = s.builtIn(font.Atlas().Load()); err != nil {
			return err
		}
	}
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
		err = s.uploads.StageAll(slot)
	} else {
		err = s.uploads.Stage(slot)
	}
	if err != nil {
		return err
	}
	s.meshes.promote()
	s.textures.promote()
	if s.Font == nil && s.font != nil && s.fontTicket.Ready() {
		if s.Font, err = s.newMaterialSet("font", maps{images: [asset.Maps]*vk.Image{s.font}, samplers: [asset.Maps]asset.Sampler{{NoAnisotropy: true}}}); err != nil {
			return err
		}
		s.owned = append(s.owned, s.Font)
	}
	if err := s.fitTargets(slot.Size, &slot.Commands); err != nil {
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

// Destroy frees everything. The ring must be closed, or have drawn nothing from the store. It is safe on nil.
func (s *Store) Destroy() {
	if s == nil {
		return
	}
	s.Clear()
	s.uploads.Destroy()
	s.pictures.destroy()
	for _, slot := range s.slots {
		slot.destroy()
	}
	for _, block := range s.blocks {
		block.destroy()
	}
	for _, resource := range s.owned {
		resource.Destroy()
	}
	s.slots, s.blocks, s.owned = nil, nil, nil
}
