// Package stream keeps the terrain round a moving point in a scene. Background jobs generate and mesh it.
package stream

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/world/terrain"
	"github.com/weft/weft/job"
	"github.com/weft/weft/scene"
)

// A chunk is kept until it is this many metres out of range, so that pacing to and fro loads nothing twice.
const slack = terrain.Side / 2

// MaxRadius keeps any two chunks from needing the same place in a terrain.Land.
const MaxRadius = (terrain.Span/2-1)*terrain.Side - slack

// Config has no defaults.
type Config struct {
	Seed     terrain.Seed
	Radius   float32 // Metres, up to MaxRadius.
	Material *scene.Material
}

// Streamer belongs to the game goroutine.
type Streamer struct {
	config  Config
	meshers meshers

	land   terrain.Land
	shared *terrain.Land // A copy of land, or nil if that has changed since.
	shown  [terrain.Span * terrain.Span]shown
	loads  []load // Nearest first, as of when each began.
	reach  float32

	// Edits outlive their chunks, so memory grows with what is dug but not with what is seen.
	edits  map[terrain.Key][]terrain.Edit
	stale  []terrain.Key // Edited since their meshing began.
	remesh []load
}

type shown struct {
	key    terrain.Key
	mesh   *scene.Mesh // Nil in an empty place.
	object scene.Object
}

type load struct {
	key    terrain.Key
	future *job.Future[meshed]
}

type meshed struct {
	chunk *terrain.Chunk
	mesh  *scene.Mesh
}

// New returns a streamer with nothing loaded.
func New(config Config) *Streamer {
	config.Radius = min(config.Radius, MaxRadius)
	return &Streamer{config: config, edits: map[terrain.Key][]terrain.Edit{}}
}

// Land returns the terrain as it is now. The result never changes, so any goroutine may keep it.
func (s *Streamer) Land() *terrain.Land {
	if s.shared == nil {
		s.shared = new(s.land)
	}
	return s.shared
}

// Reach returns how far from the last Update's eye the terrain is whole.
func (s *Streamer) Reach() float32 { return s.reach }

// Update releases what is out of range, shows what is ready, and starts on what is nearest.
// It waits until the terrain is whole for due metres round the eye, and without t.Realtime for all of it.
func (s *Streamer) Update(ctx context.Context, t *scene.Tick, eye mgl32.Vec3, due float32) error {
	if !t.Realtime {
		due = s.config.Radius
	}
	s.release(t.Scene, eye)
	if err := s.updateEdits(ctx, t); err != nil {
		return err
	}
	for {
		// A chunk that was made after an edit must not appear before its neighbour shows that edit too.
		for len(s.loads) > 0 && len(s.remesh) == 0 {
			result, done, err := s.loads[0].future.Poll()
			if err != nil {
				return err
			}
			if !done {
				break
			}
			s.loads = slices.Delete(s.loads, 0, 1)
			s.show(t.Scene, result)
		}
		// A short queue keeps the order true to where the eye is now, and bounds what one frame has to upload.
		for len(s.loads) < min(t.Jobs.Workers(), 8) {
			key, distance := s.nearestMissing(eye, true)
			if distance >= s.config.Radius {
				break
			}
			s.start(ctx, t.Jobs, key)
		}
		if _, s.reach = s.nearestMissing(eye, false); s.reach >= min(due, s.config.Radius) || len(s.remesh) > 0 {
			return nil
		}
		if _, err := s.loads[0].future.Wait(ctx); err != nil {
			return err
		}
	}
}

// nearestMissing returns the nearest chunk that is not shown, or the radius as its distance if none in range is.
func (s *Streamer) nearestMissing(eye mgl32.Vec3, skipLoading bool) (nearest terrain.Key, least float32) {
	least = s.config.Radius
	middle, chunks := terrain.CellAt(eye).Key(), int(least)/terrain.Side+1
	for z := middle.Z - chunks; z <= middle.Z+chunks; z++ {
		for x := middle.X - chunks; x <= middle.X+chunks; x++ {
			key := terrain.Key{X: x, Z: z}
			if s.shown[key.Index()].mesh != nil {
				continue
			}
			if distance := key.Distance(eye); distance < least && (!skipLoading || s.loading(key) < 0) {
				nearest, least = key, distance
			}
		}
	}
	return nearest, least
}

func (s *Streamer) loading(key terrain.Key) int {
	return slices.IndexFunc(s.loads, func(l load) bool { return l.key == key })
}

func (s *Streamer) start(ctx context.Context, pool *job.Pool, key terrain.Key) {
	edits := s.edits[key] // Set only ever appends, so the job's part stays as it is.
	s.loads = append(s.loads, load{key, job.Go(ctx, pool, func(ctx context.Context) (meshed, error) {
		chunk, err := s.config.Seed.Generate(ctx, key, edits)
		if err != nil {
			return meshed{}, err
		}
		return s.meshers.mesh(ctx, chunk)
	})})
}

func (s *Streamer) show(sc *scene.Scene, m meshed) {
	key := m.chunk.Key
	object := sc.Add(scene.Spec{Mesh: m.mesh, Material: s.config.Material, Pose: scene.Pose{Position: key.Origin().Corner()}})
	s.shown[key.Index()], s.shared = shown{key, m.mesh, object}, nil
	s.land.Put(m.chunk)
}

func (s *Streamer) release(sc *scene.Scene, eye mgl32.Vec3) {
	gone := func(key terrain.Key) bool { return key.Distance(eye) > s.config.Radius+slack }
	cancel := func(l load) bool {
		if gone(l.key) {
			l.future.Cancel()
		}
		return gone(l.key)
	}
	s.loads, s.remesh = slices.DeleteFunc(s.loads, cancel), slices.DeleteFunc(s.remesh, cancel)
	s.stale = slices.DeleteFunc(s.stale, gone)
	for i := range s.shown {
		if c := &s.shown[i]; c.mesh != nil && gone(c.key) {
			sc.Despawn(c.object)
			c.mesh.Release()
			s.land.Remove(c.key)
			*c, s.shared = shown{}, nil
		}
	}
}
