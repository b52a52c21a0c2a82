package job_test

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weft/weft/job"
)

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// drawInputs draws a graph without cycles: each node's inputs have lower numbers, and may repeat.
func drawInputs(t *rapid.T) [][]int {
	inputs := make([][]int, rapid.IntRange(1, 40).Draw(t, "nodes"))
	for i := 1; i < len(inputs); i++ {
		inputs[i] = rapid.SliceOfN(rapid.IntRange(0, i-1), 0, 4).Draw(t, "inputs")
	}
	return inputs
}

func drawTasks(t *rapid.T, inputs [][]int, run func(int) error) []job.Task {
	var tasks []job.Task
	for _, i := range rapid.Permutation(indices(len(inputs))).Draw(t, "order") {
		task := job.Task{Name: strconv.Itoa(i), Run: func() error { return run(i) }}
		for _, input := range inputs[i] {
			task.After = append(task.After, strconv.Itoa(input))
		}
		tasks = append(tasks, task)
	}
	return tasks
}

func TestRandomGraphs(t *testing.T) {
	pools := []*job.Pool{nil, newPool(t, 1), newPool(t, 2), newPool(t, 6)}
	rapid.Check(t, func(t *rapid.T) {
		inputs := drawInputs(t)
		var runs []int // plain memory, so that the race detector checks the order too
		var stopper int
		var stop func() error
		graph, err := job.NewGraph(drawTasks(t, inputs, func(i int) error {
			for _, input := range inputs[i] {
				if runs[input] != 1 || input == stopper {
					t.Errorf("task %d ran, though its input %d had not, or had stopped the run", i, input)
				}
			}
			runs[i]++
			if i == stopper {
				return stop()
			}
			return nil
		})...)
		if err != nil {
			t.Fatal(err)
		}
		for _, ending := range rapid.SliceOfN(rapid.SampledFrom([]string{"finish", "cancel", "fail", "panic"}), 1, 6).Draw(t, "runs") {
			ctx, cancel := context.WithCancelCause(context.Background())
			runs, stopper = make([]int, len(inputs)), rapid.IntRange(0, len(inputs)-1).Draw(t, "stopper")
			switch ending {
			case "finish":
				stopper = -1
			case "cancel":
				stop = func() error { cancel(errTest); return nil }
			case "fail":
				stop = func() error { return errTest }
			case "panic":
				stop = func() error { panic(errTest) }
			}
			err := graph.Run(ctx, rapid.SampledFrom(pools).Draw(t, "pool"))
			cancel(nil)
			complete := slices.Min(runs) == 1
			switch {
			case slices.Max(runs) > 1:
				t.Fatalf("a task ran twice: %v", runs)
			case ending == "finish" || ending == "cancel" && complete:
				if err != nil || !complete {
					t.Fatalf("%s: error %v, runs %v", ending, err, runs)
				}
			case !errors.Is(err, errTest):
				t.Fatalf("%s: error %v", ending, err)
			case ending != "cancel" && !strings.Contains(err.Error(), strconv.Quote(strconv.Itoa(stopper))):
				t.Fatalf("error %v doesn't name task %d", err, stopper)
			}
		}
	})
}

func TestCycleErrorNamesARealCycle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		inputs := drawInputs(t)
		last := rapid.IntRange(0, len(inputs)-1).Draw(t, "last")
		first := last
		for len(inputs[first]) > 0 && rapid.Bool().Draw(t, "further") {
			first = inputs[first][0]
		}
		inputs[first] = append(inputs[first], last)
		_, err := job.NewGraph(drawTasks(t, inputs, nil)...)
		if err == nil {
			t.Fatal("a cycle was accepted")
		}
		names := regexp.MustCompile(`\d+`).FindAllString(err.Error(), -1)
		if len(names) < 2 || names[0] != names[len(names)-1] {
			t.Fatalf("not a cycle: %v", err)
		}
		for i := range len(names) - 1 {
			before, _ := strconv.Atoi(names[i])
			after, _ := strconv.Atoi(names[i+1])
			if !slices.Contains(inputs[after], before) {
				t.Fatalf("%d is not an input of %d: %v", before, after, err)
			}
		}
	})
}

func TestGraphRejectsBadNames(t *testing.T) {
	for want, tasks := range map[string][]job.Task{
		`two tasks are named "a"`: {{Name: "a"}, {Name: "a"}},
		`"a" comes after "b"`:     {{Name: "a", After: []string{"b"}}},
	} {
		if _, err := job.NewGraph(tasks...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestGraphRefusesToRunTwiceAtOnce(t *testing.T) {
	var graph *job.Graph
	graph, _ = job.NewGraph(job.Task{Run: func() error { return graph.Run(t.Context(), nil) }})
	if err := graph.Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "already running") {
		t.Errorf("got %v", err)
	}
}

func TestGraphDoesNotAllocate(t *testing.T) {
	p := newPool(t, 3)
	body := func(_, _, _ int) {}
	run := func() error { p.For(8, 1, body); return nil }
	graph, err := job.NewGraph(
		job.Task{Name: "a", Run: run},
		job.Task{Name: "b", Run: run, After: []string{"a"}},
		job.Task{Name: "c", Run: run, After: []string{"a"}},
		job.Task{Name: "join", After: []string{"b", "c"}},
	)
	if err != nil {
		t.Fatal(err)
	}
	wantNoAllocation(t, func() {
		if err := graph.Run(t.Context(), p); err != nil {
			t.Error(err)
		}
	})
}
