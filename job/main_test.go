package job_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"testing"
	"testing/synctest"

	"go.uber.org/goleak"

	"github.com/weft/weft/job"
)

var errTest = errors.New("test failure")

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

func newPool(t testing.TB, workers int) *job.Pool {
	p := job.NewPool(job.Config{Workers: workers})
	t.Cleanup(p.Close)
	return p
}

// onPools runs a test in a bubble, where a deadlock fails at once, on pools of several sizes.
func onPools(t *testing.T, test func(*testing.T, *job.Pool)) {
	for _, workers := range []int{1, 2, 3, 8} {
		t.Run(fmt.Sprint(workers, " workers"), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, newPool(t, workers)) })
		})
	}
}

func explode() { panic(errTest) }

// wantExplosion checks that err is the panic of explode, wrapped once and with its stack.
func wantExplosion(t *testing.T, err error) {
	t.Helper()
	var failure *job.PanicError
	if !errors.As(err, &failure) || failure.Value != any(errTest) || !bytes.Contains(failure.Stack, []byte("job_test.explode")) {
		t.Fatalf("got %v, want the panic of explode", err)
	}
}

// raised returns the panic of fn, which must already be a *PanicError.
func raised(fn func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = value.(*job.PanicError)
		}
	}()
	fn()
	return nil
}

func wantNoAllocation(t *testing.T, fn func()) {
	t.Helper()
	for range 20 {
		fn()
	}
	if n := testing.AllocsPerRun(100, fn); n != 0 {
		t.Errorf("%v allocations a run, want 0", n)
	}
}
