package job_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/weft/weft/job"
)

// readTrace gives the tracks in the order written, and each span as "track/name start duration args".
func readTrace(t *testing.T, timeline *job.Timeline) (tracks, spans []string) {
	t.Helper()
	var out bytes.Buffer
	if n, err := timeline.WriteTo(&out); err != nil || n != int64(out.Len()) {
		t.Fatalf("wrote %d of %d bytes: %v", n, out.Len(), err)
	}
	var trace struct {
		TraceEvents []struct {
			Ph, Name string
			Tid      int
			Ts, Dur  float64
			Args     map[string]any
		}
	}
	if err := json.Unmarshal(out.Bytes(), &trace); err != nil {
		t.Fatalf("%v in:\n%s", err, &out)
	}
	names := map[int]string{}
	for _, event := range trace.TraceEvents {
		if event.Ph == "X" {
			spans = append(spans, fmt.Sprint(names[event.Tid], "/", event.Name, " ", event.Ts, event.Dur, event.Args))
		} else if event.Name == "thread_name" {
			names[event.Tid] = event.Args["name"].(string)
			tracks = append(tracks, names[event.Tid])
		}
	}
	return tracks, spans
}

func TestTimelineKeepsTheNewestSpans(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const awkward = "a\"\\\n</script>"
		timeline := job.NewTimeline(3)
		game, other := timeline.Track("game"), timeline.Track(awkward)
		for range 4 {
			game.Add("old", 0, time.Now(), 0)
		}
		outer, inner := timeline.Track("game").Begin("tick", 7), game.Begin("physics", 7)
		time.Sleep(1500 * time.Nanosecond)
		inner.End()
		time.Sleep(time.Microsecond)
		outer.End()
		other.Add(awkward, -1, time.Now().Add(-3500*time.Nanosecond), time.Millisecond) // before the timeline began

		tracks, spans := readTrace(t, timeline)
		want := []string{awkward + "/" + awkward + " 0 1000 map[]", "game/tick 1 2.5 map[frame:7]", "game/physics 1 1.5 map[frame:7]"}
		if !slices.Equal(tracks, []string{"game", awkward}) || !slices.Equal(spans, want) {
			t.Errorf("tracks %q, spans %q", tracks, spans)
		}
	})
}

func TestTimelineFromManyGoroutines(t *testing.T) {
	timeline := job.NewTimeline(1000)
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			for frame := range int64(200) {
				timeline.Track(fmt.Sprint(i%4)).Begin("work", frame).End()
			}
		})
	}
	readTrace(t, timeline)
	writers.Wait()
	if tracks, spans := readTrace(t, timeline); len(tracks) != 4 || len(spans) != 1000 {
		t.Errorf("%d tracks and %d spans, want 4 and 1000", len(tracks), len(spans))
	}
}

func TestSpansDoNotAllocate(t *testing.T) {
	for _, timeline := range []*job.Timeline{nil, job.NewTimeline(50)} {
		track := timeline.Track("main")
		wantNoAllocation(t, func() {
			defer track.Begin("frame", 1).End()
			track.Add("gpu", 0, time.Now(), time.Millisecond)
		})
	}
}
