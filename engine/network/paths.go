package network

import "slices"

// mostDistances bounds the memory of paths, at 4 bytes each.
const mostDistances = 16 << 20

// paths finds the ways to far routers. A search from both ends meets in the middle, having seen little of
// the network. Once the searches for a goal have cost as much as finding every router's distance to it, those are kept.
type paths struct {
	spent     map[int32]int
	distances map[int32][]int32
	kept      []int32 // the goals of distances, oldest first

	seen     []int // by router: search for the side of the sender, and -search for that of the goal
	search   int
	firstArc []int32 // by router on the sender's side
	fronts   [3][]int32
}

func (p *paths) forget() {
	if p != nil && len(p.spent) > 0 {
		p.spent, p.distances, p.kept = map[int32]int{}, map[int32][]int32{}, nil
	}
}

// Toward returns a router's first arc that begins a path of fewest working links to another
// router, or NoArc if there is no way. The work is how many links it had to look at.
func (n *Network) Toward(from, goal int32) (arc int32, work int) {
	if n.paths == nil {
		n.paths = &paths{spent: map[int32]int{}, distances: map[int32][]int32{}, seen: make([]int, n.Routers()), firstArc: make([]int32, n.Routers())}
	}
	p := n.paths
	if distances := p.distances[goal]; distances != nil {
		nearer := slices.IndexFunc(n.Working(from), func(neighbour int32) bool { return distances[neighbour] == distances[from]-1 })
		if nearer < 0 {
			return NoArc, 0
		}
		return n.Start[from] + int32(n.Port(from, nearer)), 0
	}
	arc, work = n.meet(from, goal)
	p.spent[goal] += work
	if p.spent[goal] > len(n.Adjacent) {
		if len(p.kept)*n.Routers() > mostDistances {
			delete(p.distances, p.kept[0])
			p.kept = p.kept[1:]
		}
		p.spent[goal], p.distances[goal], p.kept = 0, n.Distances(goal), append(p.kept, goal)
		work += len(n.Adjacent)
	}
	return arc, work
}

// meet widens the smaller side by one link at a time. The sender's front stays in the order of its
// first arcs, so each router on that side is given the least of those that lead to it.
func (n *Network) meet(from, goal int32) (arc int32, work int) {
	p := n.paths
	p.search++
	near, far, spare := p.fronts[0][:0], p.fronts[1][:0], p.fronts[2]
	far = append(far, goal)
	p.seen[from], p.seen[goal], arc = p.search, -p.search, NoArc
	for i, neighbour := range n.Working(from) {
		if p.firstArc[neighbour] = n.Start[from] + int32(n.Port(from, i)); neighbour == goal {
			return p.firstArc[neighbour], i
		}
		p.seen[neighbour], near = p.search, append(near, neighbour)
	}
	for work = len(near); arc == NoArc && len(near) > 0 && len(far) > 0; {
		front := &near
		if len(far) < len(near) {
			front = &far
		}
		spare = spare[:0]
		for _, router := range *front {
			work += len(n.Working(router))
			spare, arc = p.widen(router, n.Working(router), spare, arc)
		}
		*front, spare = spare, *front
	}
	p.fronts = [3][]int32{near, far, spare}
	return arc, work
}

// widen adds a router's unseen neighbours to its side's next front. It returns the least first arc of any way found so far.
func (p *paths) widen(router int32, neighbours, front []int32, best int32) ([]int32, int32) {
	side := p.seen[router]
	for _, neighbour := range neighbours {
		switch p.seen[neighbour] {
		case side:
		case -side:
			arc := p.firstArc[router]
			if side < 0 {
				arc = p.firstArc[neighbour]
			}
			if best == NoArc || arc < best {
				best = arc
			}
		default:
			p.seen[neighbour], p.firstArc[neighbour], front = side, p.firstArc[router], append(front, neighbour)
		}
	}
	return front, best
}
