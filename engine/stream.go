package engine

import (
	"io"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Stream gives a run's detail and events as they are made, so that memory does not grow with their number.
// Each of its methods runs the scenario anew, which always gives the same run.
type Stream struct {
	Scenario model.Scenario
	Limits   model.Limits
	// Progress, if set, is called every thousand steps.
	Progress func(model.Simulation)
}

// Result returns the result without detail. If events is not nil, it is handed each event's record.
func (s Stream) Result(events func(record any) error) (model.Result, error) {
	return s.run(events, model.Simulation.Trace)
}

// List hands each entry of one of the model's lists to each, and returns the result without detail.
func (s Stream) List(name string, each func(entry any) error) (model.Result, error) {
	return s.run(each, func(run model.Simulation, listener func(any)) { run.Stream(name, listener) })
}

// WriteDetail writes what JSON gives for the result with detail. The lists follow the summary, so it needs the Result first.
func (s Stream) WriteDetail(w io.Writer, result model.Result) error {
	var lists []List
	for _, list := range s.Scenario.Describe().Lists {
		lists = append(lists, List{list.Name, func(each func(any) error) error {
			_, err := s.List(list.Name, each)
			return err
		}})
	}
	return WriteJSON(w, result, lists...)
}

func (s Stream) run(each func(any) error, listen func(model.Simulation, func(any))) (model.Result, error) {
	const stepsAtOnce = 1000
	run, err := s.Scenario.Start(model.Options{Limits: s.Limits})
	if err != nil {
		return nil, err
	}
	if each != nil {
		listen(run, func(item any) {
			if err == nil {
				err = each(item)
			}
		})
	}
	for err == nil && run.Advance(sim.Never, stepsAtOnce) > 0 {
		if err == nil && s.Progress != nil {
			s.Progress(run)
		}
	}
	if err != nil {
		return nil, err
	}
	return run.Result()
}
