package stream

import (
	"context"
	"sync"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/scene"
)

// meshers lends buffers to jobs. A sync.Pool would drop them at each collection, and so bring on the next.
type meshers struct {
	mutex sync.Mutex
	idle  []*terrain.Mesher
}

func (m *meshers) mesh(ctx context.Context, chunk *terrain.Chunk) (meshed, error) {
	mesher := m.borrow()
	defer m.giveBack(mesher)
	geometry, err := mesher.Mesh(ctx, chunk)
	if err != nil {
		return meshed{}, err
	}
	mesh, err := scene.NewMesh(geometry)
	return meshed{chunk, mesh}, err
}

func (m *meshers) borrow() *terrain.Mesher {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	last := len(m.idle) - 1
	if last < 0 {
		return new(terrain.Mesher)
	}
	mesher := m.idle[last]
	m.idle = m.idle[:last]
	return mesher
}

func (m *meshers) giveBack(mesher *terrain.Mesher) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.idle = append(m.idle, mesher)
}
