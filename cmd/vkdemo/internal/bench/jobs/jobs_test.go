package jobs

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestRunPrintsBothTables(t *testing.T) {
	for _, workers := range []int{1, 3} {
		var out strings.Builder
		if err := Run(t.Context(), &out, Config{Workers: workers, Frames: 2}); err != nil {
			t.Fatal(err)
		}
		for row, want := range map[string]int{
			"serial": 2, goroutinePerJob: 2, "errgroup": 2, "perfect split": 2, "graph": 1, "pool, with waiting": 1, "pool, Submit": 1,
		} {
			if got := strings.Count(out.String(), "\n"+row); got != want {
				t.Errorf("%d rows of %q, want %d, in:\n%s", got, row, want, &out)
			}
		}
	}
}

func TestRatios(t *testing.T) {
	load := workload{ways: []way{{name: "serial"}, {name: goroutinePerJob}, {name: "graph"}}}
	table := load.table([]time.Duration{4 * time.Millisecond, 5 * time.Millisecond, 2500 * time.Microsecond}, 2)
	if want := "graph 2.500 1.25x 2.00x"; !strings.Contains(strings.Join(strings.Fields(table), " "), want) {
		t.Errorf("no %q in:\n%s", want, table)
	}
}

func TestWorkInTheWrongOrderIsAnError(t *testing.T) {
	part := &unit{seed: 1, steps: 1}
	units := []*unit{{seed: 2, steps: 1, parts: []*unit{part}}}
	load := workload{
		ways: []way{
			{"serial", infallible(func() { serially(units) })},
			{"hasty", infallible(func() { units[0].compute(); part.compute() })},
		},
		checksum: func() uint64 { return checksum(units) },
	}
	if _, err := load.measure(t.Context(), 1); err == nil || !strings.Contains(err.Error(), "hasty") {
		t.Errorf("got %v, want an error that names the way", err)
	}
}

func TestBadConfigAndCancellation(t *testing.T) {
	for _, c := range []Config{{Workers: -1}, {Workers: 1025}, {Frames: -1}, {Frames: maxFrames + 1}} {
		if Run(t.Context(), io.Discard, c) == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Run(ctx, io.Discard, Config{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}
