package pipeline

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/render"
)

func TestTheGameIsAFrameAheadAtMost(t *testing.T) {
	report, err := Measure(t.Context(), Config{
		Render: time.Millisecond, Frames: 10, Repeats: 1, Renderer: render.Config{Size: image.Pt(16, 16), MSAA: 1, RecordOnly: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range report.Rows {
		if row.Ahead > min(row.InFlight, 1) || row.Frame <= 0 || row.Latency <= 0 || row.Render <= 0 {
			t.Errorf("got %+v", row)
		}
	}
	var text strings.Builder
	if err := report.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"serial", "1 in flight", "3 in flight", "Record only"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in:\n%s", want, &text)
		}
	}
}

func TestAheadIsNotFooledByALateOnFrame(t *testing.T) {
	at := func(ms ...int) (times []time.Time) {
		for _, m := range ms {
			times = append(times, time.UnixMilli(int64(m)))
		}
		return times
	}
	// Frames are submitted at 10, 20 and 30 ms.
	frame := render.Stats{Frame: 10 * time.Millisecond}
	r := run{frames: []render.Stats{frame, frame, frame}, heard: at(10, 29, 30)}
	for want, ticks := range [][]time.Time{at(0, 11, 21, 31), at(0, 5, 15, 25), at(0, 5, 15, 19)} {
		r.ticks = ticks
		if r.ahead(false) != want {
			t.Errorf("got %d, want %d", r.ahead(false), want)
		}
	}
}

func TestSettingsOutOfRange(t *testing.T) {
	for _, c := range []Config{{Game: -1}, {Render: time.Hour}, {Frames: -1}, {Repeats: MaxRepeats + 1}} {
		if _, err := Measure(t.Context(), c); err == nil || !strings.Contains(err.Error(), "from") {
			t.Errorf("%+v: got %v, want the range", c, err)
		}
	}
}
