package extract

func chunks(n, grain int) int { return (n + grain - 1) / grain }

// resize keeps the values beyond the length too, and with them their memory.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		s = append(s[:cap(s)], make([]T, n-cap(s))...)
	}
	return s[:n]
}

// shareOf returns one of some nearly equal parts.
func shareOf[T any](s []T, share, shares int) []T {
	return s[share*len(s)/shares : (share+1)*len(s)/shares]
}
