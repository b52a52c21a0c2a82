package vk

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/vulkan-go/vulkan"
)

// Devices lists the machine's devices, and marks the one that Open would pick with the same
// config. If it would pick none, the list comes with Open's error.
func Devices(config Config) ([]Info, error) {
	var in instance
	defer in.close()
	gate.Lock()
	defer gate.Unlock()
	adapters, _, err := in.survey(config)
	return infos(adapters), err
}

// survey opens the instance and picks among its devices.
func (in *instance) survey(config Config) (adapters []adapter, picked int, err error) {
	if err := in.open(config); err != nil {
		return nil, 0, err
	}
	if adapters, err = in.adapters(); err != nil {
		return nil, 0, err
	}
	if picked, err = pick(infos(adapters), config.Device); err == nil {
		adapters[picked].info.Picked = true
	}
	return adapters, picked, err
}

func infos(adapters []adapter) (list []Info) {
	for _, a := range adapters {
		list = append(list, a.info)
	}
	return list
}

// pick returns the best usable device among those that match. Of equals, the first wins.
func pick(devices []Info, wanted string) (int, error) {
	matches := func(d Info) bool { return strings.Contains(strings.ToLower(d.Name), strings.ToLower(wanted)) }
	// A number too long to be an index is part of a name, like 4090.
	if index, err := strconv.Atoi(wanted); err == nil && len(wanted) <= 2 {
		matches = func(d Info) bool { return d.Index == index }
	}
	best := -1
	var present []string
	for i, d := range devices {
		if d.Unusable != "" {
			present = append(present, fmt.Sprintf("%d %q (%s)", d.Index, d.Name, d.Unusable))
			continue
		}
		present = append(present, fmt.Sprintf("%d %q", d.Index, d.Name))
		if matches(d) && (best < 0 || d.Kind > devices[best].Kind) {
			best = i
		}
	}
	switch {
	case best >= 0:
		return best, nil
	case wanted == "":
		return 0, fmt.Errorf("%w has a usable device, of %s: %s", ErrNoDriver, strings.Join(present, ", "), installDriver)
	}
	return 0, fmt.Errorf("no usable device matches %q: choose from %s", wanted, strings.Join(present, ", "))
}

// family is a queue family that a device offers.
type family struct {
	flags    vulkan.QueueFlagBits
	presents bool
}

// families holds the index of the family for each job, or -1 where none will do.
type families struct{ graphics, transfer, present int }

func chooseFamilies(offered []family) families {
	draws := func(f family) bool { return f.flags&vulkan.QueueGraphicsBit != 0 }
	both := slices.IndexFunc(offered, func(f family) bool { return draws(f) && f.presents })
	chosen := families{graphics: both, present: both}
	if both < 0 {
		chosen.graphics = slices.IndexFunc(offered, draws)
		chosen.present = slices.IndexFunc(offered, func(f family) bool { return f.presents })
	}
	// A family that does nothing but copy is a DMA engine, which runs beside the drawing.
	// Video queues can copy too, and are not that.
	chosen.transfer = slices.IndexFunc(offered, func(f family) bool {
		return f.flags&^(vulkan.QueueSparseBindingBit|vulkan.QueueProtectedBit) == vulkan.QueueTransferBit
	})
	if chosen.transfer < 0 {
		chosen.transfer = chosen.graphics
	}
	return chosen
}
