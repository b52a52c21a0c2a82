package draws

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	benchmarkName = "draws"
	// formatVersion rises only when a field is removed or changes its meaning.
	formatVersion  = 1
	maxReportBytes = 256 << 20
	// No frame takes under a tenth of a nanosecond or over a day, and ratios within these bounds are finite.
	shortestFrame, longestFrame = 1e-7, 1e8
)

// WriteJSON writes the report in the form that Read takes.
func (r *Report) WriteJSON(w io.Writer) error { return writeJSON(w, r) }

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// ReadFile is Read, with the file's name in its errors.
func ReadFile(path string) (*Report, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It is only read.
	report, err := Read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

// Read reads a report of this or an earlier format version, ignoring fields that it does not know.
func Read(r io.Reader) (*Report, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxReportBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxReportBytes {
		return nil, fmt.Errorf("over %d MiB, which is too large for a benchmark report", maxReportBytes>>20)
	}
	data = bytes.TrimSpace(data)
	const remedy = "write one with `vkdemo bench draws --json FILE`"
	switch {
	case len(data) == 0:
		return nil, errors.New("empty, not a benchmark report: " + remedy)
	case data[0] != '{':
		return nil, errors.New("not a JSON benchmark report: " + remedy)
	}

	// The version comes first, because a newer layout may not decode at all.
	var header struct {
		Benchmark string
		Version   int
	}
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, damaged(data, err)
	}
	switch {
	case header.Benchmark != benchmarkName || header.Version < 1:
		return nil, errors.New("not a report of the draws benchmark: " + remedy)
	case header.Version > formatVersion:
		return nil, fmt.Errorf("format version %d is newer than this vkdemo reads (%d): update weft", header.Version, formatVersion)
	}
	var report Report
	if err := json.Unmarshal(data, &report); err != nil {
		return nil, damaged(data, err)
	}
	if err := report.check(); err != nil {
		return nil, damaged(data, err)
	}
	return &report, nil
}

func damaged(data []byte, err error) error {
	var syntax *json.SyntaxError
	var kind *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax) && int(syntax.Offset) >= len(data):
		return errors.New("damaged report: it is cut short")
	case errors.As(err, &syntax):
		return fmt.Errorf("damaged report: line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	case errors.As(err, &kind):
		return fmt.Errorf("damaged report: %q cannot be a JSON %s", kind.Field, kind.Value)
	}
	return fmt.Errorf("damaged report: %w", err)
}

// check refuses what would make a comparison meaningless.
func (r *Report) check() error {
	if len(r.Results) == 0 || len(r.Results) > maxCases {
		return fmt.Errorf("it has %s, not 1 to %s", count(len(r.Results), "result"), grouped(maxCases))
	}
	seen := map[Case]bool{}
	for i, result := range r.Results {
		if err := result.check(); err != nil {
			return fmt.Errorf("result %d: %w", i+1, err)
		}
		if seen[result.Case] {
			return fmt.Errorf("two results for %s", result.Case)
		}
		seen[result.Case] = true
	}
	return nil
}

func (r Result) check() error {
	switch {
	case r.Scene == "" || r.Mode == "":
		return errors.New("scene or mode is missing")
	case r.Objects < 1 || r.Objects > maxObjects || r.Workers < 1 || r.Workers > maxWorkers || r.StateEvery < 0:
		return errors.New("objects, workers or state_every is missing or out of range")
	case len(r.Repeats) == 0 || len(r.Repeats) > MaxRepeats:
		return fmt.Errorf("it has %s, not 1 to %s", count(len(r.Repeats), "repeat"), grouped(MaxRepeats))
	}
	for _, ms := range append(r.repeatMedians(), r.Frame.Median, r.Frame.Low, r.Frame.High) {
		if ms < shortestFrame || ms > longestFrame {
			return fmt.Errorf("a frame_ms is missing or impossible (%g)", ms)
		}
	}
	return nil
}
