package vk_test

import (
	"testing"

	"github.com/weft/weft/internal/testing/vktest"
	"github.com/weft/weft/vk"
)

func TestAStreamListsItsCommands(t *testing.T) {
	var s vk.Stream
	s.BindPipeline(vktest.Placeholder[vk.Pipeline](7))
	s.BindSet(vktest.Placeholder[vk.PipelineLayout](8), 1, vktest.Placeholder[vk.Set](9), 256)
	s.DrawIndexedEach(36, 100_000, 0, 24, 500)
	s.EndPass()
	if want := "BindPipeline [7]\nBindSet [8 1 9 256]\nDrawIndexedEach [36 100000 0 24 500]\nEndPass []\n"; s.String() != want {
		t.Errorf("got\n%swant\n%s", &s, want)
	}
}

func TestCommandsThatVulkanForbidsToBeEmptyAreLeftOut(t *testing.T) {
	var s vk.Stream
	buffer := vktest.Placeholder[vk.Buffer](1)
	s.Execute()
	s.Execute(0, 0)
	s.CopyBuffer(buffer, buffer)
	if !s.Empty() {
		t.Errorf("wrote %s", &s)
	}
}
