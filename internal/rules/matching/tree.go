package matching

import "math"

// A label is a blossom's place in the tree that is growing. It is also the direction in which its duals move.
type label int64

const (
	inner   label = -1
	outside label = 0
	outer   label = 1
)

// matchByTree grows a tree of alternating paths from a vertex, until one reaches another that has no partner.
func (g *graph) matchByTree(root int) bool {
	for v := range g.top {
		g.top[v].label, g.nearest[v] = outside, none
	}
	g.outers = g.outers[:0]
	g.makeOuter(g.top[root])
	for {
		v, change := g.nextEvent()
		if v == none {
			return false
		}
		g.moveDuals(change)
		switch b, e := g.top[v], (edge{g.nearest[v], v}); {
		case b.label == inner:
			g.expand(b)
		case b.label == outer:
			g.shrink(e)
		case g.partner[b.base] == none:
			g.augment(e)
			return true
		default:
			b.label, b.entry = inner, e
			g.makeOuter(g.top[g.partner[b.base]])
		}
	}
}

func (g *graph) makeOuter(b *blossom) {
	b.label = outer
	b.eachVertex(g.addOuter)
}

func (g *graph) addOuter(v int) {
	g.outers = append(g.outers, v)
	for w := range g.nearest {
		g.consider(v, w)
	}
}

// consider makes an outer vertex the nearest to another, if it is.
func (g *graph) consider(outer, v int) {
	if g.top[outer] != g.top[v] && g.allows(outer, v) && (g.nearest[v] == none || g.slack(outer, v) < g.slack(v, g.nearest[v])) {
		g.nearest[v] = outer
	}
}

// nextEvent finds the least change of the duals that makes an edge usable, or uses up an inner blossom's dual.
func (g *graph) nextEvent() (vertex int, change int64) {
	vertex, change = none, math.MaxInt64
	for v, b := range g.top {
		needed := int64(math.MaxInt64)
		switch {
		case b.label == inner && b.children != nil:
			needed = b.dual
		case b.label == outer && g.nearest[v] != none:
			needed = g.slack(v, g.nearest[v]) / 2
		case b.label == outside && g.nearest[v] != none:
			needed = g.slack(v, g.nearest[v])
		}
		// Of equals, one that ends the search is best.
		if needed < change || needed == change && vertex != none && b.label == outside && g.partner[b.base] == none {
			vertex, change = v, needed
		}
	}
	return vertex, change
}

func (g *graph) moveDuals(change int64) {
	for v, b := range g.top {
		if g.dual[v] += int64(b.label) * change; b.base == v {
			b.dual += int64(b.label) * change
		}
	}
}

// augment matches an edge from the tree to a blossom without a partner, and flips the path from there to the root.
func (g *graph) augment(e edge) {
	for {
		above := g.partner[g.top[e.from].base]
		g.rebase(g.top[e.from], e.from)
		g.rebase(g.top[e.to], e.to)
		if g.match(e.from, e.to); above == none {
			return
		}
		e = g.top[above].entry
	}
}

// pathToRoot gives a blossom and its ancestors, and the edge that leads up from each but the last.
func (g *graph) pathToRoot(b *blossom) (path []*blossom, up []edge) {
	for {
		path = append(path, b)
		e := edge{b.base, g.partner[b.base]}
		if b.label == inner {
			e = b.entry.reversed()
		}
		if e.to == none {
			return path, up
		}
		up, b = append(up, e), g.top[e.to]
	}
}
