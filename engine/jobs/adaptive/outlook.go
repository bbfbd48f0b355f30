package adaptive

import (
	"gridhop/engine/cluster"
	"gridhop/engine/sim"
)

// outlook is what the adaptive strategy last worked out about a job.
type outlook struct {
	staleAt   sim.Time // from when it is worked out again before it is used
	lastStart sim.Time
	replicas  int // kept up to date, unlike the rest
	// stretch is how long a new replica must last to be of use: to its first save, or else to the end.
	stretch float64
	// exposure is the chance that the job is rejected: its replicas die, and its restarts fail too.
	exposure, risk, restartsFail float64

	// setback is -log of the chance that a failure comes before the finish, on a typical site.
	// It is kept while the job's remaining time stays reckonedFor.
	setback     float64
	reckonedFor sim.Time
}

// prospect is the same for a replica.
type prospect struct {
	zone                 int32
	zoneLasts, siteLasts float64
	loss                 float64 // to its job, if it is taken back; negative until someone asks
}

// decay is exp(-x) to within 0.001, and several times as fast. It is 1 / exp(x/8)^8, from four terms of the series.
func decay(x float64) float64 {
	y := float64(x * 0.125)
	p := float64(1+y) + float64(float64(y*y)*(0.5+float64(y*(1./6))))
	p *= p
	p *= p
	return 1 / float64(p*p)
}

// failures is how many to expect before a job is done, at some rate, when each one loses a stretch.
func failures(rate float64, remaining sim.Time, stretch float64) float64 {
	return float64(float64(remaining) / stretch * (1/decay(rate*stretch) - 1))
}

// failedTry is the time that a failure costs: half a stretch, or the mean up time if that is far shorter.
func failedTry(rate, stretch float64) float64 { return stretch / (2 + float64(rate*stretch)) }

// refresh weighs a job unless nothing has happened to it and less than half a stretch has passed.
func (b *bestGain) refresh(grid *cluster.Grid, job int32) *outlook {
	if grid.Now() >= b.jobs[job].staleAt {
		b.weigh(grid, job)
	}
	return &b.jobs[job]
}

func (b *bestGain) weigh(grid *cluster.Grid, job int32) {
	o, now, remaining := &b.jobs[job], grid.Now(), grid.Remaining(job)
	stretch := min(remaining, grid.SavePeriod())
	o.lastStart, o.stretch, o.staleAt = grid.Deadline(job)-remaining, float64(stretch), now+1+stretch/2
	if now < o.lastStart {
		o.staleAt = min(o.staleAt, o.lastStart)
	}
	for id := range grid.ReplicasOf(job) {
		r := grid.Replica(id)
		hazard, needs := grid.Hazard(r.Site), float64(min(r.Finish-now, stretch))
		b.replicas[id] = prospect{hazard.Zone, 1, decay(hazard.Own * needs), -1}
		if hazard.Shared > 0 {
			b.replicas[id].zoneLasts = decay(hazard.Shared * needs)
		}
	}
	grid.Charge(o.replicas)
	o.risk, o.restartsFail = b.riskWithout(grid, &b.trial, job, noReplica), b.restartsFail(grid, job, remaining)
	o.exposure = float64(o.risk * o.restartsFail)
}

const noReplica = -1

func (b *bestGain) riskWithout(grid *cluster.Grid, risk *cluster.Risk, job, replica int32) float64 {
	risk.Reset()
	for id := range grid.ReplicasOf(job) {
		if p := &b.replicas[id]; id != replica {
			risk.Add(p.zone, p.zoneLasts, p.siteLasts)
		}
	}
	return risk.Total()
}

// restartsFail is the chance that a job without replicas would use up its slack or its attempts, on typical sites.
func (b *bestGain) restartsFail(grid *cluster.Grid, job int32, remaining sim.Time) float64 {
	o, rate := &b.jobs[job], b.experience.typical
	if grid.Now() >= o.lastStart {
		return 1
	}
	if o.reckonedFor != remaining {
		o.reckonedFor, o.setback = remaining, sim.Log(1+1/max(failures(rate, remaining, o.stretch), 1e-12))
	}
	// After a failure that takes every site with it, the job must also wait for the repair.
	delay := failedTry(rate, o.stretch) + float64((1-b.experience.escapable)*float64(grid.MeanRepair()))
	tries := min(float64(o.lastStart-grid.Now())/delay, float64(b.maxAttempts-grid.Attempts(job)))
	return decay(b.settings.Patience * tries * o.setback)
}

// file puts a job that has been weighed among the hopeful or not, and sets its next review.
func (b *bestGain) file(grid *cluster.Grid, job int32) {
	o, now := &b.jobs[job], grid.Now()
	rate := b.sites.sites[0].rate
	// A replica on the safest site is worth having if the job's exposure is above this.
	needed := b.cost(grid, job, rate) / decay(rate*o.stretch)
	if now <= o.lastStart && o.exposure > needed {
		// The key is rounded to a power of two, so that it seldom changes.
		b.hopeful.Set(job, sim.Rank{Key: sim.Falling(o.exposure) >> 52, Order: grid.Number(job), Size: grid.Needs(job), Due: sim.Never})
	} else {
		b.hopeful.Remove(job)
	}
	review := sim.Never
	if grid.Deadline(job) != sim.Never && o.risk > needed {
		review = nextReview(grid, job, o.lastStart)
	}
	if review != b.reviews.Key(int(job)) {
		b.reviews.Set(int(job), review)
	}
}

// nextReview is a job's last start if that comes before it saves or ends. Once that has passed, a save can bring another.
func nextReview(grid *cluster.Grid, job int32, lastStart sim.Time) sim.Time {
	save, finish := sim.Never, sim.Never
	for id := range grid.ReplicasOf(job) { // The oldest comes last, and is the furthest on.
		save, finish = grid.NextSave(id), grid.Replica(id).Finish
	}
	switch {
	case grid.Now() < lastStart && lastStart < save:
		return lastStart
	case grid.Now() >= lastStart && save < finish:
		return save
	}
	return sim.Never
}

// cost is the price of the processor time that a new replica is expected to take, on a site of some
// failure rate. The fraction is close to (1 - exp(-rate x stretch)) / rate.
func (b *bestGain) cost(grid *cluster.Grid, job int32, rate float64) float64 {
	stretch := b.jobs[job].stretch
	return b.experience.price * float64(grid.Needs(job)) * stretch / (1 + float64(0.7*rate*stretch))
}

// lossOf is the rise in a job's exposure if it gives up a replica. If that is its only
// one, the work since its last save must be done again, which is charged at twice the price.
func (b *bestGain) lossOf(grid *cluster.Grid, replica int32) float64 {
	r := grid.Replica(replica)
	o, p := b.refresh(grid, r.Job), &b.replicas[replica]
	if p.loss < 0 {
		p.loss = float64(max(b.riskWithout(grid, &b.trial, r.Job, replica)-o.risk, 0) * o.restartsFail)
		if o.replicas == 1 {
			p.loss += float64(2 * b.experience.price * float64(grid.Needs(r.Job)) * float64(min(grid.Now()-r.Start, grid.SavePeriod())))
		}
	}
	return p.loss
}
