package adaptive

import "gridhop/engine/cluster"

// experience is what the adaptive strategy has learnt from the run so far.
type experience struct {
	arrived, ended, rejected, attempts float64
	time, size                         float64 // the ticks and processor-ticks that the arrivals ask for

	// typical is the mean failure rate of the sites of recent attempts, and avoidable the part of it that a twin elsewhere escapes.
	typical, avoidable float64
	escapable          float64 // avoidable / typical
	price              float64 // the gain that a processor-tick must bring
}

func (e *experience) noteArrival(grid *cluster.Grid, job int32) {
	e.arrived++
	e.time += float64(grid.Remaining(job))
	e.size += float64(float64(grid.Needs(job)) * float64(grid.Remaining(job)))
}

func (e *experience) noteAttempt(grid *cluster.Grid, site int32, severalZones bool) {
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
	e.escapable = 1
	if e.avoidable < e.typical {
		e.escapable = e.avoidable / e.typical
	}
}

// setPrice asks minGain of a replica of the mean job's size while 6.5% of jobs or more are at stake. Where
// fewer are, a smaller gain is a large share of them, so the price falls in proportion.
func (e *experience) setPrice(minGain float64) {
	const common, leastShare = 0.065, 0.0003
	rejected := (e.rejected + 0.2) / (e.ended + 20) // It starts as if 1% of 20 jobs had been rejected.
	// The mean job's chance of a failure bounds that on both sides: from above while there is little to
	// go by, and from below so that a grid without rejections does not fill up with replicas.
	failure := min(e.avoidable*e.time/e.arrived, 1)
	atStake := e.escapable * min(max(rejected, failure/400), failure/8)
	e.price = minGain * min(max(atStake/common, leastShare), 1) * e.arrived / e.size
}
