package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/viewer"
)

func newInspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect FILE",
		Short: "Say what a model holds, and what of it weft ignores",
		Args:  arguments(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			report, err := viewer.Inspect(command.Context(), args[0])
			if err != nil {
				return err
			}
			_, err = io.WriteString(command.OutOrStdout(), report.String())
			return err
		},
	}
}
