package vk

/*
#include <stdlib.h>
#include "bridge.h"
*/
import "C"

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/vulkan-go/vulkan"
)

const (
	validationLayer   = "VK_LAYER_KHRONOS_validation"
	installValidation = "install vulkan-validationlayers, or turn validation off"

	// maxFindings bounds the memory and the log of a program that repeats a mistake every frame.
	maxFindings = 1000
)

// Finding is an error or a warning from the validation layer. It is a plain value, but copies share its lists.
type Finding struct {
	ID      string // Such as "SYNC-HAZARD-WRITE-AFTER-WRITE".
	Message string
	Objects []string // The names of the objects involved.
}

// String gives the finding in full.
func (f Finding) String() string {
	if len(f.Objects) == 0 {
		return f.ID + ": " + f.Message
	}
	return fmt.Sprintf("%s %q: %s", f.ID, f.Objects, f.Message)
}

type findings struct {
	mutex sync.Mutex
	list  []Finding
	// After a device is lost the layer thinks that everything is still in use, which is noise.
	muted atomic.Bool
}

// Findings returns the first thousand things that validation has found. It works after Close.
func (d *Device) Findings() []Finding {
	d.collect()
	d.findings.mutex.Lock()
	defer d.findings.mutex.Unlock()
	return slices.Clone(d.findings.list)
}

// collect moves the layer's messages from C to the list and the log.
func (in *instance) collect() {
	for _, finding := range in.takeReports() {
		in.logger.Error("validation finding", "id", finding.ID, "objects", finding.Objects, "message", finding.Message)
	}
}

func (in *instance) takeReports() (fresh []Finding) {
	f := &in.findings
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if in.bridge == nil {
		return nil
	}
	for report := C.weft_take_reports(in.bridge); report != nil; {
		fresh = append(fresh, Finding{
			ID:      C.GoString(report.id),
			Message: C.GoString(report.message),
			Objects: strings.FieldsFunc(C.GoString(report.objects), func(r rune) bool { return r == '\n' }),
		})
		next := report.next
		C.free(unsafe.Pointer(report))
		report = next
	}
	if f.muted.Load() {
		return nil
	}
	slices.Reverse(fresh)
	fresh = fresh[:min(len(fresh), maxFindings-len(f.list))]
	f.list = append(f.list, fresh...)
	return fresh
}

// prepareValidation finds the layer, and returns the instance extensions that it needs. Call
// restore once the instance exists.
func (in *instance) prepareValidation(layer *C.char) (extensions []string, restore func(), err error) {
	layers, err := enumerate("vkEnumerateInstanceLayerProperties", func(count *C.u32, out *C.VkLayerProperties) C.Result {
		return C.weft_layers(count, out)
	})
	if err != nil {
		return nil, nil, err
	}
	at := slices.IndexFunc(layers, func(l C.VkLayerProperties) bool { return C.GoString(&l.layerName[0]) == validationLayer })
	if at < 0 {
		return nil, nil, fmt.Errorf("%w: %s", ErrNoValidation, installValidation)
	}
	offered, err := instanceExtensions(layer)
	if err != nil {
		return nil, nil, err
	}
	if features := "VK_EXT_validation_features"; slices.Contains(offered, features) {
		extensions = append(extensions, features)
	}
	in.oldLayer = uint32(layers[at].specVersion) < vulkan.MakeVersion(1, 3, 280)
	if !in.oldLayer {
		return extensions, func() {}, nil
	}
	return extensions, checkAcrossSubmissions(), nil
}

// checkAcrossSubmissions asks an older layer for hazards between submissions, which it takes
// only from the environment. Newer layers look for them anyway, and complain of the variable.
func checkAcrossSubmissions() (restore func()) {
	const variable = "VK_LAYER_ENABLES"
	settings := []string{
		"VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
		"VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT",
	}
	previous, wasSet := os.LookupEnv(variable)
	if previous != "" {
		settings = append(settings, previous)
	}
	// These fail only for a malformed name.
	_ = os.Setenv(variable, strings.Join(settings, string(os.PathListSeparator)))
	return func() {
		if wasSet {
			_ = os.Setenv(variable, previous)
		} else {
			_ = os.Unsetenv(variable)
		}
	}
}
