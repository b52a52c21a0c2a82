package draco

import (
	"fmt"
	"math"
	"slices"
)

// How an attribute's values are stored.
const (
	asBytes = iota
	asIntegers
	asQuantized
	asOctahedral
)

// group is attributes that share an order.
type group struct {
	table      *table // nil in a sequential stream
	traversal  byte
	attributes []attribute
}

type attribute struct {
	id         uint64
	isPosition bool
	kind       dataType
	width      int
	normalized bool
	storage    byte
	wanted     bool

	order    *order // nil in a sequential stream, whose entries are its points
	entries  int
	bytes    []byte
	integers []int32

	// The integers span 2^bits - 1 steps.
	bits   byte
	origin []byte // a float for each component
	span   float32
}

// integerWidth is how many integers an entry has.
func (a *attribute) integerWidth() int {
	if a.storage == asOctahedral {
		return 2
	}
	return a.width
}

func (d *decoder) readAttributes(requests []Request) error {
	groups := d.readGroups()
	if d.err != nil {
		return d.err
	}
	chosen := make([]*attribute, len(requests))
	for i, request := range requests {
		chosen[i] = find(groups, func(a *attribute) bool { return a.id == uint64(request.ID) })
		switch a := chosen[i]; {
		case a == nil:
			return fmt.Errorf("the stream has no attribute %d", request.ID)
		case a.width != request.Width:
			return fmt.Errorf("attribute %d of the stream has %d components, and its accessor has %d", a.id, a.width, request.Width)
		}
		chosen[i].wanted = true
	}
	// Other attributes may be predicted from these.
	if a := find(groups, func(a *attribute) bool { return a.isPosition }); a != nil && a.integerWidth() == 3 {
		a.wanted = true
		d.positions = a
	}
	for i := range groups {
		d.readGroup(&groups[i])
		if d.err != nil {
			return d.err
		}
	}
	if d.surface != nil {
		d.pointCorner = make([]int32, d.mesh.Points)
		for corner, point := range d.mesh.Indices {
			d.pointCorner[point] = int32(corner)
		}
	}
	d.mesh.Attributes = make([]Attribute, len(requests))
	for i, a := range chosen {
		d.mesh.Attributes[i] = Attribute{Values: d.values(a), Full: a.kind.full, Normalized: a.normalized}
	}
	return nil
}

func find(groups []group, matches func(*attribute) bool) *attribute {
	for _, g := range groups {
		for i := range g.attributes {
			if matches(&g.attributes[i]) {
				return &g.attributes[i]
			}
		}
	}
	return nil
}

func (d *decoder) readGroups() []group {
	groups := make([]group, d.byte())
	var taken []int8
	for i := 0; d.surface != nil && i < len(groups); i++ {
		layer, hasSeams, traversal := max(int8(d.byte()), -1), d.byte() != 0, d.byte()
		switch {
		case int(layer) >= len(d.layers) || hasSeams && layer < 0 || slices.Contains(taken, layer):
			d.fail(corrupt("its attributes do not match its seams"))
		case traversal > byDegree || hasSeams && traversal != depthFirst:
			d.fail(corrupt("its attributes have the unknown order %d", traversal))
		case hasSeams:
			groups[i] = group{table: d.layers[layer]}
		default:
			groups[i] = group{table: d.surface, traversal: traversal}
		}
		taken = append(taken, layer)
	}
	left := MaxAttributes
	for i := range groups {
		attributes := make([]attribute, d.count(min(left, len(d.data)), "attributes"))
		left -= len(attributes)
		for k := range attributes {
			d.describe(&attributes[k])
		}
		for k := range attributes {
			a := &attributes[k]
			a.storage = d.byte()
			isFloat := a.kind == dataTypes[float32Type]
			if a.storage > asOctahedral || a.storage >= asQuantized && !isFloat || a.storage == asOctahedral && a.width != 3 {
				d.fail(corrupt("attribute %d cannot have the coding %d", a.id, a.storage))
			}
		}
		groups[i].attributes = attributes
	}
	return groups
}

func (d *decoder) describe(a *attribute) {
	a.isPosition = d.byte() == 0
	kind := d.byte()
	a.width = int(d.byte())
	a.normalized = d.byte() != 0
	a.id = d.varint()
	if kind == 0 || int(kind) >= len(dataTypes) || a.width == 0 {
		d.fail(corrupt("attribute %d has %d components of type %d", a.id, a.width, kind))
		return
	}
	a.kind = dataTypes[kind]
}

func (d *decoder) readGroup(g *group) {
	var o *order
	entries := d.mesh.Points
	if g.table != nil {
		o = g.table.order(g.traversal)
		if entries = len(o.corners); entries > d.mesh.Points {
			d.fail(errFaces)
		}
	}
	for i := 0; i < len(g.attributes) && d.err == nil; i++ {
		a := &g.attributes[i]
		a.order, a.entries = o, entries
		if a.storage == asBytes {
			a.bytes = d.take(uint64(entries) * uint64(a.width*a.kind.size))
		} else {
			d.readPredicted(a)
		}
	}
	for i := range g.attributes {
		d.readScale(&g.attributes[i])
	}
}

func (d *decoder) readScale(a *attribute) {
	const mostBits = 30
	leastBits := byte(1)
	switch a.storage {
	case asQuantized:
		a.origin = d.take(4 * uint64(a.width))
		a.span = math.Float32frombits(uint32(d.int32()))
	case asOctahedral:
		leastBits = 2
	default:
		return
	}
	if a.bits = d.byte(); a.bits < leastBits || a.bits > mostBits {
		d.fail(corrupt("attribute %d is quantised to %d bits", a.id, a.bits))
	}
}
