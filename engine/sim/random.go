package sim

import (
	"math/bits"
	"runtime"
)

// Random is a SplitMix64 stream (Steele, Lea and Flood, 2014). It is a plain
// value, so copying a simulation copies its future draws.
type Random struct{ state uint64 }

// Stream returns the stream of one purpose under a seed. Purposes do not share
// draws, which is why changing a strategy leaves the failures as they were.
func Stream(seed int, purpose string) Random {
	r := Random{uint64(seed)}
	for i := range len(purpose) {
		r.state = r.Uint64() ^ uint64(purpose[i])
	}
	return Random{r.Uint64()}
}

// Split returns a new stream seeded by the next draw.
func (r *Random) Split() Random { return Random{r.Uint64()} }

// Uint64 returns 64 uniform bits.
func (r *Random) Uint64() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := (r.state ^ r.state>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a uniform integer in [0, n), for n below 2^32. Its bias is under n / 2^64.
func (r *Random) Below(n int) int {
	x := r.Uint64()
	if runtime.GOARCH == "wasm" { // which has no wide multiplication, and needs only two of its four products
		return int((x>>32*uint64(n) + uint64(uint32(x))*uint64(n)>>32) >> 32)
	}
	high, _ := bits.Mul64(x, uint64(n))
	return int(high)
}

// Between returns a uniform integer in [low, high].
func (r *Random) Between(low, high int) int { return low + r.Below(high-low+1) }

// Float returns a uniform number in [0, 1).
func (r *Random) Float() float64 { return fraction(r.Uint64()) }

func fraction(x uint64) float64 { return float64(float64(int64(x>>11)) * 0x1p-53) }

// Uniform returns a uniform number in [low, high).
func (r *Random) Uniform(low, high float64) float64 { return low + float64(r.Float()*(high-low)) }

// Zipf draws ranks from 0 with weight 1 / (rank + 1)^skew.
type Zipf struct {
	ranks      int
	cumulative []float64 // nil when uniform
	// guide has, for equal slices of the total weight, the first rank that ends in or after each (Chen and Asau, 1974).
	guide         []int32
	slicesPerUnit float64
}

// NewZipf returns the distribution over so many ranks; skew 0 is uniform.
func NewZipf(ranks int, skew float64) Zipf {
	z := Zipf{ranks: ranks}
	if skew == 0 {
		return z
	}
	total := 0.0
	for rank := range ranks {
		total += Pow(float64(rank+1), -skew)
		z.cumulative = append(z.cumulative, total)
	}
	z.slicesPerUnit = float64(4*ranks) / total
	for rank, end := range z.cumulative {
		for len(z.guide) <= int(end*z.slicesPerUnit) {
			z.guide = append(z.guide, int32(rank))
		}
	}
	return z
}

// Draw returns a rank.
func (z *Zipf) Draw(r *Random) int {
	if z.cumulative == nil {
		return r.Below(z.ranks)
	}
	weight := r.Float() * z.cumulative[z.ranks-1]
	rank := int(z.guide[int(weight*z.slicesPerUnit)])
	for z.cumulative[rank] < weight {
		rank++
	}
	return rank
}
