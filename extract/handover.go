package extract

import "github.com/weft/weft/internal/workers"

// HandOver has later frames use another group of the same size, as when a scene was first extracted in the background.
func (x *Extractor) HandOver(group *workers.Group) { x.workers = group }
