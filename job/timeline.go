package job

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"
)

const defaultMaxSpans = 1 << 18

// Timeline records spans of time on named tracks, and keeps the newest. Any goroutine may use it.
// A nil Timeline records nothing, and its tracks are nil.
type Timeline struct {
	epoch time.Time

	mu     sync.Mutex
	tracks []*Track
	spans  []record // a ring once it has reached its capacity
	oldest int
}

type record struct {
	name            string
	track           int
	frame           int64
	start, duration time.Duration // start counts from the epoch
}

// Track is one row of a Timeline. Any goroutine may use it, but viewers expect its spans to nest or to follow each
// other, so give each goroutine its own. A nil Track records nothing and doesn't read the clock.
type Track struct {
	timeline *Timeline
	name     string
	id       int
}

// Span is a span that has begun. It belongs to the goroutine that holds it.
type Span struct {
	track *Track
	name  string
	frame int64
	start time.Time
}

// NewTimeline sets aside room for maxSpans spans of 48 bytes each. 0 or less means 262,144.
func NewTimeline(maxSpans int) *Timeline {
	if maxSpans <= 0 {
		maxSpans = defaultMaxSpans
	}
	return &Timeline{epoch: time.Now(), spans: make([]record, 0, maxSpans)}
}

// Track returns the track of that name, and adds it below the others if it is new.
func (t *Timeline) Track(name string) *Track {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, track := range t.tracks {
		if track.name == name {
			return track
		}
	}
	track := &Track{timeline: t, name: name, id: len(t.tracks) + 1}
	t.tracks = append(t.tracks, track)
	return track
}

// Add records a span without allocating. A negative frame means that it belongs to none.
func (t *Track) Add(name string, frame int64, start time.Time, d time.Duration) {
	if t != nil {
		t.add(name, frame, start, d)
	}
}

func (t *Track) add(name string, frame int64, start time.Time, d time.Duration) {
	line := t.timeline
	span := record{name: name, track: t.id, frame: frame, start: start.Sub(line.epoch), duration: max(d, 0)}
	line.mu.Lock()
	defer line.mu.Unlock()
	if len(line.spans) < cap(line.spans) {
		line.spans = append(line.spans, span)
		return
	}
	line.spans[line.oldest] = span
	line.oldest = (line.oldest + 1) % len(line.spans)
}

// Begin starts a span now:
//
//	defer track.Begin("physics", frame).End()
func (t *Track) Begin(name string, frame int64) Span {
	if t == nil {
		return Span{}
	}
	return Span{t, name, frame, time.Now()}
}

// End records the span.
func (s Span) End() {
	if s.track != nil {
		s.record()
	}
}

func (s Span) record() { s.track.add(s.name, s.frame, s.start, time.Since(s.start)) }

// WriteTo writes the spans so far as Chrome trace JSON, which Perfetto opens. Recording may go on meanwhile.
// A nil Timeline writes nothing.
func (t *Timeline) WriteTo(w io.Writer) (int64, error) {
	if t == nil {
		return 0, nil
	}
	if w == nil {
		return 0, errors.New("job: the writer is nil")
	}
	t.mu.Lock()
	tracks, spans := slices.Clone(t.tracks), slices.Clone(t.spans)
	t.mu.Unlock()
	// Viewers want a parent before its children, and no time below zero.
	slices.SortFunc(spans, func(a, b record) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(b.duration, a.duration))
	})
	var origin time.Duration
	if len(spans) > 0 {
		origin = min(0, spans[0].start)
	}

	var out bytes.Buffer
	out.WriteString(`{"displayTimeUnit":"ms","traceEvents":[` + "\n")
	out.WriteString(`{"ph":"M","pid":1,"name":"process_name","args":{"name":"weft"}}`)
	// A thread with the ID of its process is shown as the main thread, so thread IDs start at 2.
	for _, track := range tracks {
		const metadata = ",\n" + `{"ph":"M","pid":1,"tid":%d,"name":"%s","args":{"%s":%s}}`
		fmt.Fprintf(&out, metadata, track.id+1, "thread_name", "name", jsonText(track.name))
		fmt.Fprintf(&out, metadata, track.id+1, "thread_sort_index", "sort_index", jsonText(track.id))
	}
	for _, span := range spans {
		fmt.Fprintf(&out, ",\n"+`{"ph":"X","pid":1,"tid":%d,"name":%s,"ts":%.3f,"dur":%.3f`,
			span.track+1, jsonText(span.name), float64(span.start-origin)/1e3, float64(span.duration)/1e3)
		if span.frame >= 0 {
			fmt.Fprintf(&out, `,"args":{"frame":%d}`, span.frame)
		}
		out.WriteByte('}')
	}
	out.WriteString("\n]}\n")
	return out.WriteTo(w)
}

func jsonText[T string | int](value T) []byte {
	text, _ := json.Marshal(value) // no string or int fails
	return text
}
