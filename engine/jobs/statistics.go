package jobs

import "gridhop/engine/sim"

// tally holds running totals, in ticks and processor-ticks. A job enters when it ends.
type tally struct {
	outcomes             [reasonCount]int // the completed have noReason
	attempts, replicas   int
	response, turnaround float64
	paid, unpaid         float64 // all replicas of completed, and of rejected, jobs
	wasted               float64
}

func (t *tally) complete(j *job, now sim.Time) {
	t.outcomes[noReason]++
	t.attempts += int(j.attempts)
	t.replicas += int(j.replicas)
	t.response += float64(now - j.start)
	t.turnaround += float64(now - j.arrival)
	t.paid += j.spent
	t.wasted += j.spent - float64(float64(j.processors)*float64(j.runtime))
}

func (t *tally) reject(j *job, reason Reason) {
	t.outcomes[reason]++
	t.attempts += int(j.attempts)
	t.replicas += int(j.replicas)
	t.unpaid += j.spent
	t.wasted += j.spent
}

// Plus implements model.Tally.
func (t tally) Plus(sign int, other tally) tally {
	for outcome, count := range other.outcomes {
		t.outcomes[outcome] += sign * count
	}
	t.attempts += sign * other.attempts
	t.replicas += sign * other.replicas
	t.response += float64(float64(sign) * other.response)
	t.turnaround += float64(float64(sign) * other.turnaround)
	t.paid += float64(float64(sign) * other.paid)
	t.unpaid += float64(float64(sign) * other.unpaid)
	t.wasted += float64(float64(sign) * other.wasted)
	return t
}
