package gltf

import (
	"slices"

	"github.com/weft/weft/scene"
)

// mendRoots deals with exporters that list nodes in a scene that are not roots, where it is plain what they mean.
// What is left, such as a cycle or an index out of range, is for scene.NewModel to refuse.
func mendRoots(data *scene.ModelData) {
	nodes := data.Nodes
	var listed []int
	for _, s := range data.Scenes {
		listed = append(listed, s.Roots...)
	}
	// A parent that is in no scene is scaffolding that the exporter left behind.
	shownUnder, isListed := descend(nodes, listed), setOf(listed)
	isChild := map[int]bool{}
	for i := range nodes {
		if shownUnder[i] < 0 {
			nodes[i].Children = slices.DeleteFunc(nodes[i].Children, func(child int) bool {
				return isListed[child] && child >= 0 && child < len(nodes)
			})
		}
		for _, child := range nodes[i].Children {
			if isListed[child] {
				isChild[child] = true
			}
		}
	}
	// A node that is listed twice, or as well as the root of its tree, is shown once.
	rootOf := descend(nodes, slices.DeleteFunc(listed, func(i int) bool { return isChild[i] }))
	for i := range data.Scenes {
		roots := &data.Scenes[i].Roots
		inScene, seen := setOf(*roots), map[int]bool{}
		*roots = slices.DeleteFunc(*roots, func(node int) bool {
			repeated := seen[node] || isChild[node] && node >= 0 && node < len(nodes) && inScene[rootOf[node]]
			seen[node] = true
			return repeated
		})
	}
}

// descend returns, for each node, one of the starts from which it is reached, or -1.
func descend(nodes []scene.Node, starts []int) []int {
	from := slices.Repeat([]int{-1}, len(nodes))
	var queue []int
	reach := func(node, start int) {
		if node >= 0 && node < len(nodes) && from[node] < 0 {
			from[node] = start
			queue = append(queue, node)
		}
	}
	for _, start := range starts {
		reach(start, start)
	}
	for i := 0; i < len(queue); i++ {
		for _, child := range nodes[queue[i]].Children {
			reach(child, from[queue[i]])
		}
	}
	return from
}

func setOf(list []int) map[int]bool {
	set := make(map[int]bool, len(list))
	for _, i := range list {
		set[i] = true
	}
	return set
}
