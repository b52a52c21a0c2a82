package extract_test

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/weft/weft/scene"
)

// The next tick may be writing those texels, so a mean of them would depend on timing.
func TestAPanoramaThatIsUpdatedLeavesTheSkyItsOwnColours(t *testing.T) {
	picture := scene.NewFloatImage(image.Rect(0, 0, 2, 1))
	picture.SetFloat(0, 0, mgl32.Vec4{1, 0, 0, 1})
	picture.SetFloat(1, 0, mgl32.Vec4{1, 0, 0, 1})
	texture := must(scene.NewTexture(picture, scene.EncodingLinear))
	s, _ := flatScene()
	b := newBench(t, s, nil, 1, false, false)
	own := b.Draw().Environment.Zenith
	s.SetEnvironment(scene.Environment{Sky: scene.Sky{Panorama: scene.Panorama{Texture: texture, Strength: 1}}})
	if got := b.Draw().Environment.Zenith; !got.ApproxEqual(mgl32.Vec3{1, 0, 0}) {
		t.Errorf("a red panorama has the zenith %v", got)
	}
	if err := texture.Update(picture.Bounds(), picture, image.Point{}); err != nil {
		t.Fatal(err)
	}
	if got := b.Draw().Environment.Zenith; got != own {
		t.Errorf("once updated it has the zenith %v, not %v", got, own)
	}
}
