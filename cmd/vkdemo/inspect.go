package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/weft/weft/cmd/vkdemo/internal/demo/viewer"
	"github.com/weft/weft/gltf"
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
			_, err = io.WriteString(command.OutOrStdout(), report.String()+describeMemory(report))
			return err
		},
	}
}

// describeMemory continues a report's columns.
func describeMemory(r *gltf.Report) string {
	text := fmt.Sprintf("On the GPU  %s: %s of meshes, %s of textures\n",
		inUnits(r.MeshBytes+r.TextureBytes), inUnits(r.MeshBytes), inUnits(r.TextureBytes))
	if r.UnpackedTextureBytes != r.TextureBytes {
		text += fmt.Sprintf("%12s%s on one without the BC formats\n", "", inUnits(r.MeshBytes+r.UnpackedTextureBytes))
	}
	return text
}

func inUnits(bytes int64) string {
	switch {
	case bytes >= 1<<20:
		return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
	case bytes >= 1<<10:
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%d bytes", bytes)
}
