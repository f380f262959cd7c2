// Package cycles finds the strongly connected components of a graph.
package cycles

import "slices"

// Find calls found with each component of the nodes below n, after all that it
// leads to. cyclic says that a path leads from its nodes back to themselves.
// It is Tarjan's algorithm, with a stack of its own since paths may be long.
func Find(n int, successors func(node int) []int, found func(nodes []int, cyclic bool)) {
	type visit struct {
		node, place int
		next        []int
		loops       bool
	}
	// low is 0 before a node is visited, and past n once its component is found.
	low, open, path := make([]int, n), []int(nil), []visit(nil)
	enter := func(node int) {
		next := successors(node)
		open = append(open, node)
		low[node], path = len(open), append(path, visit{node, len(open), next, slices.Contains(next, node)})
	}
	for root := range n {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			v := &path[len(path)-1]
			switch {
			case len(v.next) > 0 && low[v.next[0]] == 0:
				enter(v.next[0])
			case len(v.next) > 0:
				low[v.node], v.next = min(low[v.node], low[v.next[0]]), v.next[1:]
			case low[v.node] < v.place:
				path = path[:len(path)-1]
			default:
				nodes := open[v.place-1:]
				for _, node := range nodes {
					low[node] = n + 1
				}
				found(nodes, len(nodes) > 1 || v.loops)
				open, path = open[:v.place-1], path[:len(path)-1]
			}
		}
	}
}
