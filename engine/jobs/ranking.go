package jobs

import (
	"math"
	"slices"

	"gridhop/engine/sim"
)

// ranking keeps numbered items in order, and finds the first that is small enough in
// O(log n), however many larger ones come before it. That is what keeps Min-Min fast
// under a backlog. It is a treap whose nodes summarise their subtrees.
type ranking struct {
	nodes []node // item i is node i+1; node 0 is the empty tree
	root  int32
	count int
}

// rank places an item by key, then by order, which must be unique.
type rank struct {
	key   int64
	order int
	size  int32
	due   sim.Time
}

type node struct {
	rank
	soonest           sim.Time // of the subtree, as are the next two
	smallest, largest int32
	left, right       int32
	priority          uint32 // 0 while the item is not ranked
}

// rising returns a key that orders numbers >= 0.
func rising(x float64) int64 { return int64(math.Float64bits(x)) }

func newRanking(items int) ranking {
	r := ranking{nodes: make([]node, items+1)}
	r.nodes[0] = node{soonest: sim.Never, smallest: math.MaxInt32, largest: math.MinInt32}
	return r
}

func (r *ranking) grow(items int) {
	for len(r.nodes) <= items {
		r.nodes = append(r.nodes, node{})
	}
}

func (r ranking) clone() ranking { return ranking{slices.Clone(r.nodes), r.root, r.count} }

func (r *ranking) empty() bool       { return r.root == 0 }
func (r *ranking) smallest() int32   { return r.nodes[r.root].smallest }
func (r *ranking) largest() int32    { return r.nodes[r.root].largest }
func (r *ranking) soonest() sim.Time { return r.nodes[r.root].soonest }

func (a *rank) before(b *rank) bool { return a.key < b.key || a.key == b.key && a.order < b.order }

// set ranks an item, or moves it.
func (r *ranking) set(item int32, key int64, order int, size int32, due sim.Time) {
	n := &r.nodes[item+1]
	if n.priority != 0 {
		r.remove(item)
	}
	mixed := uint64(order+1) * 0x9e3779b97f4a7c15
	n.key, n.order, n.size, n.due = key, order, size, due
	n.left, n.right, n.priority = 0, 0, uint32((mixed^mixed>>32)*0xbf58476d1ce4e5b9>>32)|1
	n.soonest, n.smallest, n.largest = due, size, size
	if r.count++; r.count == 1 { // the usual state of a queue
		r.root = item + 1
	} else {
		r.root = r.insert(r.root, item+1)
	}
}

// remove does nothing to an item that is not ranked.
func (r *ranking) remove(item int32) {
	n := &r.nodes[item+1]
	if n.priority == 0 {
		return
	}
	if r.count--; r.count == 0 {
		r.root = 0
	} else {
		r.root = r.without(r.root, item+1)
	}
	n.priority = 0
}

func (r *ranking) summarise(tree int32) int32 {
	n := &r.nodes[tree]
	left, right := &r.nodes[n.left], &r.nodes[n.right]
	n.soonest = min(n.due, left.soonest, right.soonest)
	n.smallest = min(n.size, left.smallest, right.smallest)
	n.largest = max(n.size, left.largest, right.largest)
	return tree
}

func (r *ranking) insert(tree, added int32) int32 {
	if tree == 0 {
		return added
	}
	n, a := &r.nodes[tree], &r.nodes[added]
	switch {
	case a.priority > n.priority:
		a.left, a.right = r.split(tree, &a.rank)
		tree = added
	case a.before(&n.rank):
		n.left = r.insert(n.left, added)
	default:
		n.right = r.insert(n.right, added)
	}
	return r.summarise(tree)
}

func (r *ranking) split(tree int32, at *rank) (before, after int32) {
	if tree == 0 {
		return 0, 0
	}
	n := &r.nodes[tree]
	if n.before(at) {
		n.right, after = r.split(n.right, at)
		return r.summarise(tree), after
	}
	before, n.left = r.split(n.left, at)
	return before, r.summarise(tree)
}

func (r *ranking) without(tree, removed int32) int32 {
	n := &r.nodes[tree]
	switch {
	case tree == removed:
		return r.join(n.left, n.right)
	case r.nodes[removed].before(&n.rank):
		n.left = r.without(n.left, removed)
	default:
		n.right = r.without(n.right, removed)
	}
	return r.summarise(tree)
}

func (r *ranking) join(before, after int32) int32 {
	if before == 0 || after == 0 {
		return before | after
	}
	b, a := &r.nodes[before], &r.nodes[after]
	if b.priority > a.priority {
		b.right = r.join(b.right, after)
		return r.summarise(before)
	}
	a.left = r.join(before, a.left)
	return r.summarise(after)
}

// find returns the first item of some kind, of which there must be one.
func (r *ranking) find(inTree, isItem func(*node) bool) int32 {
	for tree := r.root; ; {
		switch n := &r.nodes[tree]; {
		case inTree(&r.nodes[n.left]):
			tree = n.left
		case isItem(n):
			return tree - 1
		default:
			tree = n.right
		}
	}
}

// firstWithin returns the first item of at most this size. There must be one, as for the next two.
func (r *ranking) firstWithin(size int32) int32 {
	return r.find(func(n *node) bool { return n.smallest <= size }, func(n *node) bool { return n.size <= size })
}

func (r *ranking) firstAbove(size int32) int32 {
	return r.find(func(n *node) bool { return n.largest > size }, func(n *node) bool { return n.size > size })
}

func (r *ranking) firstDue(now sim.Time) int32 {
	return r.find(func(n *node) bool { return n.soonest <= now }, func(n *node) bool { return n.due <= now })
}

// eachWithin visits the items of at most this size in order, until visit returns false.
// The ranking must not change meanwhile.
func (r *ranking) eachWithin(size int32, visit func(item int32) bool) { r.walk(r.root, size, visit) }

func (r *ranking) walk(tree, size int32, visit func(item int32) bool) bool {
	n := &r.nodes[tree]
	if tree == 0 || n.smallest > size {
		return true
	}
	return r.walk(n.left, size, visit) && (n.size > size || visit(tree-1)) && r.walk(n.right, size, visit)
}
