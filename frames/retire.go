package frames

import "slices"

// Resource is anything that can be retired: a vk object, or a range of a shared buffer.
// Its Destroy is called on the ring's goroutine.
type Resource interface{ Destroy() }

type retiree struct {
	resource Resource
	frame    uint64 // The last that may use it.
}

// Retire destroys a resource once every frame begun so far has finished, the open one included.
// That happens inside a later Begin, Wait or Close, in order of retirement; after Close, at once.
func (r *Ring) Retire(resource Resource) {
	if r.closed {
		resource.Destroy()
		return
	}
	r.retired = append(r.retired, retiree{resource, r.begun})
}

func (r *Ring) destroyRetired() {
	done := 0
	for ; done < len(r.retired) && r.retired[done].frame <= r.completed; done++ {
		r.retired[done].resource.Destroy() // It may retire something more.
	}
	r.retired = slices.Delete(r.retired, 0, done)
}
