//go:build !amd64 || purego

package meshopt

func withoutVectors(run func()) { run() }
