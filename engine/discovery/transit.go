package discovery

import "slices"

// transit holds the requests that are crossing a link, in order of arrival, as every hop takes the same time.
type transit struct {
	queue []traveller // the first is never lost
	gone  int         // traveller n, from 1, is queue[n-gone-1]

	// Those on one arc form a chain, so that a failure finds its victims without a search.
	// Only a failure brings the chains up to date, so runs without any pay nothing for them.
	newest  []int // by arc: the head of its chain
	chained int
}

type traveller struct {
	request
	ahead int // the next in its chain
	lost  bool
}

func (t *transit) pop(into *request) {
	*into, t.queue[0].lost = t.queue[0].request, true
	t.trim()
}

func (t *transit) trim() {
	for len(t.queue) > 0 && t.queue[0].lost {
		t.queue, t.gone = t.queue[1:], t.gone+1
	}
}

// lose takes out the requests on some arcs, and returns them in order of arrival.
func (t *transit) lose(w *wiring, arcs []int) (lost []request) {
	if len(t.queue) == 0 {
		return nil
	}
	t.chain(w)
	var places []int
	for _, arc := range arcs {
		for n := t.newest[arc]; n > t.gone; n = t.queue[n-t.gone-1].ahead {
			places = append(places, n-t.gone-1)
		}
		t.newest[arc] = 0
	}
	slices.Sort(places)
	for _, place := range places {
		lost, t.queue[place].lost = append(lost, t.queue[place].request), true
	}
	t.trim()
	return lost
}

func (t *transit) chain(w *wiring) {
	if t.newest == nil {
		t.newest = make([]int, len(w.adjacent))
	}
	for place := max(t.chained-t.gone, 0); place < len(t.queue); place++ {
		if r := &t.queue[place]; !r.lost {
			arc := w.arc(r.previous, r.router)
			r.ahead, t.newest[arc] = t.newest[arc], t.gone+place+1
		}
	}
	t.chained = t.gone + len(t.queue)
}

func (t *transit) clone() transit {
	c := transit{queue: slices.Clone(t.queue)}
	for i := range c.queue {
		c.queue[i].flood = c.queue[i].flood.clone()
	}
	return c
}
