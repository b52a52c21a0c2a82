package job_test

import (
	"testing"
	"testing/synctest"

	"github.com/weft/weft/job"
)

func TestNotifyWakesATargetThatSleeps(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, bell, served := job.NewDispatcher(), make(chan struct{}, 1), 0
		defer d.Close()
		d.Bind()
		d.Notify(func() {
			select {
			case bell <- struct{}{}:
			default:
			}
		})
		for range 50 {
			go func() {
				d.Post(func(error) { served++ })
				if err := d.Call(t.Context(), func() error { served++; return nil }); err != nil {
					t.Error(err)
				}
			}()
		}
		for served < 100 { // A wake-up that came before its function was queued would end in a deadlock.
			<-bell
			d.Run(0)
		}
	})
}

func TestNotifyIsSilentWhenNothingIsQueued(t *testing.T) {
	d, wakes := job.NewDispatcher(), 0
	d.Bind()
	wake := func() { wakes++ }
	d.Notify(wake)
	d.Post(func(error) {})
	if err := d.Call(t.Context(), func() error { return nil }); err != nil {
		t.Fatal(err)
	}
	d.Notify(nil)
	d.Post(func(error) {})
	d.Notify(wake)
	d.Close()
	d.Post(func(error) {})
	if wakes != 1 {
		t.Errorf("woken %d times, want only for the first Post", wakes)
	}
}
