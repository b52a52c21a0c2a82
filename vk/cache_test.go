package vk

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPipelineCacheFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "weft", "pipelines")
	expect := func(path, want string) {
		t.Helper()
		var log strings.Builder
		logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		device, err := Open(Config{Validate: true, PipelineCache: path, Logger: logger})
		if err != nil {
			t.Fatal(err)
		}
		if err := device.Close(); err != nil || len(device.Findings()) > 0 || !strings.Contains(log.String(), want) {
			t.Fatalf("want %q, got %v and the log:\n%s", want, err, &log)
		}
	}
	expect(path, "opened device")
	expect(path, "loaded the pipeline cache")
	good, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	flipped := bytes.Clone(good)
	flipped[len(flipped)-1] ^= 1
	stale := seal([]byte("another driver"), good[32:])
	for _, bad := range [][]byte{flipped, good[:len(good)-1], append(stale[:], good[32:]...)} {
		if err := os.WriteFile(path, bad, 0o666); err != nil {
			t.Fatal(err)
		}
		expect(path, "discarded")
	}
	expect(path, "loaded the pipeline cache")
	expect(filepath.Join(path, "under a file"), "cannot save")
}

func FuzzUnseal(f *testing.F) {
	f.Add([]byte("driver"), []byte("some pipelines"), uint(40))
	f.Add([]byte{}, make([]byte, 33), uint(0))
	f.Fuzz(func(t *testing.T, identity, data []byte, at uint) {
		unseal(identity, data)
		sum := seal(identity, data)
		file := append(sum[:], data...)
		if got, ok := unseal(identity, file); ok != (len(data) > 0) || !bytes.Equal(got, data) {
			t.Fatalf("sealed %x and got %x, %v", data, got, ok)
		}
		file[at%uint(len(file))]++
		if _, ok := unseal(identity, file); ok {
			t.Fatal("accepted a damaged file")
		}
	})
}
