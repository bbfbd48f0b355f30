package present

import (
	"fmt"
	"slices"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
)

// presentations has a row for each model that the page can show, by its name.
var presentations = map[string]struct {
	marks     []Mark
	new       func(Pane) Presenter
	reconcile func(earlier, next model.Scenario) (notices []string)
}{
	discovery.Name: {[]Mark{Rerouting, Failure, Unanswered}, newNetwork, dropLostTypes},
	jobs.Name:      {[]Mark{Rejection, Failure, Killed, Regrouping}, newSchedule, carryRenames},
}

// Pane is what a presenter is made from.
type Pane struct {
	Scenario model.Scenario
	// Runs has that of every pane, before its first step. This pane's is at Index.
	Runs  []model.Simulation
	Index int
	// Checkpoints returns the pane's run as it stood at some times, earliest first. Clone one to advance it.
	Checkpoints func() []model.Simulation
	// Earlier, if there is one, may lend its costly parts.
	Earlier Presenter
}

// New returns the presenter of a pane.
func New(pane Pane) (Presenter, error) {
	name := pane.Scenario.Describe().Name
	presentation, found := presentations[name]
	if !found {
		return nil, fmt.Errorf("the page cannot show the %s model", name)
	}
	return presentation.new(pane), nil
}

// Marks lists those of a model.
func Marks(modelName string) []Mark { return presentations[modelName].marks }

// Reconcile has the rest of next, a fresh copy of earlier with one setting changed, give way to that change.
func Reconcile(earlier, next model.Scenario) (notices []string) {
	name := next.Describe().Name
	if reconcile := presentations[name].reconcile; reconcile != nil && name == earlier.Describe().Name {
		return reconcile(earlier, next)
	}
	return nil
}

// beforeArrival returns a run of the caller's own, shortly before the request or job with a number arrives.
func (p *Pane) beforeArrival(number int) model.Simulation {
	checkpoints := p.Checkpoints()
	for _, checkpoint := range slices.Backward(checkpoints[1:]) {
		if arrived, _ := checkpoint.Arrivals(); arrived < number {
			return checkpoint.Clone()
		}
	}
	return checkpoints[0].Clone()
}
