package discovery

import "slices"

// Sixteen sums fill one line of the processor's cache.
const (
	branchBits = 4
	branches   = 1 << branchBits
)

// weights is a wide tree of sums: it changes a router's weight, and finds the router
// that owns the nth unit of weight, in O(log routers).
type weights struct {
	// levels[0] has each router's weight, and each later level the sums of the one before, in groups of branches.
	levels [][]int32
	total  int
}

func newWeights(routers int, weight func(router int32) int) weights {
	var w weights
	for size := routers; ; size = (size + branches - 1) / branches {
		w.levels = append(w.levels, make([]int32, size))
		if size <= branches {
			break
		}
	}
	for router := range int32(routers) {
		w.levels[0][router] = int32(weight(router))
		w.total += int(w.levels[0][router])
	}
	for depth, sums := range w.levels[1:] {
		for i, part := range w.levels[depth] {
			sums[i>>branchBits] += part
		}
	}
	return w
}

func (w *weights) add(router int32, delta int) {
	w.total += delta
	for _, level := range w.levels {
		level[router] += int32(delta)
		router >>= branchBits
	}
}

// find returns the router that owns unit n, counted from 0, and n's place within that router.
func (w *weights) find(n int) (router int32, place int) {
	i := 0
	for _, level := range slices.Backward(w.levels) {
		for i *= branches; int(level[i]) <= n; i++ {
			n -= int(level[i])
		}
	}
	return int32(i), n
}

func (w weights) clone() weights {
	w.levels = slices.Clone(w.levels)
	for i, level := range w.levels {
		w.levels[i] = slices.Clone(level)
	}
	return w
}

func (w *weights) bytes() (bytes int) {
	for _, level := range w.levels {
		bytes += 4 * len(level)
	}
	return bytes
}
