package bvh

import "slices"

// Refit gives a built tree's nodes new boxes, from those of its leaves' items.
func Refit(nodes []Node, leaf func(box *Box, first, count uint32)) {
	for i := range slices.Backward(nodes) {
		node := &nodes[i]
		if node.Count > 0 {
			leaf(&node.Box, node.First, node.Count)
			continue
		}
		node.Box = nodes[node.First].Box
		node.Box.Merge(&nodes[node.First+1].Box)
	}
}

// Cost returns how many nodes a ray that meets the root can expect to meet.
func Cost(nodes []Node) float64 {
	var sum float64
	for i := range nodes {
		sum += float64(nodes[i].Box.area())
	}
	return sum / max(float64(nodes[0].Box.area()), 1e-30)
}
