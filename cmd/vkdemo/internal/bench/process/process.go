// Package process runs the draw-call benchmark's cases in another vkdemo binary. It uses only
// flags that every release has.
package process

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/weft/weft/cmd/vkdemo/internal/bench/draws"
)

// Build returns the binary at path as one side of a comparison. Each run is a process of its own,
// so that no memory layout is shared by all of one side's runs. flags are added to each.
func Build(path string, flags []string) (draws.Build, error) {
	program, err := filepath.Abs(path) // A bare name means this folder's file, as it does for a report.
	if err != nil {
		return nil, err
	}
	if program, err = exec.LookPath(program); err != nil {
		return nil, fmt.Errorf("cannot run %q: %w: name a vkdemo binary, or use bench compare for reports", path, errors.Unwrap(err))
	}
	return func(ctx context.Context, c draws.Case, warmup, frames int) (*draws.Report, error) {
		report, err := measure(ctx, program, append(arguments(c, warmup, frames), flags...))
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if len(report.Results) != 1 || report.Results[0].Case != c {
			return nil, fmt.Errorf("%s reported other cases than it was asked for", path)
		}
		return report, nil
	}, nil
}

func arguments(c draws.Case, warmup, frames int) []string {
	return []string{
		"bench", "draws", "--scenes", c.Scene, "--modes", c.Mode,
		"--objects", strconv.Itoa(c.Objects), "--workers", strconv.Itoa(c.Workers), "--state-every", strconv.Itoa(c.StateEvery),
		"--repeats", "1", "--warmup", strconv.Itoa(warmup), "--frames", strconv.Itoa(frames),
	}
}

// measure takes the report from a file, because drivers and layers may write to standard output.
func measure(ctx context.Context, program string, arguments []string) (_ *draws.Report, err error) {
	folder, err := os.MkdirTemp("", "weft-versus-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	file := filepath.Join(folder, "report.json")
	if _, err := exec.CommandContext(ctx, program, append(arguments, "--json", file)...).Output(); err != nil {
		return nil, explain(err)
	}
	report, err := draws.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("it wrote no report: name a vkdemo binary")
	}
	return report, err
}

// declined is a vkdemo's own account of a case that it cannot run.
type declined string

func (d declined) Error() string { return string(d) }
func (declined) Unwrap() error   { return errors.ErrUnsupported }

// explain tells a scene or mode that the binary or the device lacks from any other failure.
func explain(err error) error {
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		return err
	}
	complaint := lastComplaint(string(exit.Stderr))
	for _, start := range []string{"unknown scene", "unknown mode", "nothing could be measured"} {
		if strings.HasPrefix(complaint, start) {
			return declined(complaint)
		}
	}
	if complaint == "" {
		return err
	}
	return fmt.Errorf("%s (%w)", complaint, err)
}

// lastComplaint returns vkdemo's error message, or how a crash began, from among its progress and the driver's chatter.
func lastComplaint(stderr string) (complaint string) {
	for line := range strings.Lines(stderr) {
		for _, start := range []string{"vkdemo: ", "panic: ", "fatal error: ", "SIG"} {
			if strings.HasPrefix(line, start) {
				complaint = strings.TrimPrefix(strings.TrimSpace(line), "vkdemo: ")
			}
		}
	}
	return complaint
}
