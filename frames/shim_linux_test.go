package frames

import (
	"errors"
	"fmt"
	"image"
	"testing"

	"github.com/weft/weft/internal/testing/shim"
	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

func TestFramesOverlapAndNeverIdle(t *testing.T) {
	for count := 1; count <= 3; count++ {
		t.Run(fmt.Sprint(count), func(t *testing.T) {
			t.Parallel()
			if _, ok := shim.Child(); !ok {
				if report := shim.Rerun(t, shim.Options{Discrete: true}); report.PeakFramesInFlight != count || len(report.Live) > 0 {
					t.Errorf("%d frames in flight, and %v left alive", report.PeakFramesInFlight, report.Live)
				}
				return
			}
			p := startOffscreen(t, Config{InFlight: count})
			before := shim.Current(t)
			for range 20 {
				p.must(t, nil)
			}
			after := shim.Current(t)
			if after.IdleWaits != before.IdleWaits || after.Calls["vkQueueSubmit"]-before.Calls["vkQueueSubmit"] != 20 {
				t.Errorf("20 frames took the counts from %+v to %+v", before, after)
			}
		})
	}
}

// lifetime opens a device, draws and captures frames, and closes it. It returns the first failure.
func lifetime(t *testing.T) (err error) {
	device, err := vk.Open(vk.Config{})
	if err != nil {
		return err
	}
	defer func() { vktest.Check(t, device.Close()) }()
	ring, err := New(device, Config{InFlight: 1, Size: image.Pt(8, 8)})
	if err != nil {
		return err
	}
	p, err := newPainter(ring)
	defer p.close()
	var capture *Capture
	for i := 0; i < 2 && err == nil; i++ {
		_, err = p.frame(func(*Slot) { capture = p.Capture() })
	}
	if err == nil {
		_, err = capture.Image()
	}
	if ring.err != nil {
		if _, again := ring.Begin(); !errors.Is(again, err) || !errors.Is(ring.End(), err) || !errors.Is(ring.Wait(1), err) {
			t.Errorf("after %v, Begin gave %v", err, again)
		}
	}
	return err
}

// These run without validation, whose own calls would be failed too. The shim counts the leaks.
func TestEachCallFailsCleanly(t *testing.T) {
	for result, want := range map[shim.Result]error{shim.OutOfHostMemory: vk.ErrOutOfMemory, shim.DeviceLost: vk.ErrDeviceLost} {
		t.Run(want.Error(), func(t *testing.T) {
			t.Parallel()
			if _, ok := shim.Child(); ok {
				// The loader reports some failures of a driver as having none.
				if err := lifetime(t); err != nil && !errors.Is(err, want) && !errors.Is(err, vk.ErrNoDriver) {
					t.Errorf("got %v", err)
				}
				return
			}
			shim.FailEach(t, shim.Options{Drop: shim.DropDraws}, result, func(t *testing.T, report shim.Report) {
				if len(report.Live) > 0 {
					t.Errorf("after a failure of %v, %v are alive", report.Failed, report.Live)
				}
			})
		})
	}
}
