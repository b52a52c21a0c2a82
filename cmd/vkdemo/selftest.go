package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/selftest"
	"github.com/weft/weft/internal/atomicfile"
	"github.com/weft/weft/internal/terminal"
)

const selftestReport = "weft-selftest.zip"

func newSelftestCommand() *cobra.Command {
	var config selftest.Config
	var output string
	command := &cobra.Command{
		Use:   "selftest",
		Short: "Check that weft draws correctly on this device, and save a report",
		Long: "Check that weft draws correctly on this device, and save a report to attach to a bug.\n\n" +
			"It draws small scenes whose right pixels are known, in every mode and on one and all workers,\n" +
			"under validation if the layer is installed. It needs no display, and exits with status 1 on a failure.",
		Args: arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			if err := checkOutputs(output); err != nil {
				return err
			}
			config.Version, config.Output = currentVersion(), textOutput(command, output)
			report, err := selftest.Run(command.Context(), config)
			if err != nil {
				return err
			}
			path, err := saveSelftest(report, output)
			if err == nil {
				fmt.Fprintln(config.Output, "Report:", terminal.OneLine(path))
			}
			return errors.Join(report.Err(), err)
		},
	}
	command.Flags().StringVar(&config.Device, "device", "", "part of a device's `NAME`, or its index in vkdemo devices")
	command.Flags().StringVarP(&output, "output", "o", "", "the zip `FILE` to write (default "+selftestReport+")")
	return command
}

// saveSelftest returns where the report went. With no path given, a read-only current folder doesn't fail the test.
func saveSelftest(report *selftest.Report, path string) (string, error) {
	if path == "" {
		path = selftestReport
		if atomicfile.Check(path) != nil {
			folder, err := os.MkdirTemp("", "weft")
			if err != nil {
				return "", fmt.Errorf("%w: name a place for the report with -o", err)
			}
			path = filepath.Join(folder, selftestReport)
		}
	}
	return path, atomicfile.Write(path, report.WriteZip)
}
