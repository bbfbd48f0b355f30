package sim

import (
	"iter"
	"math"
	"slices"
	"unsafe"
)

// Ranking keeps numbered items in order, and finds the first that is small or large enough in
// O(log n), however many others come before it. That is what keeps Min-Min fast under a
// backlog. It is a treap whose nodes summarise their subtrees.
type Ranking struct {
	nodes []rankNode // item i is node i+1; node 0 is the empty tree
	root  int32
	count int
}

// Rank places an item by Key, then by Order, which must be unique. Size and Due can be searched for.
type Rank struct {
	Key   int64
	Order int
	Size  int32
	Due   Time
}

type rankNode struct {
	Rank
	soonest             Time // of the subtree, as are the next two
	smallest, largest   int32
	left, right, parent int32
	priority            uint32 // 0 while the item is not ranked
}

// Rising returns a key that puts the least of some numbers >= 0 first.
func Rising(x float64) int64 { return int64(math.Float64bits(x)) }

// Falling returns a key that puts the greatest of some numbers >= 0 first.
func Falling(x float64) int64 { return -Rising(x) }

// NewRanking returns an empty ranking. Its memory follows the highest item that has been ranked.
func NewRanking() Ranking {
	return Ranking{nodes: []rankNode{{soonest: Never, smallest: math.MaxInt32, largest: math.MinInt32}}}
}

// Clone returns an independent copy.
func (r *Ranking) Clone() Ranking { return Ranking{slices.Clone(r.nodes), r.root, r.count} }

// Bytes is the memory that a Clone takes.
func (r *Ranking) Bytes() int { return int(unsafe.Sizeof(rankNode{})) * len(r.nodes) }

// Len counts the ranked items.
func (r *Ranking) Len() int { return r.count }

// Smallest returns the least Size, or math.MaxInt32 if nothing is ranked.
func (r *Ranking) Smallest() int32 { return r.nodes[r.root].smallest }

// Largest returns the greatest Size, or math.MinInt32 if nothing is ranked.
func (r *Ranking) Largest() int32 { return r.nodes[r.root].largest }

// Soonest returns the earliest Due, or Never if nothing is ranked.
func (r *Ranking) Soonest() Time { return r.nodes[r.root].soonest }

func (a *Rank) before(b *Rank) bool { return a.Key < b.Key || a.Key == b.Key && a.Order < b.Order }

// Set ranks an item, or moves it. It is quickest if the item keeps its Key and Order.
func (r *Ranking) Set(item int32, rank Rank) {
	if len(r.nodes) <= int(item)+1 {
		r.nodes = append(r.nodes, make([]rankNode, int(item)+2-len(r.nodes))...)
	}
	n := &r.nodes[item+1]
	if n.priority != 0 {
		if n.Key == rank.Key && n.Order == rank.Order {
			n.Size, n.Due = rank.Size, rank.Due
			r.summariseUpwards(item + 1)
			return
		}
		r.Remove(item)
	}
	n.Rank, n.soonest, n.smallest, n.largest = rank, rank.Due, rank.Size, rank.Size
	n.left, n.right, n.parent, n.priority = 0, 0, 0, priorityOf(rank.Order)
	r.count++
	if r.root == 0 { // This is the usual state of a queue.
		r.root = item + 1
	} else {
		r.insert(item + 1)
	}
}

// priorityOf is a hash, and never 0.
func priorityOf(order int) uint32 {
	mixed := uint64(order+1) * 0x9e3779b97f4a7c15
	return uint32((mixed^mixed>>32)*0xbf58476d1ce4e5b9>>32) | 1
}

// insert goes down to where the node's priority belongs, and splits what it finds there into the node's two children.
func (r *Ranking) insert(added int32) {
	a, link := &r.nodes[added], &r.root
	for n := &r.nodes[*link]; n.priority >= a.priority; n = &r.nodes[*link] {
		n.soonest, n.smallest, n.largest = min(n.soonest, a.Due), min(n.smallest, a.Size), max(n.largest, a.Size)
		a.parent, link = *link, &n.right
		if a.before(&n.Rank) {
			link = &n.left
		}
	}
	if *link != 0 {
		a.left, a.right = r.split(*link, &a.Rank)
		r.summarise(added)
	}
	*link = added
}

// Remove does nothing to an item that is not ranked.
func (r *Ranking) Remove(item int32) {
	if len(r.nodes) <= int(item)+1 || r.nodes[item+1].priority == 0 {
		return
	}
	n := &r.nodes[item+1]
	n.priority = 0
	r.count--
	rest := n.left | n.right
	if n.left != 0 && n.right != 0 {
		rest = r.join(n.left, n.right)
	}
	if r.root == item+1 {
		r.root = rest
		return
	}
	if parent := &r.nodes[n.parent]; parent.left == item+1 {
		parent.left = rest
	} else {
		parent.right = rest
	}
	r.summariseUpwards(n.parent)
}

// summarise takes in a node's children, and tells them their parent.
func (r *Ranking) summarise(tree int32) int32 {
	n := &r.nodes[tree]
	left, right := &r.nodes[n.left], &r.nodes[n.right]
	left.parent, right.parent = tree, tree
	n.soonest = min(n.Due, left.soonest, right.soonest)
	n.smallest = min(n.Size, left.smallest, right.smallest)
	n.largest = max(n.Size, left.largest, right.largest)
	return tree
}

func (r *Ranking) summariseUpwards(tree int32) {
	for r.summarise(tree) != r.root {
		tree = r.nodes[tree].parent
	}
}

func (r *Ranking) split(tree int32, at *Rank) (before, after int32) {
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

func (r *Ranking) join(before, after int32) int32 {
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
func (r *Ranking) find(inTree, isItem func(*rankNode) bool) int32 {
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

// FirstAtMost returns the first item of at most a size. There must be one.
func (r *Ranking) FirstAtMost(size int32) int32 {
	return r.find(func(n *rankNode) bool { return n.smallest <= size }, func(n *rankNode) bool { return n.Size <= size })
}

// FirstAtLeast returns the first item of at least a size. There must be one.
func (r *Ranking) FirstAtLeast(size int32) int32 {
	return r.find(func(n *rankNode) bool { return n.largest >= size }, func(n *rankNode) bool { return n.Size >= size })
}

// FirstDue returns the first item that is due by a time. There must be one.
func (r *Ranking) FirstDue(now Time) int32 {
	return r.find(func(n *rankNode) bool { return n.soonest <= now }, func(n *rankNode) bool { return n.Due <= now })
}

// AtMost visits the items of at most a size, in order. The ranking must not change meanwhile.
func (r *Ranking) AtMost(size int32) iter.Seq[int32] {
	return func(visit func(int32) bool) { r.walk(r.root, math.MinInt32, size, visit) }
}

// AtLeast visits the items of at least a size, in order. The ranking must not change meanwhile.
func (r *Ranking) AtLeast(size int32) iter.Seq[int32] {
	return func(visit func(int32) bool) { r.walk(r.root, size, math.MaxInt32, visit) }
}

func (r *Ranking) walk(tree, least, most int32, visit func(item int32) bool) bool {
	for tree != 0 {
		n := &r.nodes[tree]
		if n.smallest > most || n.largest < least {
			break
		}
		if n.left != 0 && !r.walk(n.left, least, most, visit) || least <= n.Size && n.Size <= most && !visit(tree-1) {
			return false
		}
		tree = n.right
	}
	return true
}
