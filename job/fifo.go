package job

// fifo is a queue that grows and keeps its capacity. Its owner locks it.
type fifo[T any] struct {
	items      []T // the length is zero or a power of two
	head, size int
}

func (q *fifo[T]) push(item T) {
	q.makeRoom()
	q.items[(q.head+q.size)&(len(q.items)-1)] = item
	q.size++
}

// putBack undoes a pop.
func (q *fifo[T]) putBack(item T) {
	q.makeRoom()
	q.head = (q.head - 1) & (len(q.items) - 1)
	q.items[q.head] = item
	q.size++
}

func (q *fifo[T]) makeRoom() {
	if q.size == len(q.items) {
		grown := make([]T, max(8, 2*q.size))
		n := copy(grown, q.items[q.head:])
		copy(grown[n:], q.items[:q.head])
		q.items, q.head = grown, 0
	}
}

func (q *fifo[T]) pop() (item T, ok bool) {
	if q.size == 0 {
		return item, false
	}
	item, q.items[q.head] = q.items[q.head], item
	q.head = (q.head + 1) & (len(q.items) - 1)
	q.size--
	return item, true
}
