package job_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/weft/weft/job"
)

func ExamplePool_For() {
	pool := job.NewPool(job.Config{})
	defer pool.Close()

	sums := make([]int, pool.Workers()) // one for each worker, so no lock
	pool.For(1000, 64, func(worker, begin, end int) {
		sum := 0
		for i := begin; i < end; i++ {
			sum += i
		}
		sums[worker] += sum
	})
	total := 0
	for _, sum := range sums {
		total += sum
	}
	fmt.Println(total)
	// Output: 499500
}

func ExamplePool_Submit() {
	pool := job.NewPool(job.Config{})
	defer pool.Close()

	var party job.Counter
	var routes [3]int
	for unit := range routes {
		pool.Submit(&party, func() {
			var searches job.Counter
			var out, back int
			pool.Submit(&searches, func() { out = 10 * unit })
			pool.Submit(&searches, func() { back = unit })
			pool.Wait(&searches) // safe inside a job
			routes[unit] = out + back
		})
	}
	pool.Wait(&party)
	fmt.Println(routes)
	// Output: [0 11 22]
}

func ExampleGraph() {
	pool := job.NewPool(job.Config{})
	defer pool.Close()

	var steering, wind, position int
	systems, err := job.NewGraph(
		job.Task{Name: "ai", Run: func() error { steering = 3; return nil }},
		job.Task{Name: "weather", Run: func() error { wind = -1; return nil }},
		job.Task{Name: "move", After: []string{"ai", "weather"}, Run: func() error {
			position += steering + wind
			return nil
		}},
	)
	for tick := 0; tick < 3 && err == nil; tick++ {
		err = systems.Run(context.Background(), pool)
	}
	fmt.Println(position, err)
	// Output: 6 <nil>
}

func ExampleNewGraph_cycle() {
	_, err := job.NewGraph(
		job.Task{Name: "aim", After: []string{"move"}},
		job.Task{Name: "move", After: []string{"aim"}},
	)
	fmt.Println(err)
	// Output: job: tasks form a cycle, "aim" -> "move" -> "aim": remove one of these dependencies
}

func ExampleFuture() {
	ctx := context.Background()
	pool := job.NewPool(job.Config{})
	defer pool.Close()

	load := func(name string) *job.Future[string] {
		return job.Go(ctx, pool, func(context.Context) (string, error) { return strings.ToUpper(name), nil })
	}
	level := job.Then(ctx, job.All(ctx, load("fox"), load("forest")), job.Inline,
		func(_ context.Context, parts []string) (string, error) { return strings.Join(parts, " in "), nil })
	fmt.Println(level.Wait(ctx))
	// Output: FOX in FOREST <nil>
}

func ExampleDispatcher() {
	mainThread := job.NewDispatcher()
	mainThread.Bind()
	defer mainThread.Close()

	title := "Loading" // only the main thread touches this
	go func() {
		err := mainThread.Call(context.Background(), func() error {
			title = "Level 1"
			return nil
		})
		if err != nil {
			log.Print(err)
		}
	}()
	for title == "Loading" { // the frame loop
		mainThread.Run(2 * time.Millisecond)
		time.Sleep(time.Millisecond)
	}
	fmt.Println(title)
	// Output: Level 1
}

func ExampleRoutine() {
	pool := job.NewPool(job.Config{})
	defer pool.Close()
	game := job.NewDispatcher()
	defer game.Close()

	var world []string // the game's own
	planted := job.Start(context.Background(), game, func(r *job.Routine) (int, error) {
		tree, err := job.Await(r, job.Go(r.Context(), pool, func(context.Context) (string, error) { return "oak", nil }))
		if err != nil {
			return 0, err
		}
		for range 10_000 {
			world = append(world, tree)
			r.Yield() // goes on next tick if this one's budget is spent
		}
		return len(world), nil
	})
	for { // the tick loop
		game.Run(time.Millisecond)
		if trees, done, err := planted.Poll(); done {
			fmt.Println(trees, err)
			return
		}
		time.Sleep(time.Millisecond)
	}
	// Output: 10000 <nil>
}

func ExampleRing() {
	sounds := job.NewRing[string](2)
	for _, sound := range []string{"step", "shot", "echo"} { // on the game goroutine
		sounds.Push(sound)
	}
	for sound, ok := sounds.Pop(); ok; sound, ok = sounds.Pop() { // on the audio goroutine
		fmt.Println(sound)
	}
	fmt.Println("dropped:", sounds.Dropped())
	// Output:
	// step
	// shot
	// dropped: 1
}

// Physics runs at its own rate, and each tick of the game reads the newest complete state.
func ExampleSwapper() {
	type physics struct {
		steps   int
		heights []float32
	}
	states := job.NewSwapper(&physics{heights: []float32{100}}, &physics{heights: []float32{100}})
	catchUp := func(back, front *physics) {
		back.steps, back.heights = front.steps, append(back.heights[:0], front.heights...)
	}
	go func() {
		for range 240 {
			states.Write(catchUp, func(state *physics) {
				state.steps++
				state.heights[0] -= 0.25
			})
		}
	}()
	for { // the tick loop
		state := states.Pin()
		steps, height := state.steps, state.heights[0]
		states.Release()
		if steps == 240 {
			fmt.Println(height)
			return
		}
		time.Sleep(time.Millisecond)
	}
	// Output: 40
}

func ExampleTimeline() {
	timeline := job.NewTimeline(0) // or nil, to turn all of this off
	game := timeline.Track("game")
	for frame := range int64(3) {
		span := game.Begin("pathfinding", frame)
		// The work goes here.
		span.End()
	}
	var trace strings.Builder // write it to a file, and open that in Perfetto
	_, err := timeline.WriteTo(&trace)
	fmt.Println(strings.Count(trace.String(), "pathfinding"), err)
	// Output: 3 <nil>
}
