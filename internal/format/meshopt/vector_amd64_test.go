//go:build !purego

package meshopt

func withoutVectors(run func()) {
	defer func(was bool) { vector = was }(vector)
	vector = false
	run()
}
