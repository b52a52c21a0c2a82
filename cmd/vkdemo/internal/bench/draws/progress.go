package draws

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress draws only between runs, so it takes no time from a measurement. Failing to draw
// is no reason to stop one.
type progress struct {
	lines io.Writer
	bar   *progressbar.ProgressBar // nil unless on a terminal
}

func newProgress(w io.Writer, runs int) progress {
	if w == nil {
		return progress{lines: io.Discard}
	}
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return progress{lines: w}
	}
	return progress{bar: progressbar.NewOptions(runs,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetWidth(30),
		progressbar.OptionSetPredictTime(false), // Trials are far shorter than repeats, which misleads it.
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

func (p progress) startRepeat(repeat, repeats, cases int) {
	what := fmt.Sprintf("repeat %d of %d", repeat, repeats)
	if repeat == 0 {
		what = "sizing the runs"
	}
	p.start(what, cases)
}

func (p progress) start(what string, cases int) {
	if p.bar != nil {
		p.bar.Describe(what)
	} else {
		fmt.Fprintf(p.lines, "%s: %s\n", count(cases, "case"), what)
	}
}

func (p progress) finishRun() {
	if p.bar != nil {
		_ = p.bar.Add(1)
	}
}

func (p progress) close() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
