package tables

const (
	hopsFetched = 3
	// PrefetchFrom is the size from which Prefetch pays. A smaller network stays in the processor's cache anyway.
	PrefetchFrom = 200_000
)

// Query is a router that asks for a type.
type Query struct{ Router, Type int32 }

// Prefetch walks the first hops of some coming queries side by side, only to bring them
// into the cache. In a large network a hop is mostly a wait for memory, and this way the
// waits overlap. Go has no prefetch instruction. It overwrites the queries, and changes no table.
func (t *Tables) Prefetch(walking []Query, served *TypeSets) {
	var sum int32
	for range hopsFetched {
		for _, q := range walking {
			sum += t.Entry(q.Router, int(q.Type)) + t.wiring.Start[q.Router] + int32(*served.word(q.Router, int(q.Type)))
		}
		onward := walking[:0]
		for _, q := range walking {
			// Searching a hub's neighbours twice would cost more than the wait.
			neighbours := t.wiring.Working(q.Router)
			if t.Entry(q.Router, int(q.Type)) > 1 && len(neighbours) > 0 && len(neighbours) <= hubLinks {
				onward, sum = append(onward, q), sum+neighbours[0]
			}
		}
		for i, q := range onward {
			onward[i].Router, _ = t.nearest(t.Column(int(q.Type)), q.Router)
		}
		walking = onward
	}
	t.fetched = sum
}
