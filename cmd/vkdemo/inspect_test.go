package main

import (
	"testing"

	"github.com/weft/weft/gltf"
)

func TestInspectGivesTheSizeOnTheGPU(t *testing.T) {
	report := &gltf.Report{MeshBytes: 512, TextureBytes: 3 << 19, UnpackedTextureBytes: 6 << 20}
	const want = "On the GPU  1.5 MiB: 512 bytes of meshes, 1.5 MiB of textures\n            6.0 MiB on one without the BC formats\n"
	if got := describeMemory(report); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
