package vk

// #include "bridge.h"
import "C"

import (
	"encoding/binary"
	"errors"
	"time"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

// Timestamps is a row of readings of the GPU's clock. One goroutine at a time may use it.
type Timestamps struct {
	object
	count   int
	results *Buffer // The readings that At returns.
}

// NewTimestamps creates room for count readings. It needs Info.Timestamps.
func (d *Device) NewTimestamps(name string, count int) (*Timestamps, error) {
	if !d.info.Timestamps {
		return nil, cannotCreate("timestamps", name, errors.New("this device has no clock"))
	}
	results, err := d.NewBuffer(BufferConfig{Name: name, Size: 8 * count, Memory: ReadbackMemory})
	if err != nil {
		return nil, err
	}
	handle, err := create(d, "vkCreateQueryPool", &vulkan.QueryPoolCreateInfo{
		SType:      vulkan.StructureTypeQueryPoolCreateInfo,
		QueryType:  vulkan.QueryTypeTimestamp,
		QueryCount: uint32(count),
	}, vulkan.CreateQueryPool)
	if err != nil {
		results.Destroy()
		return nil, cannotCreate("timestamps", name, err)
	}
	t := &Timestamps{object{handle: handle}, count, results}
	d.adopt(&t.object, "timestamps", name, func() {
		destroy(d, handle, vulkan.DestroyQueryPool)
		results.Destroy()
	})
	d.label(vulkan.ObjectTypeQueryPool, handle, name)
	return t, nil
}

// At returns a reading that has been collected, or copied by a submission that has passed its fence.
// The clock's zero is arbitrary.
func (t *Timestamps) At(index int) time.Duration {
	mask := uint64(1)<<t.device.timestampBits - 1
	read := func(i int) uint64 { return binary.LittleEndian.Uint64(t.results.bytes[8*i:]) & mask }
	scale := func(ticks uint64) time.Duration {
		return time.Duration(float64(ticks) * float64(t.device.info.TimestampPeriod))
	}
	// Counting from the first reading keeps differences exact, and right when the clock wraps.
	return scale(read(0)) + scale((read(index)-read(0))&mask)
}

// Destroy frees the timestamps.
func (t *Timestamps) Destroy() {
	if t != nil {
		t.destroy()
	}
}

// ResetTimestamps must come before the readings are taken.
func (s *Stream) ResetTimestamps(t *Timestamps) {
	s.put(opResetTimestamps, t.word(), uint64(t.count))
}

// Timestamp takes a reading once all earlier commands have finished.
func (s *Stream) Timestamp(t *Timestamps, index int) {
	s.put(opTimestamp, t.word(), uint64(index), uint64(vulkan.PipelineStageBottomOfPipeBit))
}

// CopyTimestamps delivers the readings to At. Every one must have been taken.
func (s *Stream) CopyTimestamps(t *Timestamps) {
	s.copyTimestamps(t, 0, t.count, vulkan.QueryResultWaitBit)
	s.Barrier(UseCopyTo, UseHost)
}

// EndTimestamps follows the readings from 0 to last, which must have been taken after the others. With Collect,
// it does what CopyTimestamps does, but gives a GPU no work. A reading that was not taken is undefined.
func (s *Stream) EndTimestamps(t *Timestamps, last int) {
	if !t.device.info.Software { // Asking lavapipe for readings would idle it.
		return
	}
	// The fence has ordered this copy after the last one, but layer 1.3.239 forgets that under Wayland.
	s.Barrier(UseCopyTo, UseCopyTo)
	s.copyTimestamps(t, last, 1, vulkan.QueryResultWaitBit)
	if last > 0 {
		s.copyTimestamps(t, 0, last, 0)
	}
	s.Barrier(UseCopyTo, UseHost)
}

// Collect delivers the readings from 0 to last to At, once the submission that ended them has passed its fence.
func (t *Timestamps) Collect(last int) error {
	d := t.device
	if d.info.Software {
		return nil
	}
	readings := t.results.bytes[:8*(last+1)]
	d.enter()
	return d.finish("vkGetQueryPoolResults", C.weft_timestamps(d.bridge, t.handle, C.u32(last+1), unsafe.Pointer(&readings[0])))
}

func (s *Stream) copyTimestamps(t *Timestamps, first, count int, wait vulkan.QueryResultFlagBits) {
	s.put(opCopyTimestamps, t.word(), uint64(count), t.results.word(), uint64(first), uint64(vulkan.QueryResult64Bit|wait))
}
