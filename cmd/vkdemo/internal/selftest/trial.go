package selftest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft/job"
	"github.com/weft/weft/render"
)

// maxFindings bounds the report. A mistake is usually repeated for every draw, so each kind is kept once.
const maxFindings = 10

// trial runs one case in each mode and on each number of workers. It has a renderer of its own,
// so that a finding, a leak or a lost device belongs to this case.
type trial struct {
	testCase
	base     render.Config
	device   render.Device
	renderer *render.Renderer // Nil until it is needed, and after it has failed.
	findings int              // Of that renderer's, how many have been reported.

	// The first right frames, which all later ones must equal to the bit.
	reference     []frame
	referenceName string
}

func (t *trial) runAll(ctx context.Context, workers []int) Case {
	result := Case{Name: t.name}
	for _, mode := range modes {
		for _, count := range workers {
			attempt := Attempt{Mode: mode, Workers: count, Outcome: Pass}
			t.run(ctx, &attempt)
			result.Attempts = append(result.Attempts, attempt)
		}
	}
	// What closing finds counts against the last attempt that drew.
	last := len(result.Attempts) - 1
	for last > 0 && result.Attempts[last].Outcome == Skip {
		last--
	}
	t.close(&result.Attempts[last])
	return result
}

func (t *trial) run(ctx context.Context, a *Attempt) {
	var frames []frame
	err := job.Catch(func() (err error) {
		if err := t.prepare(ctx, a); err != nil {
			return err
		}
		frames, err = t.draw(ctx, t.renderer)
		return err
	})
	var lacking unsupportedError
	switch {
	case errors.As(err, &lacking):
		a.Outcome, a.Reasons = Skip, []string{lacking.Error()}
	case err != nil:
		a.fail(err.Error())
		t.close(a)
	default:
		t.judge(a, frames)
		t.collectFindings(a)
	}
}

// unsupportedError is something optional that the device lacks. Any other error is a failure.
type unsupportedError struct{ error }

func (t *trial) prepare(ctx context.Context, a *Attempt) (err error) {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if samples := t.settings().MSAA; !slices.Contains(t.device.SampleCounts, samples) {
		return unsupportedError{fmt.Errorf("the device has no %dx MSAA", samples)}
	}
	if t.renderer == nil {
		if t.renderer, err = t.open(t.base); err != nil {
			return err
		}
	}
	t.renderer.SetWorkers(a.Workers)
	err = t.renderer.SetMode(a.Mode)
	if errors.Is(err, errors.ErrUnsupported) {
		return unsupportedError{err}
	}
	return err
}

// judge stops at the first wrong frame, since later ones usually follow from it.
func (t *trial) judge(a *Attempt, frames []frame) {
	for i, f := range frames {
		if size := f.actual.Rect.Size(); size != f.want.size {
			a.fail(fmt.Sprintf("frame %d: the picture's size is %v, not %v", f.number, size, f.want.size))
			return
		}
		if wrong := f.want.judge(f.actual); wrong != nil {
			a.failPicture(t.name, fmt.Sprintf("frame %d", f.number), wrong)
			return
		}
		if t.reference == nil {
			continue
		}
		if wrong := differ(f.actual, t.reference[i].actual); wrong != nil {
			a.failPicture(t.name, fmt.Sprintf("frame %d differs from that of %s", f.number, t.referenceName), wrong)
			return
		}
	}
	if t.reference == nil {
		t.reference, t.referenceName = frames, a.name()
	}
}

func (t *trial) collectFindings(a *Attempt) {
	findings := t.renderer.Findings()
	kinds := map[string]bool{}
	for _, finding := range findings[t.findings:] {
		if !kinds[finding.ID] && len(a.Findings) < maxFindings {
			kinds[finding.ID] = true
			a.fail("validation found " + finding.ID)
			a.Findings = append(a.Findings, finding.String())
		}
	}
	t.findings = len(findings)
}

func (t *trial) close(a *Attempt) {
	if t.renderer == nil {
		return
	}
	if err := t.renderer.Close(); err != nil {
		a.fail(err.Error())
	}
	t.collectFindings(a)
	t.renderer, t.findings = nil, 0
}
