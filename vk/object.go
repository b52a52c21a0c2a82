package vk

// #include "bridge.h"
import "C"

import (
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/vulkan-go/vulkan"
)

// object is the part that everything a device creates has in common.
type object struct {
	device *Device
	handle C.Handle
	name   string

	// Guarded by the registry.
	kind         string
	release      func() // Nil unless the object is alive.
	older, newer *object
}

// word is the handle as an argument in a stream.
func (o *object) word() uint64 { return uint64(o.handle) }

// registry lists a device's live objects in order of creation.
type registry struct {
	mutex  sync.Mutex
	newest *object
}

// adopt makes o a live object that release destroys.
func (d *Device) adopt(o *object, kind, name string, release func()) {
	r := &d.objects
	r.mutex.Lock()
	defer r.mutex.Unlock()
	o.device = d
	o.kind = kind
	o.name = name
	o.release = release
	o.older = r.newest
	if r.newest != nil {
		r.newest.newer = o
	}
	r.newest = o
}

func (o *object) destroy() {
	if o.device == nil {
		return
	}
	r := &o.device.objects
	r.mutex.Lock()
	release := o.release
	if release == nil {
		r.mutex.Unlock()
		return
	}
	if o.older != nil {
		o.older.newer = o.newer
	}
	if o.newer != nil {
		o.newer.older = o.older
	} else {
		r.newest = o.older
	}
	o.release, o.older, o.newer = nil, nil, nil
	r.mutex.Unlock()
	release()
}

// destroyLeaked goes newest first, so an object goes before those that it was made from.
func (r *registry) destroyLeaked() error {
	const shown = 20
	var names []string
	for r.newest != nil {
		names = append(names, fmt.Sprintf("%s %q", r.newest.kind, r.newest.name))
		r.newest.destroy()
	}
	if len(names) == 0 {
		return nil
	}
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return fmt.Errorf("%w: destroy these before closing the device: %s", ErrLeak, strings.Join(names, ", "))
}

// create calls one of vulkan-go's constructors. Its info must hold no slice of structs.
func create[Info interface{ Free() }, H any](d *Device, call string, info Info,
	constructor func(vulkan.Device, Info, *vulkan.AllocationCallbacks, *H) vulkan.Result,
) (C.Handle, error) {
	var made H
	d.enter()
	result := constructor(d.handle, info, nil, &made)
	info.Free()
	runtime.KeepAlive(info) // Its C copy pointed into its slices.
	if err := d.finish(call, C.Result(result)); err != nil {
		return 0, err
	}
	return as[C.Handle](made), nil
}

// destroy calls one of vulkan-go's destructors, unless the handle is null.
func destroy[H any](d *Device, handle C.Handle, destructor func(vulkan.Device, H, *vulkan.AllocationCallbacks)) {
	if handle != 0 {
		d.enter()
		destructor(d.handle, as[H](handle), nil)
		d.leave()
	}
}

func cannotCreate(kind, name string, err error) error {
	return fmt.Errorf("cannot create %s %q: %w", kind, name, err)
}

func bool32(b bool) vulkan.Bool32 {
	if b {
		return vulkan.True
	}
	return vulkan.False
}
