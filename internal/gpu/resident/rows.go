package resident

// waitingRows are some rows of a table that need another look, each once, oldest first.
type waitingRows struct {
	rows, spare []int
	listed      []bool
}

func (w *waitingRows) add(row int) {
	w.listed = extend(w.listed, row+1)
	if !w.listed[row] {
		w.listed[row] = true
		w.rows = append(w.rows, row)
	}
}

// retry empties the list, and visits what it held. visit may add a row again.
func (w *waitingRows) retry(visit func(row int)) {
	w.rows, w.spare = w.spare[:0], w.rows
	for _, row := range w.spare {
		w.listed[row] = false
		visit(row)
	}
}

func extend[T any](s []T, n int) []T { return append(s, make([]T, max(n-len(s), 0))...) }
