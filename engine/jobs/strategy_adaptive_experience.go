package jobs

// experience is what the adaptive strategy has learnt from the run so far.
type experience struct {
	arrived, ended, rejected, attempts float64
	time, size                         float64 // the ticks and processor-ticks that the arrivals ask for

	// typical is the mean failure rate of the sites of recent attempts, and avoidable the part of it that a twin elsewhere escapes.
	typical, avoidable float64
	price              float64 // the gain that a processor-tick must bring
}

func (e *experience) noteArrival(grid *Grid, job int32) {
	e.arrived++
	e.time += float64(grid.Remaining(job))
	e.size += float64(float64(grid.Needs(job)) * float64(grid.Remaining(job)))
}

func (e *experience) noteAttempt(grid *Grid, site int32, severalZones bool) {
	hazard := grid.Hazard(site)
	avoidable := hazard.Own
	if severalZones {
		avoidable = hazard.Total()
	}
	e.attempts++
	// The cap keeps one site that is hardly ever up from swamping the means.
	memory, most := min(e.attempts, 100), 10/float64(grid.MeanRepair())
	e.typical += (min(hazard.Total(), most) - e.typical) / memory
	e.avoidable += (min(avoidable, most) - e.avoidable) / memory
}

// setPrice asks minGain of a replica of the mean job's size, if 6.5% of jobs are at stake. Where fewer are, a
// smaller gain is a large share of them, and the price falls in proportion. At stake is the share rejected
// so far, but no more than an eighth of the mean job's risk of a failure that a twin would escape.
func (e *experience) setPrice(minGain float64) {
	// Until it knows better, it counts as if 1% of 20 jobs had been rejected.
	atStake := min((e.rejected+0.2)/(e.ended+20), e.avoidable*e.time/e.arrived/8)
	e.price = minGain * min(max(atStake/0.065, 0.0003), 1) * e.arrived / e.size
}
