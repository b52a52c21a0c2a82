package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
)

// Task is one step of a Graph. NewGraph keeps only its name and its function. It is a plain value.
type Task struct {
	Name  string   // unique in its graph
	After []string // the tasks that must finish first
	// Run may use the pool, For and Wait included. A task without one only joins its inputs.
	Run func() error
}

// Graph is a fixed set of tasks with dependencies. Any goroutine may run it, one at a time.
type Graph struct {
	nodes   []node
	roots   []*node
	running atomic.Bool
	failure atomic.Pointer[error]
	// Of the current run.
	ctx  context.Context //nolint:containedctx // tasks are bound once, so they can't take it as an argument
	pool *Pool

	_    padding
	jobs Counter
}

type node struct {
	name    string
	run     func() error
	job     func()
	inputs  []*node
	outputs []*node
	height  int          // tasks on the longest chain that starts here
	missing atomic.Int32 // inputs not yet done in this run
}

// NewGraph checks the tasks, which may come in any order. A repeated name, an unknown name and a cycle are errors.
func NewGraph(tasks ...Task) (*Graph, error) {
	g := &Graph{nodes: make([]node, len(tasks))}
	byName := make(map[string]*node, len(tasks))
	for i, task := range tasks {
		if byName[task.Name] != nil {
			return nil, fmt.Errorf("job: two tasks are named %q: give each its own name", task.Name)
		}
		n := &g.nodes[i]
		n.name, n.run, n.job = task.Name, task.Run, func() { g.runFrom(n) }
		byName[task.Name] = n
	}
	for i, task := range tasks {
		n := &g.nodes[i]
		for _, name := range task.After {
			input := byName[name]
			if input == nil {
				return nil, fmt.Errorf("job: task %q comes after %q, which is not in the graph", task.Name, name)
			}
			n.inputs, input.outputs = append(n.inputs, input), append(input.outputs, n)
		}
		if len(n.inputs) == 0 {
			g.roots = append(g.roots, n)
		}
	}
	for i := range g.nodes {
		if err := g.nodes[i].measure(nil); err != nil {
			return nil, err
		}
	}
	// Long chains start first, which leaves the loose tasks to fill the end of the run.
	tallestFirst := func(a, b *node) int { return cmp.Compare(b.height, a.height) }
	slices.SortStableFunc(g.roots, tallestFirst)
	for i := range g.nodes {
		slices.SortStableFunc(g.nodes[i].outputs, tallestFirst)
	}
	return g, nil
}

// measure sets the height of n, which is reached by way of path.
func (n *node) measure(path []*node) error {
	const onPath = -1
	if n.height > 0 {
		return nil
	}
	path = append(path, n)
	if n.height == onPath {
		var names []string
		for _, member := range path[slices.Index(path, n):] {
			names = append(names, strconv.Quote(member.name))
		}
		return fmt.Errorf("job: tasks form a cycle, %s: remove one of these dependencies", strings.Join(names, " -> "))
	}
	n.height = onPath
	tallest := 0
	for _, output := range n.outputs {
		if err := output.measure(path); err != nil {
			return err
		}
		tallest = max(tallest, output.height)
	}
	n.height = tallest + 1
	return nil
}

// Run runs each task once as frame work, starting it when its inputs are done. The caller takes part, and may be a
// job itself. A run that succeeds doesn't allocate.
//
// After a task fails or panics, or ctx ends, no more tasks start. Run waits for those that have, and returns the
// first cause; a task's error, or its *PanicError, is wrapped with its name. The graph can then run again.
func (g *Graph) Run(ctx context.Context, p *Pool) error {
	if !g.running.CompareAndSwap(false, true) {
		return errors.New("job: the graph is already running: give each goroutine a graph of its own")
	}
	defer g.running.Store(false)
	g.ctx, g.pool = ctx, p
	g.failure.Store(nil)
	for i := range g.nodes {
		g.nodes[i].missing.Store(int32(len(g.nodes[i].inputs)))
	}
	for _, root := range g.roots {
		p.Submit(&g.jobs, root.job)
	}
	p.Wait(&g.jobs)
	g.ctx, g.pool = nil, nil
	if failure := g.failure.Load(); failure != nil {
		return *failure
	}
	return nil
}

// runFrom runs n, and goes on with the first task that this makes ready, while its inputs are still in the cache.
func (g *Graph) runFrom(n *node) {
	for n != nil && g.runTask(n) {
		var next *node
		for _, output := range n.outputs {
			if output.missing.Add(-1) != 0 {
				continue
			}
			if next == nil {
				next = output
			} else {
				g.pool.Submit(&g.jobs, output.job)
			}
		}
		n = next
	}
}

func (g *Graph) runTask(n *node) bool {
	if g.failure.Load() != nil {
		return false
	}
	if g.ctx.Err() != nil {
		g.fail(context.Cause(g.ctx))
		return false
	}
	if n.run == nil {
		return true
	}
	err := Catch(n.run)
	if err != nil {
		g.fail(fmt.Errorf("task %q: %w", n.name, err))
	}
	return err == nil
}

func (g *Graph) fail(err error) { g.failure.CompareAndSwap(nil, &err) }
