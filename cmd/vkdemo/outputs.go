package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/weft/weft/internal/atomicfile"
)

// checkOutputs refuses, before the work whose results they would hold, files that cannot be written
// or that would replace each other. Any of the names may be empty.
func checkOutputs(outputs ...string) error {
	for i, path := range outputs {
		if path == "" {
			continue
		}
		if err := atomicfile.Check(path); err != nil {
			return err
		}
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return atomicfile.Same(path, other) }) {
			return usage(fmt.Errorf("two outputs are both %q: give each its own name", path))
		}
	}
	return nil
}

// protectInput refuses an output that would replace a file that the command reads. what names that file for the user.
func protectInput(what, input string, outputs ...string) error {
	for _, path := range outputs {
		if atomicfile.Same(path, input) {
			return usage(fmt.Errorf("writing %q would replace %s: choose another name", path, what))
		}
	}
	return nil
}

// checkFiles is checkOutputs for a command that draws a scene, whose inputs it protects too.
func (o *options) checkFiles(ctx context.Context, outputs ...string) error {
	return cmp.Or(
		checkOutputs(outputs...),
		protectInput("the model", o.model.Path, outputs...),
		protectNamedFiles(ctx, o.model.Path, outputs),
		protectInput("the environment", o.environment, outputs...),
	)
}

// textOutput is where results for people go: standard output, unless one of the outputs has taken it.
func textOutput(command *cobra.Command, outputs ...string) io.Writer {
	if slices.ContainsFunc(outputs, atomicfile.IsStdout) {
		return command.ErrOrStderr()
	}
	return command.OutOrStdout()
}
