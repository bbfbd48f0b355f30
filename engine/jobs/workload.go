package jobs

import "gridhop/engine/sim"

// workload generates the jobs.
type workload struct {
	random, factors sim.Random
	meanGap         float64
	left            int
	next            sim.Time
}

func newWorkload(s *Scenario) workload {
	w := workload{
		random: sim.Stream(s.Seed, "workload"), factors: sim.Stream(s.Seed, "deadlines"),
		meanGap: secondsPerDay * float64(sim.Unit) / s.Workload.PerDay, left: s.Workload.Count,
	}
	w.schedule()
	return w
}

func (w *workload) schedule() {
	if w.next = w.next.After(sim.Ticks(w.meanGap * w.random.Exponential())); w.left == 0 {
		w.next = sim.Never
	}
}

func (s *Simulation) generateJob() {
	w, settings := &s.workload, &s.scenario.Workload
	runtime := max(sim.Ticks(float64(settings.MeanRuntime)*w.random.Exponential()), sim.Tick)
	processors := w.random.Between(settings.Processors[0], settings.Processors[1])
	var deadline sim.Time
	if factor := &settings.DeadlineFactor; settings.Deadlines {
		deadline = s.now.After(runtime).After(sim.Ticks(float64(runtime) * w.factors.Uniform(factor[0]-1, factor[1]-1)))
	}
	w.left--
	w.schedule()
	s.arrive(int32(processors), runtime, deadline)
}
