package job_test

import (
	"context"
	"strings"
	"testing"

	"github.com/weft/weft/job"
)

func TestNilArgumentsAreErrors(t *testing.T) {
	ctx, d := t.Context(), job.NewDispatcher()
	defer d.Close()
	var none *job.Future[int]
	awaiting := job.Start(ctx, d, func(r *job.Routine) (int, error) { return job.Await(r, none) })
	d.Run(0)
	_, awaitErr := awaiting.Wait(ctx)
	_, thenErr := job.Then(ctx, none, job.Inline, func(context.Context, int) (int, error) { return 0, nil }).Wait(ctx)
	_, allErr := job.All(ctx, none).Wait(ctx)
	_, writeErr := job.NewTimeline(1).WriteTo(nil)
	for name, err := range map[string]error{"Await": awaitErr, "Then": thenErr, "All": allErr, "WriteTo": writeErr, "Call": d.Call(ctx, nil)} {
		if err == nil || !strings.Contains(err.Error(), " is nil") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}
