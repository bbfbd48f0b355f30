package jobs

import "gridhop/engine/sim"

// workload generates jobs, and plays those of a trace.
type workload struct {
	random, factors sim.Random
	meanGap         float64
	toGenerate      int
	nextGenerated   sim.Time

	traced       []TracedJob // those still to come
	delay        sim.Time    // of the trace, by its Clock
	ownDeadlines bool

	next sim.Time
}

func newWorkload(s *Scenario) workload {
	w := workload{
		random: sim.Stream(s.Seed, "workload"), factors: sim.Stream(s.Seed, "deadlines"),
		meanGap: secondsPerDay * float64(sim.Unit) / s.Workload.PerDay, toGenerate: s.Workload.Count,
		traced: s.Workload.Trace.List(), delay: s.Clock().Jobs, ownDeadlines: s.Workload.Trace.GivesDeadlines(),
	}
	w.drawGap()
	w.findNext()
	return w
}

func (w *workload) left() int { return w.toGenerate + len(w.traced) }

func (w *workload) drawGap() {
	w.nextGenerated = w.nextGenerated.After(sim.Ticks(w.meanGap * w.random.Exponential()))
	if w.toGenerate == 0 {
		w.nextGenerated = sim.Never
	}
}

func (w *workload) findNext() {
	w.next = w.nextGenerated
	if len(w.traced) > 0 {
		w.next = min(w.next, w.traced[0].At+w.delay)
	}
}

func (s *Simulation) submitJob() {
	if s.Now() == s.workload.nextGenerated {
		s.generateJob()
	} else {
		s.playTracedJob()
	}
	s.workload.findNext()
}

func (s *Simulation) generateJob() {
	w, settings := &s.workload, &s.scenario.Workload
	runtime := max(sim.Ticks(float64(settings.MeanRuntime)*w.random.Exponential()), sim.Tick)
	processors := w.random.Between(settings.Processors[0], settings.Processors[1])
	w.toGenerate--
	w.drawGap()
	s.cluster.Arrive(int32(processors), runtime, s.drawDeadline(runtime))
}

func (s *Simulation) playTracedJob() {
	w := &s.workload
	j := w.traced[0]
	w.traced = w.traced[1:]
	if !w.ownDeadlines {
		j.Deadline = s.drawDeadline(j.Runtime)
	} else if j.Deadline != 0 {
		j.Deadline += w.delay
	}
	s.cluster.Arrive(int32(j.Processors), j.Runtime, j.Deadline)
}

// drawDeadline returns 0 if jobs have none.
func (s *Simulation) drawDeadline(runtime sim.Time) sim.Time {
	settings := &s.scenario.Workload
	if !settings.Deadlines {
		return 0
	}
	slack := s.workload.factors.Uniform(settings.DeadlineFactor[0]-1, settings.DeadlineFactor[1]-1)
	return s.Now().After(runtime).After(sim.Ticks(float64(runtime) * slack))
}
