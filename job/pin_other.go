//go:build !linux

package job

func pinToCore(int) {}
