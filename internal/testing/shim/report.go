package shim

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Report is what the driver has counted. It includes the few calls that the loader
// and the layers make for themselves.
type Report struct {
	// Calls counts by name, such as "vkCreateBuffer", failed calls included. A
	// command is counted when its command buffer ends. Like Failed and Live, it
	// holds no zeros.
	Calls map[string]int
	// Failed counts the injected faults by call, without those that follow from a lost device.
	Failed map[string]int
	// Live counts the objects not yet destroyed by type, such as "VkBuffer".
	Live map[string]int
	// Fallible counts the calls that could have returned OutOfHostMemory,
	// OutOfDeviceMemory or DeviceLost: the largest Nth that a Fault can reach.
	Fallible map[Result]int
	// Families is indexed by queue family.
	Families [3]Family

	// A frame is a submission that holds a draw.
	Frames, FramesOffMainThread, PeakFramesInFlight   int
	DrawsRecorded, DrawsSubmitted, DrawsInSecondaries int
	Instances, IndirectCommands                       int
	SecondariesRecorded, PeakParallelRecordings       int
	Allocations, Pipelines, IdleWaits                 int
	Swapchains, Presents, ZeroExtents, FaultsInjected int
	// SwapchainFormat is that of the latest swapchain.
	SwapchainFormat Format
	// SecondDevices counts the logical devices made on the second physical one.
	SecondDevices int
}

// Family is the work that one queue family was given.
type Family struct {
	Submissions, Presents int
	// Releases and Acquires count the submitted halves of transfers of ownership.
	Releases, Acquires int
}

// A record of the counters file is a Counter of driver/shim.h.
const (
	nameSize   = 120
	recordSize = nameSize + 8
)

func readReport(path string) (Report, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Report{}, err
	}
	if len(data) == 0 || len(data)%recordSize != 0 {
		return Report{}, fmt.Errorf("%s holds %d bytes, which is not a list of counters", path, len(data))
	}
	counters := map[string]int{}
	for record := range slices.Chunk(data, recordSize) {
		name, _, _ := bytes.Cut(record[:nameSize], []byte{0})
		counters[string(name)] = int(int64(binary.NativeEndian.Uint64(record[nameSize:])))
	}
	return newReport(counters), nil
}

func newReport(counters map[string]int) Report {
	group := func(prefix string) map[string]int {
		members := map[string]int{}
		for name, value := range counters {
			if member, ok := strings.CutPrefix(name, prefix+"."); ok && value != 0 {
				members[member] = value
			}
		}
		return members
	}
	report := Report{
		Calls:  group("calls"),
		Failed: group("failed"),
		Live:   group("live"),
		Fallible: map[Result]int{
			OutOfHostMemory:   counters["fallible_host"],
			OutOfDeviceMemory: counters["fallible_device"],
			DeviceLost:        counters["fallible_lost"],
		},
		Frames:                 counters["frames"],
		FramesOffMainThread:    counters["frames_off_main_thread"],
		PeakFramesInFlight:     counters["peak_frames_in_flight"],
		DrawsRecorded:          counters["draws_recorded"],
		DrawsSubmitted:         counters["draws_submitted"],
		DrawsInSecondaries:     counters["draws_in_secondaries"],
		Instances:              counters["instances"],
		IndirectCommands:       counters["indirect_commands"],
		SecondariesRecorded:    counters["secondaries_recorded"],
		PeakParallelRecordings: counters["peak_parallel_recordings"],
		Allocations:            counters["allocations"],
		Pipelines:              counters["pipelines"],
		IdleWaits:              counters["idle_waits"],
		Swapchains:             counters["swapchains"],
		Presents:               counters["presents"],
		ZeroExtents:            counters["zero_extents"],
		FaultsInjected:         counters["faults_injected"],
		SwapchainFormat:        Format(counters["swapchain_format"]),
		SecondDevices:          counters["second_devices"],
	}
	for i := range report.Families {
		family := group(fmt.Sprint("family", i))
		report.Families[i] = Family{family["submissions"], family["presents"], family["releases"], family["acquires"]}
	}
	return report
}
