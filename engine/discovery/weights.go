package discovery

import "math/bits"

// weights is a Fenwick tree: it changes a router's weight, and finds the router
// that owns the nth unit of weight, in O(log routers).
type weights struct {
	sums  []int32 // from index 1
	total int
}

func newWeights(routers int, weight func(router int32) int) weights {
	w := weights{sums: make([]int32, routers+1)}
	for i := 1; i <= routers; i++ {
		own := weight(int32(i - 1))
		w.total += own
		w.sums[i] += int32(own)
		if parent := i + i&-i; parent <= routers {
			w.sums[parent] += w.sums[i]
		}
	}
	return w
}

func (w *weights) add(router int32, delta int) {
	w.total += delta
	for i := int(router) + 1; i < len(w.sums); i += i & -i {
		w.sums[i] += int32(delta)
	}
}

// find returns the router that owns unit n, counted from 0, and n's place within that router.
func (w *weights) find(n int) (router int32, place int) {
	i := 0
	for stride := 1 << (bits.Len(uint(len(w.sums)-1)) - 1); stride > 0; stride >>= 1 {
		if next := i + stride; next < len(w.sums) {
			// All ones if n lies beyond these routers. A branch would be mispredicted every other time.
			sum := int(w.sums[next])
			beyond := (sum - n - 1) >> 63
			i, n = i+stride&beyond, n-sum&beyond
		}
	}
	return int32(i), n
}
