package demo

import (
	"fmt"
	"os"

	"github.com/weft/weft/scene"
)

// ReadPanorama opens the picture of an environment.
func ReadPanorama(path string) (*scene.Texture, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // It was only read.
	texture, err := scene.ReadTexture(file, scene.EncodingSRGB)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return texture, nil
}
