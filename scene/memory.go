package scene

// GPUBytes returns how much of a GPU's memory the mesh takes, or 0 once it is released.
// Levels of detail that a renderer makes for it are not counted.
func (m *Mesh) GPUBytes() int64 {
	if packed := m.cell.Load(); packed != nil {
		return int64(len(packed.Bytes))
	}
	return 0
}

// GPUBytes returns how much memory the texture and its mipmaps take on a GPU that has their format.
// It is 0 once the texture is released, and for a view's target, whose memory is the renderer's.
func (t *Texture) GPUBytes() (bytes int64) {
	if packed := t.cell.Load(); packed != nil {
		for _, level := range packed.Levels {
			bytes += int64(len(level))
		}
	}
	return bytes
}
