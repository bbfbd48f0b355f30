package cluster

import "gridhop/engine/sim"

// Tally holds running totals, in ticks and processor-ticks. A job enters when it ends.
type Tally struct {
	Outcomes                [reasonCount]int // the completed have NoReason
	Attempts, Replicas      int
	Response, Turnaround    float64
	OfCompleted, OfRejected float64 // all their replicas
	Useful, Wasted          float64
}

func (t *Tally) complete(j *job, now sim.Time) {
	t.Outcomes[NoReason]++
	t.Attempts += int(j.attempts)
	t.Replicas += int(j.replicas)
	t.Response += float64(now - j.start)
	t.Turnaround += float64(now - j.arrival)
	t.OfCompleted += j.spent
	useful := float64(float64(j.processors) * float64(j.runtime))
	t.Useful += useful
	t.Wasted += j.spent - useful
}

func (t *Tally) reject(j *job, reason Reason) {
	t.Outcomes[reason]++
	t.Attempts += int(j.attempts)
	t.Replicas += int(j.replicas)
	t.OfRejected += j.spent
	t.Wasted += j.spent
}

// Plus implements model.Tally.
func (t Tally) Plus(sign int, other Tally) Tally {
	for outcome, count := range other.Outcomes {
		t.Outcomes[outcome] += sign * count
	}
	t.Attempts += sign * other.Attempts
	t.Replicas += sign * other.Replicas
	t.Response += float64(float64(sign) * other.Response)
	t.Turnaround += float64(float64(sign) * other.Turnaround)
	t.OfCompleted += float64(float64(sign) * other.OfCompleted)
	t.OfRejected += float64(float64(sign) * other.OfRejected)
	t.Useful += float64(float64(sign) * other.Useful)
	t.Wasted += float64(float64(sign) * other.Wasted)
	return t
}
