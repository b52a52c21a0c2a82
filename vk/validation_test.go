package vk

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vulkan-go/vulkan"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestValidationFindsHazards(t *testing.T) {
	for _, c := range []struct {
		name            string
		barrier, submit bool // Between the two copies.
	}{
		{"in one submission", false, false},
		{"across submissions", false, true},
		{"none with a barrier", true, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var log strings.Builder
			d := must(Open(Config{Validate: true, Logger: slog.New(slog.NewTextHandler(&log, nil))}))
			from, to := must(d.NewBuffer(BufferConfig{Name: "source", Size: 64})), must(d.NewBuffer(BufferConfig{Name: "victim", Size: 64}))
			pool := must(d.NewCommandPool("culprit", GraphicsQueue))
			var s Stream
			submit := func() {
				must(0, d.Submit(Submission{Commands: must(pool.RecordPrimary(&s))}))
				s.Reset()
			}
			s.CopyBuffer(from, to, Region{Size: 64})
			if c.submit {
				submit()
			}
			if c.barrier {
				s.Barrier(UseCopyTo, UseCopyTo)
			}
			s.CopyBuffer(from, to, Region{Size: 64})
			submit()
			must(0, d.WaitIdle())
			pool.Destroy()
			from.Destroy()
			to.Destroy()
			must(0, d.Close())

			found := d.Findings()
			if c.barrier {
				if len(found) > 0 || log.Len() > 0 {
					t.Errorf("a correct program logged %q", &log)
				}
				return
			}
			const id = "SYNC-HAZARD-WRITE-AFTER-WRITE"
			if len(found) != 1 || found[0].ID != id || !strings.Contains(log.String(), id) {
				t.Fatalf("found %v, and logged %q", found, &log)
			}
			if !c.submit && !slices.Contains(found[0].Objects, "victim") {
				t.Errorf("the finding names %q", found[0].Objects)
			}
		})
	}
}

func TestValidationFindsTwoThreadsOnOnePool(t *testing.T) {
	t.Parallel()
	d := must(Open(Config{Validate: true}))
	pool := must(d.NewCommandPool("shared pool", GraphicsQueue))
	var s Stream
	for range 1000 {
		s.Viewport(0, 0, 1, 1)
	}
	for deadline := time.Now().Add(time.Minute); len(d.Findings()) == 0 && time.Now().Before(deadline); {
		// The buffers are taken here, so that the race is only Vulkan's, which Go's detector cannot see.
		var recordings [16]func()
		for i := range recordings {
			commands := must(pool.next(vulkan.CommandBufferLevelPrimary))
			recordings[i] = func() { must(d.record(commands, 0, &s)) }
		}
		var recorders sync.WaitGroup
		for _, record := range recordings {
			recorders.Go(record)
		}
		recorders.Wait()
		must(0, pool.Reset())
	}
	pool.Destroy()
	must(0, d.Close())
	if found := d.Findings(); len(found) == 0 || !strings.Contains(found[0].ID, "Threading") || !slices.Contains(found[0].Objects, "shared pool") {
		t.Errorf("found %v", found[:min(1, len(found))])
	}
}
