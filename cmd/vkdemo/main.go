// Command vkdemo views glTF files and weft's demo scenes, renders them to pictures, and measures weft.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	_ "github.com/weft/weft/internal/mainthread" // Frames are submitted from the first thread, with no window too.
	"github.com/weft/weft/internal/terminal"
)

// The exit statuses.
const (
	statusFailure  = 1
	statusUsage    = 2
	statusFindings = 3
)

// version is set by the linker.
var version string

// statusError is an error with an exit status other than statusFailure.
type statusError struct {
	status int
	error
}

func (e statusError) Unwrap() error { return e.error }

func usage(err error) error {
	if err == nil {
		return nil
	}
	return statusError{statusUsage, err}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // A second Ctrl-C ends the process at once.
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	refuseUnknownTopics(root) // Completions go to the output that is set by then.
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if ctx.Err() != nil && errors.Is(err, context.Cause(ctx)) {
		err = errors.New("interrupted")
	}
	failure := statusError{status: statusFailure}
	errors.As(err, &failure)
	if failure.status == statusUsage {
		err = fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	}
	_, _ = fmt.Fprintln(stderr, "vkdemo:", terminal.OneLine(err.Error()))
	return failure.status
}

func newRoot() *cobra.Command {
	root := newViewCommand()
	root.Version, root.SilenceErrors, root.SilenceUsage = currentVersion(), true, true
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usage(err) })
	root.AddCommand(newRenderCommand(), newBenchCommand(), newInspectCommand(), newDevicesCommand(), newSelftestCommand())
	return root
}

// refuseUnknownTopics mends cobra's own two commands, which answer an unknown word with help and success.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Args = arguments(func(_ *cobra.Command, words []string) error {
				if _, rest, err := root.Find(words); err != nil || len(rest) > 0 {
					return fmt.Errorf("there is no help for %q", strings.Join(words, " "))
				}
				return nil
			})
		case "completion":
			command.Args = arguments(cobra.NoArgs)
			command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
			for _, shell := range command.Commands() {
				shell.Args = arguments(cobra.NoArgs)
			}
		}
	}
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return version
}

// arguments makes a wrong number of arguments a usage error.
func arguments(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error { return usage(check(command, args)) }
}
