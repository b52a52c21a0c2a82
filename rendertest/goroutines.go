package rendertest

import (
	"runtime/pprof"
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/internal/workers"
	"github.com/weft/weft/render"
)

// leakPatience is how long a goroutine that has been told to end may take to do so.
const leakPatience = 3 * time.Second

// leakedGoroutines returns the stacks of a closed renderer's goroutines. It knows them by their profiler label, which
// the goroutines that they start inherit, so those of parallel tests are never counted.
func leakedGoroutines(r *render.Renderer) string {
	label, deadline := strconv.Quote(workers.Label(r)), time.Now().Add(leakPatience)
	for pause := time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		var profile, leaked strings.Builder
		_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // A Builder cannot fail.
		_, groups, _ := strings.Cut(profile.String(), "\n")
		for group := range strings.SplitAfterSeq(groups, "\n\n") {
			if strings.Contains(group, label) {
				leaked.WriteString(group)
			}
		}
		if leaked.Len() == 0 || time.Now().After(deadline) {
			return leaked.String()
		}
		time.Sleep(pause)
	}
}
