package city

import (
	"cmp"
	"strconv"
	"time"
	"unsafe"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/cmd/vkdemo/internal/demo/overlay"
	"github.com/weft/weft/render"
	"github.com/weft/weft/scene"
)

var keys = []demo.Key{
	{Name: "V", Does: "from the street or the air"},
	{Name: "1 to 6", Does: "switch a saving off or on"},
}

// saving is one of the things that a key switches.
type saving struct {
	name string
	on   func(render.Quality) bool
	flip func(*render.Quality)
}

func exact(name string, bit render.Savings) saving {
	return saving{name, func(q render.Quality) bool { return q.Without&bit == 0 }, func(q *render.Quality) { q.Without ^= bit }}
}

// toggle returns 0 for a setting that is on, and otherwise what switches it on.
func toggle(now, on float32) float32 {
	if now != 0 {
		return 0
	}
	return on
}

var savings = [...]saving{
	exact("depth pass", render.DepthPass),
	exact("kept shadows", render.KeptShadows),
	exact("occlusion, in gpu mode", render.Occlusion),
	{"levels of detail", func(q render.Quality) bool { return q.LOD > 0 }, func(q *render.Quality) { q.LOD = toggle(q.LOD, 1) }},
	{"no tiny objects", func(q render.Quality) bool { return q.Smallest > 0 }, func(q *render.Quality) { q.Smallest = toggle(q.Smallest, Smallest) }},
	{"render scale", func(q render.Quality) bool { return cmp.Or(q.Scale, 1) != 1 }, func(q *render.Quality) {
		if cmp.Or(q.Scale, 1) == 1 {
			q.Scale = render.AutoScale
		} else {
			q.Scale = 1
		}
	}},
}

// Smallest is the render.Quality.Smallest that suits the city.
const Smallest = 1.5

// switches shows the savings and the GPU's time for each pass, and obeys their keys.
type switches struct {
	stats    render.Stats
	caption  []byte
	nextRead float64
}

func (s *switches) update(t *scene.Tick, host *demo.Host) error {
	quality := host.Renderer.Quality()
	for i := range savings {
		if t.Input.Pressed('1' + scene.Key(i)) {
			savings[i].flip(&quality)
			s.nextRead = 0
			if err := host.Renderer.SetQuality(quality); err != nil {
				return err
			}
		}
	}
	if host.Window == nil {
		return nil
	}
	if t.Time >= s.nextRead {
		s.nextRead = t.Time + 0.3 // Numbers that changed in every frame could not be read.
		host.Renderer.ReadStats(&s.stats)
		s.describe(quality)
	}
	overlay.Aside(t, unsafe.String(unsafe.SliceData(s.caption), len(s.caption))) // It keeps nothing, and a copy would be garbage.
	return nil
}

func (s *switches) describe(quality render.Quality) {
	text := s.caption[:0]
	for i, saving := range savings {
		text = append(append(text, byte('1'+i), ' '), saving.name...)
		if !saving.on(quality) {
			text = append(text, ": off"...)
		}
		text = append(text, '\n')
	}
	for _, pass := range s.stats.GPUPasses {
		text = append(append(append(text, '\n'), pass.Name...), ' ')
		text = append(strconv.AppendFloat(text, float64(pass.GPU)/float64(time.Millisecond), 'f', 2, 64), " ms"...)
	}
	s.caption = text
}
