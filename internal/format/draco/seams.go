package draco

import "slices"

// cutLayers makes the layers, and then the points.
func (d *decoder) cutLayers(seams []flags, leftmost []int32) {
	onAnySeam := make([]bool, len(leftmost))
	var cut []*table
	d.layers = make([]*table, len(seams))
	for i := range seams {
		if d.layers[i] = d.surface.cut(&seams[i], leftmost, onAnySeam); d.layers[i] != d.surface {
			cut = append(cut, d.layers[i])
		}
	}
	d.numberPoints(cut, leftmost, onAnySeam)
}

// cut reads a flag for each inner edge, and returns the surface opened along those that are set.
func (t *table) cut(seams *flags, leftmost []int32, onAnySeam []bool) *table {
	var opposite []int32
	var onSeam []bool
	edges := 0
	for i, far := range t.opposite {
		corner := int32(i)
		if far < corner || !seams.next() {
			continue
		}
		if edges == 0 {
			opposite, onSeam = slices.Clone(t.opposite), make([]bool, len(leftmost))
		}
		edges++
		opposite[corner], opposite[far] = none, none
		after, before := neighbours(corner)
		onSeam[t.vertex[after]], onSeam[t.vertex[before]] = true, true
	}
	if edges == 0 {
		return t
	}
	layer := &table{vertex: slices.Clone(t.vertex), opposite: opposite, open: append(make([]bool, 0, len(t.open)+2*edges), t.open...)}
	for vertex, isCut := range onSeam {
		if isCut {
			onAnySeam[vertex] = true
			layer.divide(t, int32(vertex), leftmost[vertex])
		}
	}
	return layer
}

// divide gives each wedge between the seams around a vertex of the surface its own vertex. The first keeps the number.
func (t *table) divide(surface *table, vertex, start int32) {
	first := start
	for corner := t.left(first); corner != none && corner != start; corner = t.left(corner) {
		first = corner
	}
	t.open[vertex] = true
	for corner := surface.right(first); corner != none && corner != first; corner = surface.right(corner) {
		if t.opposite[next(corner)] == none {
			vertex = int32(len(t.open))
			t.open = append(t.open, true)
		}
		t.vertex[corner] = vertex
	}
}

// numberPoints goes by vertex, and around each to the right.
func (d *decoder) numberPoints(cut []*table, leftmost []int32, onAnySeam []bool) {
	surface := d.surface
	indices := make([]uint32, len(surface.vertex))
	firstPoint := make([]uint32, len(leftmost))
	var points uint32
	for vertex, start := range leftmost {
		if start == none {
			continue
		}
		firstPoint[vertex] = points
		points++
		if !onAnySeam[vertex] {
			continue
		}
		if !surface.open[vertex] {
			start = surface.afterSeam(cut, start)
		}
		indices[start] = points - 1
		for before, corner := start, surface.right(start); corner != none && corner != start; corner = surface.right(corner) {
			if slices.ContainsFunc(cut, func(layer *table) bool { return layer.vertex[corner] != layer.vertex[before] }) {
				points++
			}
			indices[corner] = points - 1
			before = corner
		}
	}
	for corner, vertex := range surface.vertex {
		if !onAnySeam[vertex] {
			indices[corner] = firstPoint[vertex]
		}
	}
	d.mesh.Points, d.mesh.Indices = int(points), indices
}

// afterSeam returns the corner at which a closed fan's points begin: the first past a seam of the first layer that divides it.
func (t *table) afterSeam(cut []*table, start int32) int32 {
	for _, layer := range cut {
		for corner := t.right(start); corner != none && corner != start; corner = t.right(corner) {
			if layer.vertex[corner] != layer.vertex[start] {
				return corner
			}
		}
	}
	return start
}
