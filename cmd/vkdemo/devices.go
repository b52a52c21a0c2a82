package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/weft/weft/internal/terminal"
	"github.com/weft/weft/render"
)

func newDevicesCommand() *cobra.Command {
	var config render.Config
	command := &cobra.Command{
		Use:   "devices",
		Short: "List the Vulkan devices, and mark the one that weft would pick",
		Args:  arguments(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			devices, err := render.Devices(config)
			table := tabwriter.NewWriter(command.OutOrStdout(), 0, 0, 2, ' ', 0)
			for _, d := range devices {
				mark := " "
				if d.Picked {
					mark = "*"
				}
				// The table keeps the first error of its writer for Flush.
				_, _ = fmt.Fprintf(table, "%s %d\t%s\t%s\tVulkan %s\t%s\t%s\n", mark, d.Index, terminal.OneLine(d.Name), d.Kind, d.Version, terminal.OneLine(d.Driver), d.Unusable)
			}
			return cmp.Or(table.Flush(), err)
		},
	}
	command.Flags().StringVar(&config.Device, "device", "", "mark the device that this `NAME` or index picks")
	return command
}
