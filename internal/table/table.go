// Package table holds lists whose readers can ask which rows have changed, so that following one costs what its
// changes do.
package table

import "iter"

// logSize is how many edits a table remembers. A reader that is further behind looks at every row.
const logSize = 1024

// View reads a table. It holds until the table is next written, and any number of goroutines may share it.
type View[T any] struct {
	rows    []T
	log     *[logSize]uint32 // The row that edit n wrote is at n % logSize.
	version uint64           // Counts edits.
}

// Len returns the number of rows, empty ones included.
func (v View[T]) Len() int { return len(v.rows) }

// At returns a row.
func (v View[T]) At(row int) T { return v.rows[row] }

// Version changes whenever a row does. It is 0 for a table that has never had one.
func (v View[T]) Version() uint64 { return v.version }

// Changed yields every row that was written after a version. It may repeat a row, and may yield others too.
func (v View[T]) Changed(since uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		if v.version-since > logSize {
			for row := 0; row < len(v.rows) && yield(row); row++ {
			}
			return
		}
		for edit := since; edit < v.version && yield(int(v.log[edit%logSize])); edit++ {
		}
	}
}

// Table is the writing side. The zero value is empty. One goroutine at a time may use it.
type Table[T any] struct {
	View[T]
	free []uint32
}

// Peek returns a row without copying it. It must not be written.
func (t *Table[T]) Peek(row uint32) *T { return &t.rows[row] }

// PeekRange is Peek for some neighbouring rows.
func (t *Table[T]) PeekRange(first, count int) []T { return t.rows[first:][:count] }

// Edit returns a row for writing.
func (t *Table[T]) Edit(row uint32) *T {
	if t.log == nil {
		t.log = new([logSize]uint32)
	}
	t.log[t.version%logSize] = row
	t.version++
	return &t.rows[row]
}

// EditRange is Edit for some neighbouring rows.
func (t *Table[T]) EditRange(first, count int) []T {
	for row := first; row < first+count; row++ {
		t.Edit(uint32(row))
	}
	return t.rows[first:][:count]
}

// Grow adds empty rows until there are that many.
func (t *Table[T]) Grow(length int) {
	if first := len(t.rows); length > first {
		t.rows = append(t.rows, make([]T, length-first)...)
		t.EditRange(first, length-first)
	}
}

// Add fills the row that was removed last, or a new one, and returns it.
func (t *Table[T]) Add(value T) uint32 {
	row := uint32(len(t.rows))
	if last := len(t.free) - 1; last >= 0 {
		row, t.free = t.free[last], t.free[:last]
	} else {
		t.rows = append(t.rows, value)
	}
	*t.Edit(row) = value
	return row
}

// Remove empties a row, for Add to reuse.
func (t *Table[T]) Remove(row uint32) {
	var empty T
	*t.Edit(row) = empty
	t.free = append(t.free, row)
}

// Follow brings a copy up to date with its master. Nothing else may write the copy.
func (t *Table[T]) Follow(master *Table[T]) {
	if t.version == master.version {
		return
	}
	if master.version-t.version > logSize {
		t.rows = append(t.rows[:0], master.rows...)
	} else {
		t.rows = append(t.rows, master.rows[len(t.rows):]...)
		for row := range master.Changed(t.version) {
			t.rows[row] = master.rows[row]
		}
	}
	if t.log == nil {
		t.log = new([logSize]uint32)
	}
	for edit := max(t.version, master.version-min(master.version, logSize)); edit < master.version; edit++ {
		t.log[edit%logSize] = master.log[edit%logSize]
	}
	t.version = master.version
}
