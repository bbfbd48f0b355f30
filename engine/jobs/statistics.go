package jobs

import "gridhop/engine/sim"

// tally holds running totals, in ticks and processor-ticks. A job enters when it ends.
type tally struct {
	outcomes                [reasonCount]int // the completed have noReason
	attempts, replicas      int
	response, turnaround    float64
	ofCompleted, ofRejected float64 // all their replicas
	useful, wasted          float64
}

func (t *tally) complete(j *job, now sim.Time) {
	t.outcomes[noReason]++
	t.attempts += int(j.attempts)
	t.replicas += int(j.replicas)
	t.response += float64(now - j.start)
	t.turnaround += float64(now - j.arrival)
	t.ofCompleted += j.spent
	useful := float64(float64(j.processors) * float64(j.runtime))
	t.useful += useful
	t.wasted += j.spent - useful
}

func (t *tally) reject(j *job, reason Reason) {
	t.outcomes[reason]++
	t.attempts += int(j.attempts)
	t.replicas += int(j.replicas)
	t.ofRejected += j.spent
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
	t.ofCompleted += float64(float64(sign) * other.ofCompleted)
	t.ofRejected += float64(float64(sign) * other.ofRejected)
	t.useful += float64(float64(sign) * other.useful)
	t.wasted += float64(float64(sign) * other.wasted)
	return t
}
