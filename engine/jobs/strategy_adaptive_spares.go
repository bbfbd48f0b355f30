package jobs

import (
	"cmp"
	"math"
	"slices"
)

// A replica with a twin is spare: the adaptive strategy may take it back for a job that gains more.

type victim struct {
	replica int32
	loss    float64
}

type loss struct {
	search int
	amount float64
}

// mark says whether a replica is spare, and reports whether that is news.
func (b *bestGain) mark(s *Simulation, id int32, spare bool) bool {
	r := &s.replicas.Slots[id]
	if r.spare == spare {
		return false
	}
	r.spare = spare
	if processors := s.jobs.Slots[r.job].processors; spare {
		b.spare[r.site] += processors
	} else {
		b.spare[r.site] -= processors
	}
	return true
}

// chooseVictims lists the spare replicas, among a site's newest, that make room at the
// least loss. It returns that loss, which is infinite if they cannot make enough.
func (b *bestGain) chooseVictims(s *Simulation, site, processors int32) (total float64) {
	b.victims = b.victims[:0]
	short := processors - s.sites[site].room()
	if short <= 0 {
		return 0
	}
	// Weighing is the strategy's main cost, so it ends once there is ample choice.
	breadth, offered := s.scenario.Adaptive.Breadth, 0
	for id, left := s.sites[site].newest, breadth*breadth; id != none && left > 0; id, left = s.replicas.Slots[id].older, left-1 {
		if r := &s.replicas.Slots[id]; r.spare {
			b.victims, offered = append(b.victims, victim{id, b.lossOf(s, id)}), offered+int(s.jobs.Slots[r.job].processors)
		}
		if len(b.victims) >= breadth && offered >= breadth*int(short) {
			break
		}
	}
	s.guard.Work += len(b.victims)
	slices.SortStableFunc(b.victims, func(a, b victim) int { return cmp.Compare(a.loss, b.loss) })
	for n, v := range b.victims {
		total += v.loss
		if short -= s.jobs.Slots[s.replicas.Slots[v.replica].job].processors; short <= 0 {
			b.victims = b.victims[:n+1]
			return total
		}
	}
	return math.Inf(1)
}

// lossOf is the rise in a job's exposure if it gives up this replica.
func (b *bestGain) lossOf(s *Simulation, id int32) float64 {
	for len(b.losses) <= int(id) {
		b.losses = append(b.losses, loss{})
	}
	if b.losses[id].search != b.search {
		b.losses[id] = loss{b.search, b.exposure(s, &s.jobs.Slots[s.replicas.Slots[id].job], id) * s.replicaSurvival(id)}
	}
	return b.losses[id].amount
}
