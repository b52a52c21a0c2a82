package scene

import (
	"fmt"
	"slices"
)

func (m *Model) hasNode(i int) bool { return i >= 0 && i < len(m.data.Nodes) }

func (m *Model) linkNodes() error {
	nodes := m.data.Nodes
	m.parents = slices.Repeat([]int{-1}, len(nodes))
	for i := range nodes {
		for _, child := range nodes[i].Children {
			if !m.hasNode(child) {
				return fmt.Errorf("node %d has child %d, but there are only %d nodes", i, child, len(nodes))
			}
			if m.parents[child] >= 0 {
				return fmt.Errorf("node %d is a child of both node %d and node %d: nodes must form trees, with no sharing and no cycle", child, m.parents[child], i)
			}
			m.parents[child] = i
		}
	}
	for i, parent := range m.parents {
		if parent < 0 {
			m.order = append(m.order, i)
		}
	}
	if len(m.data.Scenes) == 0 {
		m.data.Scenes = []ModelScene{{Roots: slices.Clone(m.order)}}
	}
	reached := make([]bool, len(nodes))
	for i := 0; i < len(m.order); i++ {
		reached[m.order[i]] = true
		m.order = append(m.order, nodes[m.order[i]].Children...)
	}
	if lost := slices.Index(reached, false); lost >= 0 {
		for range nodes { // Enough steps up end inside the cycle, not on a branch that hangs from it.
			lost = m.parents[lost]
		}
		return fmt.Errorf("node %d is its own ancestor: the hierarchy has a cycle", lost)
	}
	return nil
}

func (m *Model) checkScenes() error {
	if m.data.Scene < 0 || m.data.Scene >= len(m.data.Scenes) {
		return fmt.Errorf("there is no scene %d: the model has %d", m.data.Scene, len(m.data.Scenes))
	}
	listedBy := make([]int, len(m.data.Nodes))
	for i, scene := range m.data.Scenes {
		for _, root := range scene.Roots {
			switch {
			case !m.hasNode(root):
				return fmt.Errorf("scene %d has node %d, but there are only %d nodes", i, root, len(m.data.Nodes))
			case m.parents[root] >= 0:
				return fmt.Errorf("scene %d has node %d as a root, but it is a child of node %d", i, root, m.parents[root])
			case listedBy[root] == i+1:
				return fmt.Errorf("scene %d has node %d twice", i, root)
			}
			listedBy[root] = i + 1
		}
	}
	return nil
}

func (m *Model) checkNodes() error {
	for i := range m.data.Nodes {
		node := &m.data.Nodes[i]
		m.objects += 1 + len(node.Parts)*max(1, len(node.Instances))
		if m.objects > MaxObjects {
			return fmt.Errorf("the model has more than %d objects, which is the limit", MaxObjects)
		}
		if slices.ContainsFunc(node.Parts, func(part Part) bool { return part.Mesh == nil }) {
			return fmt.Errorf("node %d has a part with no mesh", i)
		}
		if node.Light != nil {
			if err := node.Light.check(); err != nil {
				return fmt.Errorf("node %d: %w", i, err)
			}
		}
		if node.Camera != nil {
			if err := node.Camera.check(); err != nil {
				return fmt.Errorf("node %d: %w", i, err)
			}
		}
	}
	return nil
}
