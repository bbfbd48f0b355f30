package program

import (
	"errors"
	"sync/atomic"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
)

// Stop ends programs from another goroutine, at their next call or turn of a loop. The engine reads
// no clock, so this is for a caller with a time limit: steps cannot see that the keys of a dict collide.
type Stop struct{ pulled atomic.Bool }

var errPulled = errors.New("it was stopped from outside")

// Fit has the scenario's programs heed the stop, until its settings are next changed.
func (stop *Stop) Fit(s model.Scenario) {
	switch s := s.(type) {
	case *discovery.Scenario:
		s.Interpreter = Discovery{stop}
	case *jobs.Scenario:
		s.Interpreter = Jobs{stop}
	}
}

// Pull stops them.
func (stop *Stop) Pull() { stop.pulled.Store(true) }
