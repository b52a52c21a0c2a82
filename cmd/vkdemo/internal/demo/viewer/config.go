package viewer

import (
	"context"
	"log/slog"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/weft/weft/scene"
)

// Config says what to show.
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
