package extract

import (
	"unsafe"

	"github.com/weft/weft/internal/asset"
	"github.com/weft/weft/internal/drawlist"
	"github.com/weft/weft/internal/geom"
	"github.com/weft/weft/internal/limits"
)

// catalog is the assets as the pages last saw them, and which rows have changed in this frame.
type catalog struct {
	version   uint64
	meshes    []asset.Entry[asset.Mesh]
	materials []asset.Entry[asset.MaterialRow]
	bounds    []geom.Sphere // By mesh.

	meshChanged, materialChanged       []bool
	anyMeshChanged, anyMaterialChanged bool

	// What each frame slot's buffer holds.
	factors [limits.FramesInFlight]struct {
		version uint64
		rows    []*asset.MaterialRow
	}
}

func (c *catalog) update(assets *drawlist.Assets) {
	c.anyMeshChanged, c.anyMaterialChanged = false, false
	// Objects may name a new row that is still empty, and such a row doesn't change the version.
	if c.version == assets.Version && len(c.meshes) == len(assets.Meshes) && len(c.materials) == len(assets.Materials) {
		return
	}
	c.version = assets.Version
	c.meshes, c.meshChanged = resize(c.meshes, len(assets.Meshes)), resize(c.meshChanged, len(assets.Meshes))
	c.bounds = resize(c.bounds, len(assets.Meshes))
	for i, mesh := range assets.Meshes {
		c.meshChanged[i] = mesh != c.meshes[i]
		c.anyMeshChanged = c.anyMeshChanged || c.meshChanged[i]
		if mesh.Value == nil {
			c.bounds[i] = geom.NoSphere
		} else if c.meshChanged[i] {
			c.bounds[i] = mesh.Value.Bounds
		}
		c.meshes[i] = mesh
	}
	c.materials, c.materialChanged = resize(c.materials, len(assets.Materials)), resize(c.materialChanged, len(assets.Materials))
	for i, material := range assets.Materials {
		old := c.materials[i] // New factors or textures of the same class change nothing about the objects.
		c.materialChanged[i] = old.Serial != material.Serial || (old.Value == nil) != (material.Value == nil) ||
			old.Value != nil && old.Value.Class != material.Value.Class
		c.anyMaterialChanged = c.anyMaterialChanged || c.materialChanged[i]
		c.materials[i] = material
	}
}

func (x *Extractor) writeMaterials() error {
	c := &x.catalog
	factors, fresh, err := reserve[asset.Factors](x, drawlist.Materials, len(c.materials))
	held := &c.factors[x.in.Slot]
	if err != nil || !fresh && held.version == c.version {
		return err
	}
	held.version, held.rows = c.version, resize(held.rows, len(c.materials))
	for i, material := range c.materials {
		if material.Value != nil && (fresh || held.rows[i] != material.Value) {
			const size = int(unsafe.Sizeof(factors[0]))
			factors[i] = material.Value.Factors
			x.wrote(drawlist.Materials, drawlist.Range{Offset: i * size, Size: size})
		}
		held.rows[i] = material.Value
	}
	return nil
}
