package viewer

import (
	"strings"
	"testing"

	"github.com/weft/weft/cmd/vkdemo/internal/demo"
	"github.com/weft/weft/internal/testing/gltftest"
)

func TestVariantsByFlagAndByKey(t *testing.T) {
	config := Config{Path: save(t, "a.glb", gltftest.Swatch().GLB()), Variant: "green"}
	s := sit(t, renderer(t), config, demo.Host{Window: new(window)})
	if pixel := s.send().RGBAAt(64, 40); pixel.G < 4*max(pixel.R, pixel.B) {
		t.Errorf("the green variant is %v", pixel)
	}
	s.expect("variant 2 of 3: blue", down('V'), up('V'))
	if pixel := s.send().RGBAAt(64, 40); pixel.B <= max(pixel.R, pixel.G) {
		t.Errorf("the blue variant is %v", pixel)
	}
	s.expect("variant: none of 3", down('V'), up('V'), down('V'), up('V'))

	config.Variant = "mauve"
	if _, err := open(t.Context(), config, s.host); err == nil || !strings.Contains(err.Error(), `no variant "mauve"; it has ["green" "blue" "plain"]`) {
		t.Errorf("got %v", err)
	}
}
