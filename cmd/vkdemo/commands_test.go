package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// surface lists every command, and each of its flags in each spelling.
func surface(command *cobra.Command) []string {
	lines := []string{command.CommandPath()}
	command.InitDefaultVersionFlag()
	command.Flags().VisitAll(func(f *pflag.Flag) {
		lines = append(lines, command.CommandPath()+" --"+f.Name)
		if f.Shorthand != "" {
			lines = append(lines, command.CommandPath()+" -"+f.Shorthand)
		}
	})
	for _, child := range command.Commands() {
		lines = append(lines, surface(child)...)
	}
	return lines
}

func TestNoCommandOrFlagIsRemoved(t *testing.T) {
	root := newRoot()
	root.Version = "any"
	root.InitDefaultCompletionCmd()
	present := surface(root)
	for _, name := range sceneNames {
		if _, err := new(options).choose(name); err == nil {
			present = append(present, "vkdemo "+name)
		}
	}
	recorded := strings.Split(strings.TrimSpace(string(get(t, "../../api", "commands.txt"))), "\n")
	released := strings.Split(strings.TrimSpace(string(get(t, "../../api/release-1", "commands.txt"))), "\n")
	for _, line := range slices.Concat(released, recorded) {
		if !slices.Contains(present, line) {
			t.Errorf("users rely on %q, which is gone", line)
		}
	}
	for _, line := range present {
		if !slices.Contains(recorded, line) {
			t.Errorf("add this line to api/commands.txt: %s", line)
		}
	}
}

func TestEveryFlagIsDocumented(t *testing.T) {
	docs := string(get(t, "../../docs", "command-line.md")) + string(get(t, "../../docs", "benchmarking.md"))
	for _, line := range surface(newRoot()) {
		if _, flag, isFlag := strings.Cut(line, " --"); isFlag && !strings.Contains(docs, "--"+flag) {
			t.Errorf("the docs don't mention %s", line)
		}
	}
}
