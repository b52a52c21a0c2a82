package vk_test

import (
	"fmt"
	"testing"

	"github.com/weft/weft/vk"
)

// Code that writes commands can be tested with no device.
func ExampleStream_Commands() {
	var s vk.Stream
	s.BindPipeline(vk.Placeholder[vk.Pipeline](7))
	s.BindSet(vk.Placeholder[vk.PipelineLayout](8), 1, vk.Placeholder[vk.Set](9), 256)
	s.DrawIndexedEach(36, 100_000, 0, 24, 500)
	for command := range s.Commands() {
		fmt.Println(command.Op == vk.OpDrawIndexedEach, command.Args)
	}
	// Output:
	// false [7]
	// false [8 1 9 256]
	// true [36 100000 0 24 500]
}

func TestCommandsThatVulkanForbidsToBeEmptyAreLeftOut(t *testing.T) {
	var s vk.Stream
	buffer := vk.Placeholder[vk.Buffer](1)
	s.Execute()
	s.Execute(0, 0)
	s.CopyBuffer(buffer, buffer)
	for command := range s.Commands() {
		t.Errorf("wrote %v", command)
	}
}
