package scene

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestEachLimitIsRefusedByName(t *testing.T) {
	for want, overdo := range map[string]func(*Scene, int){
		"4096 render targets": func(s *Scene, more int) {
			for range MaxTargets + more {
				target, _ := NewTarget(TargetSize{})
				s.SetViews(View{Target: target})
			}
		},
		"4194304 lines": func(s *Scene, more int) {
			for range MaxLines + more {
				s.DrawLine(mgl32.Vec3{}, mgl32.Vec3{}, Pen{})
			}
		},
		"4194304 letters": func(s *Scene, more int) { s.DrawText(strings.Repeat("a", MaxQuads+more), 0, 0, 1, mgl32.Vec4{}) },
	} {
		full, over := New(), New()
		overdo(full, 0)
		overdo(over, 9)
		if full.Err() != nil || over.Err() == nil || !strings.Contains(over.Err().Error(), want) {
			t.Errorf("at the limit of %s: %v; past it: %v", want, full.Err(), over.Err())
		}
	}
	if _, err := NewMesh(Geometry{Targets: make([]MorphTarget, MaxMorphTargets+1)}); err == nil || !strings.Contains(err.Error(), "limit is 65536") {
		t.Errorf("too many morph targets gave %v", err)
	}
}
