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
	return s.run(func(run model.Simulation, err *error) {
		if events != nil {
			run.Trace(func(record any) {
				if *err == nil {
					*err = events(record)
				}
			})
		}
	})
}

// mostHeld is how far an entry may come ahead of an earlier one, and be held until that is complete.
const mostHeld = 20_000

// List hands the entries of one of the model's lists to each, in order, and returns the result without detail.
//
// One long job could hold up millions of others. So once too many wait, the run goes on only to
// gather the entries that come so late, and a second run, which then has those at hand, lists the rest.
func (s Stream) List(name string, each func(entry any) error) (result model.Result, err error) {
	next, held := 0, map[int]any{}
	for second := false; ; second = true {
		furthest, gathering := 0, false
		result, err = s.run(func(run model.Simulation, err *error) {
			run.Stream(name, func(place int, entry any) {
				furthest = max(furthest, place)
				if !second && !gathering && furthest-next > mostHeld {
					gathering, held = true, map[int]any{}
				}
				if place >= next && (!gathering || furthest-place > mostHeld) {
					held[place] = entry
				}
				for ; !gathering && *err == nil && held[next] != nil; next++ {
					*err = each(held[next])
					delete(held, next)
				}
			})
		})
		if err != nil || !gathering {
			return result, err
		}
	}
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

// run stops early once its listener has set the error.
func (s Stream) run(listen func(model.Simulation, *error)) (model.Result, error) {
	const stepsAtOnce = 1000
	run, err := s.Scenario.Start(model.Options{Limits: s.Limits})
	if err != nil {
		return nil, err
	}
	listen(run, &err)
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
