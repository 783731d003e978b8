// Package matching finds the cheapest way to put all the vertices of a graph into pairs.
//
// It is Edmonds's primal-dual blossom algorithm, as Galil describes it in "Efficient algorithms for finding
// maximum matching in graphs" (1986). It starts from a greedy matching, and grows one tree at a time.
package matching

import "slices"

// Forbidden is the cost of two vertices that must not be paired.
const Forbidden = -1

const none = -1

// Cheapest gives each of n vertices its partner, or reports that they cannot all have one.
// Cost is asked once for each a < b. The costs of any n pairs must add up to less than 2⁶⁰.
func Cheapest(n int, cost func(a, b int) int64) (partners []int, possible bool) {
	g := newGraph(n, cost)
	g.matchGreedily()
	for v := range n {
		if g.partner[v] == none && !g.matchByTree(v) {
			return nil, false
		}
	}
	return g.partner, true
}

// An edge has a direction only so that its ends can be told apart.
type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

type graph struct {
	// cost is doubled, which keeps every dual whole.
	cost    [][]int64
	partner []int
	// dual includes those of the blossoms that hold the vertex.
	dual []int64
	// leaf is each vertex as a blossom, and top the largest blossom that holds it.
	leaf, top []*blossom
	// outers are the vertices at an even depth of the tree.
	outers []int
	// nearest is, for each vertex, the outer vertex of another blossom to which it has the least slack.
	nearest []int
}

func newGraph(n int, cost func(a, b int) int64) *graph {
	g := &graph{
		cost: make([][]int64, n), partner: slices.Repeat([]int{none}, n), dual: make([]int64, n),
		leaf: make([]*blossom, n), nearest: make([]int, n),
	}
	for b := range n {
		g.leaf[b], g.cost[b] = &blossom{base: b}, make([]int64, n)
		g.cost[b][b] = Forbidden
		for a := range b {
			g.cost[a][b] = 2 * cost(a, b)
			g.cost[b][a] = g.cost[a][b]
		}
	}
	g.top = slices.Clone(g.leaf)
	return g
}

func (g *graph) allows(a, b int) bool { return g.cost[a][b] >= 0 }

// slack is how far an edge between two blossoms is from being usable.
func (g *graph) slack(a, b int) int64 { return g.cost[a][b] - g.dual[a] - g.dual[b] }

func (g *graph) match(a, b int) { g.partner[a], g.partner[b] = b, a }

// matchGreedily raises each vertex's dual as far as it goes, and takes the edges that then have no slack.
func (g *graph) matchGreedily() {
	for v := range g.partner {
		best := none
		for w := range g.partner {
			if g.partner[v] != none || !g.allows(v, w) {
				continue
			}
			if best == none || g.slack(v, w) < g.slack(v, best) || g.slack(v, w) == g.slack(v, best) && g.partner[best] != none {
				best = w
			}
		}
		if best == none {
			continue
		}
		if g.dual[v] += g.slack(v, best); g.partner[best] == none {
			g.match(v, best)
		}
	}
}
