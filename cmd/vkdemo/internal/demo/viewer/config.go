package viewer

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/weft/weft/scene"
)

// Config says what to show. One goroutine at a time may use it.
type Config struct {
	Path        string
	Animation   string      // A name, an index or "all". Default: the first in a window, and otherwise the rest pose.
	Time        float64     // Of the animation, at the first tick.
	Variant     string      // A name or an index. Default: the usual materials.
	Camera      string      // A name or an index. Default: one that orbits.
	Eye, Target *mgl64.Vec3 // Of that one, in the file's space.

	model *scene.Model
}

// Load reads the file now, so that a window need not stand empty and unanswered meanwhile.
func (c *Config) Load(ctx context.Context, logger *slog.Logger) error {
	if c.model != nil {
		return nil
	}
	f, err := locate(c.Path)
	if err != nil {
		return err
	}
	if c.model, err = f.loader(logger).Load(ctx, f.system, f.name); err != nil {
		return f.rename(err)
	}
	return nil
}

// mostListed bounds the names in an error, since a file may have thousands.
const mostListed = 50

// find takes one of some names, or its index. For "" it returns none. Its error reads on from the file's name.
func find(kind string, names []string, wanted string) (int, error) {
	if index := slices.Index(names, wanted); index >= 0 || wanted == "" {
		return index, nil
	}
	if index, err := strconv.Atoi(wanted); err == nil && index >= 0 && index < len(names) {
		return index, nil
	}
	if len(names) == 0 {
		return none, fmt.Errorf("has no %s %q, nor any other", kind, wanted)
	}
	return none, fmt.Errorf("has no %s %q; it has %.40q", kind, wanted, names[:min(len(names), mostListed)])
}

// findClip also takes "all", unless an animation has that name.
func findClip(names []string, wanted string) (int, error) {
	if wanted == "all" && len(names) > 0 && !slices.Contains(names, wanted) {
		return all, nil
	}
	return find("animation", names, wanted)
}
