package game

import (
	"sync"

	"github.com/weft/weft/job"
)

// bell is a counter that any goroutine can bring to zero, any number of times.
type bell struct {
	mutex   sync.Mutex
	isArmed bool
	armed   job.Counter
}

func (b *bell) arm() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !b.isArmed {
		b.isArmed = true
		b.armed.Add(1)
	}
}

func (b *bell) ring() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.isArmed {
		b.isArmed = false
		b.armed.Done()
	}
}
