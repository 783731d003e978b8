package matching

import "slices"

// A blossom is a vertex, or an odd cycle of blossoms that the search treats as one vertex.
type blossom struct {
	parent *blossom
	// children start with the one that holds the base. edges[i] leads from children[i] to the next, and the odd ones are matched.
	children []*blossom
	edges    []edge
	// base is the one vertex that has no partner inside.
	base  int
	dual  int64
	label label
	// entry is the edge by which the tree reaches an inner blossom.
	entry edge
}

func (b *blossom) eachVertex(visit func(int)) {
	if b.children == nil {
		visit(b.base)
	}
	for _, child := range b.children {
		child.eachVertex(visit)
	}
}

func (g *graph) makeTop(b *blossom) {
	b.parent = nil
	b.eachVertex(func(v int) { g.top[v] = b })
}

// childWith is the index of the child that holds a vertex.
func (g *graph) childWith(b *blossom, v int) int {
	child := g.leaf[v]
	for child.parent != b {
		child = child.parent
	}
	return slices.Index(b.children, child)
}

// shrink makes a blossom of the cycle that an edge between two outer blossoms closes.
func (g *graph) shrink(e edge) {
	left, leftEdges := g.pathToRoot(g.top[e.from])
	right, rightEdges := g.pathToRoot(g.top[e.to])
	l, r := len(left)-1, len(right)-1
	for l > 0 && r > 0 && left[l-1] == right[r-1] {
		l, r = l-1, r-1
	}
	b := &blossom{base: left[l].base, label: outer, children: []*blossom{left[l]}}
	for i := l - 1; i >= 0; i-- {
		b.children, b.edges = append(b.children, left[i]), append(b.edges, leftEdges[i].reversed())
	}
	b.children, b.edges = append(b.children, right[:r]...), slices.Concat(b.edges, []edge{e}, rightEdges[:r])

	g.makeTop(b)
	for _, child := range b.children {
		if child.parent = b; child.label == inner {
			child.eachVertex(g.addOuter)
		}
	}
	b.eachVertex(func(v int) {
		if g.nearest[v] != none && g.top[g.nearest[v]] == b {
			g.nearest[v] = none
			for _, other := range g.outers {
				g.consider(other, v)
			}
		}
	})
}

// expand takes an inner blossom apart. The even path from its entry to its base stays in the tree.
func (g *graph) expand(b *blossom) {
	i, entry := g.childWith(b, b.entry.to), b.entry
	for _, child := range b.children {
		child.label = outside
		g.makeTop(child)
	}
	for {
		if b.children[i].label, b.children[i].entry = inner, entry; i == 0 {
			return
		}
		if i%2 == 0 {
			g.makeOuter(b.children[i-1])
			i, entry = i-2, b.edges[i-2].reversed()
		} else {
			g.makeOuter(b.children[i+1])
			i, entry = (i+2)%len(b.children), b.edges[i+1]
		}
	}
}

// rebase matches all of a blossom's vertices among themselves, except one.
func (g *graph) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	first := g.childWith(b, v)
	b.base = v
	b.children = slices.Concat(b.children[first:], b.children[:first])
	b.edges = slices.Concat(b.edges[first:], b.edges[:first])
	g.rebase(b.children[0], v)
	for i := 1; i < len(b.edges); i += 2 {
		e := b.edges[i]
		g.rebase(b.children[i], e.from)
		g.rebase(b.children[i+1], e.to)
		g.match(e.from, e.to)
	}
}
