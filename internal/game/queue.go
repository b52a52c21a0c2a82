package game

import "sync"

// Queue carries input to the game goroutine. The zero value is empty. Any goroutine may Send, and one may Take.
type Queue[Event any] struct {
	mutex          sync.Mutex
	waiting, taken []Event
}

// Send queues events for the next Take.
func (q *Queue[Event]) Send(events ...Event) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting = append(q.waiting, events...)
}

// Take empties the queue. Its result holds until the next call.
func (q *Queue[Event]) Take() []Event {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.taken, q.waiting = q.waiting, q.taken[:0]
	return q.taken
}
