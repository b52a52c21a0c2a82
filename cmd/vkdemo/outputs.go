package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/weft/weft/internal/atomicfile"
)

// checkOutputs refuses, before the work whose results they would hold, files that cannot be written
// or that would replace the input or each other. Any of the names may be empty.
func checkOutputs(input string, outputs ...string) error {
	for i, path := range outputs {
		if path == "" {
			continue
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
		if atomicfile.Same(path, input) {
			return usage(fmt.Errorf("writing %q would replace the model: choose another name", path))
		}
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return atomicfile.Same(path, other) }) {
			return usage(fmt.Errorf("two outputs are both %q: give each its own name", path))
		}
	}
	return nil
}

// textOutput is where results for people go: standard output, unless one of the outputs has taken it.
func textOutput(command *cobra.Command, outputs ...string) io.Writer {
	if slices.ContainsFunc(outputs, atomicfile.IsStdout) {
		return command.ErrOrStderr()
	}
	return command.OutOrStdout()
}
