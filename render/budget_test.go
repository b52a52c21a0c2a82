package render

import (
	"log/slog"
	"strings"
	"testing"
)

func TestPassingTheBudgetWarnsOnce(t *testing.T) {
	var log strings.Builder
	budget, reads := 100, 0
	w := budgetWatch{logger: slog.New(slog.NewTextHandler(&log, nil)), read: func() (int, int) { reads++; return 90, budget }}
	var s Stats
	frames := func(count int) {
		for range count {
			w.update(&s)
			s.Number++
		}
	}
	frames(10)
	if log.Len() > 0 || reads != 1 || s.VideoMemory != 90 || s.VideoBudget != 100 {
		t.Fatalf("%d reads gave %d of %d, and logged %q", reads, s.VideoMemory, s.VideoBudget, &log)
	}
	budget = 80 // Another program has started.
	frames(5 * budgetFrames)
	if warnings := strings.Count(log.String(), "over its budget"); warnings != 1 || s.VideoBudget != 80 {
		t.Errorf("%d warnings, and a budget of %d", warnings, s.VideoBudget)
	}
}
