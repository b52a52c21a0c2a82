// Package vktest is what the tests of the GPU half share: a validated device, and just
// enough to draw flat shapes with it.
package vktest

import (
	"embed"
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/weft/weft/vk"
)

// Shaders are small ones for tests of passes. Each says what it does.
//
//go:embed *.spv
var Shaders embed.FS

// Open returns a validated device. The test fails on any finding or leak.
func Open(t testing.TB, config vk.Config) *vk.Device {
	t.Helper()
	config.Validate = true
	device, err := vk.Open(config)
	Check(t, err)
	t.Cleanup(func() {
		if err := device.Close(); err != nil {
			t.Error(err)
		}
		for _, finding := range device.Findings() {
			t.Error(finding)
		}
	})
	return device
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// OneLine fails the test unless err is one line that holds all the words.
func OneLine(t testing.TB, err error, words ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("got no error, want one with %q", words)
		return
	}
	if strings.Contains(err.Error(), "\n") {
		t.Errorf("the error is not one line: %q", err)
	}
	for _, word := range words {
		if !strings.Contains(err.Error(), word) {
			t.Errorf("the error lacks %q: %v", word, err)
		}
	}
}

// Run submits a stream as a primary, and waits for it.
func Run(device *vk.Device, commands *vk.Stream) error {
	pool, err := device.NewCommandPool("test commands", vk.GraphicsQueue)
	if err != nil {
		return err
	}
	defer pool.Destroy()
	primary, err := pool.RecordPrimary(commands)
	if err != nil {
		return err
	}
	return errors.Join(device.Submit(vk.Submission{Commands: primary}), device.WaitIdle())
}

// Put writes a fixed-size value as the GPU reads it.
func Put(to []byte, value any) {
	if _, err := binary.Encode(to, binary.LittleEndian, value); err != nil {
		panic(err)
	}
}
