package sim

import (
	"math/bits"
	"slices"
)

// Quantiles finds percentiles of times in bounded memory. Times that agree in their
// first 9 binary digits share a bucket, which stands for the greatest of them. So an answer
// is a time that was added, and is at most 0.4% above the exact one.
type Quantiles struct {
	// Each octave's buckets are made when it is first used. The first holds every time below 256 ticks.
	octaves [][]bucket
	count   int
}

type bucket struct {
	count    int
	greatest Time
}

const bucketBits = 8

// Add counts a time of 0 or more.
func (q *Quantiles) Add(t Time) {
	octave := bits.Len64(uint64(t) >> bucketBits)
	if octave >= len(q.octaves) || q.octaves[octave] == nil {
		q.open(octave)
	}
	b := &q.octaves[octave][uint8(t>>max(octave-1, 0))]
	b.count++
	b.greatest = max(b.greatest, t)
	q.count++
}

func (q *Quantiles) open(octave int) {
	for octave >= len(q.octaves) {
		q.octaves = append(q.octaves, nil)
	}
	q.octaves[octave] = make([]bucket, 1<<bucketBits)
}

// Percentile returns the least time within which so many percent lie, in units, or nil if none was added.
// The times that were added count together with a number of zeros.
func (q *Quantiles) Percentile(percent, zeros int) *float64 {
	needed, seen := percent*(q.count+zeros), zeros
	if seen > 0 && 100*seen >= needed {
		return new(0.0)
	}
	for _, octave := range q.octaves {
		for _, b := range octave {
			seen += b.count
			if b.count > 0 && 100*seen >= needed {
				return new(b.greatest.Units())
			}
		}
	}
	return nil
}

// Clone returns an independent copy.
func (q Quantiles) Clone() Quantiles {
	q.octaves = slices.Clone(q.octaves)
	for i, octave := range q.octaves {
		q.octaves[i] = slices.Clone(octave)
	}
	return q
}

// Bytes is the memory that a Clone takes.
func (q *Quantiles) Bytes() (bytes int) {
	for _, octave := range q.octaves {
		bytes += 24 + 16*len(octave)
	}
	return bytes
}
