package cluster

import "gridhop/engine/sim"

// Scheduler is a strategy's code and state for one run. The simplest embeds Quiet, and
// looks at the whole Grid in Schedule. A fast one keeps its own lists, which the
// handlers bring up to date. Only Schedule may start or cancel replicas.
type Scheduler interface {
	// Next is asked whenever nothing else is due at this instant. It returns when
	// Schedule should be called if nothing changes until then: now, later or sim.Never.
	Next(grid *Grid) sim.Time
	// Schedule is one step of the run. It may start any number of jobs.
	Schedule(grid *Grid)

	// OnSite is called for every site at the start, and then when one has
	// gone down, has come up, or has a new planning availability.
	OnSite(grid *Grid, site int32)
	// OnPlan is called at the start, and once in each instant in which planning availabilities
	// have changed. It comes after the calls of OnSite, and before any job arrives.
	OnPlan(grid *Grid)
	// OnJob is called when a job begins to wait, having Arrived or been Requeued, and when one is Rejected.
	OnJob(grid *Grid, job int32, what EventKind)
	// OnReplica is called when a replica has started, and so is Running, or has ended.
	OnReplica(grid *Grid, replica int32, ending Ending)

	// Clone returns an independent copy, which is how the page rewinds.
	Clone() Scheduler
	// Bytes estimates the memory that a Clone takes. It is called often, so it should be quick.
	Bytes() int
}

// Quiet has no state and ignores the handlers' news. It has Schedule called whenever the grid is Due.
type Quiet struct{}

// Next implements Scheduler.
func (Quiet) Next(grid *Grid) sim.Time { return grid.Due() }

// OnSite implements Scheduler.
func (Quiet) OnSite(*Grid, int32) {}

// OnPlan implements Scheduler.
func (Quiet) OnPlan(*Grid) {}

// OnJob implements Scheduler.
func (Quiet) OnJob(*Grid, int32, EventKind) {}

// OnReplica implements Scheduler.
func (Quiet) OnReplica(*Grid, int32, Ending) {}

// Bytes implements Scheduler.
func (Quiet) Bytes() int { return 0 }

// Broker is a Scheduler that groups the sites into services in OnPlan. The result and the page show them,
// and a job that is larger than any service has bought is rejected.
type Broker interface {
	// ServiceOf returns the number of a site's service, from 1, and how many of its processors that has bought.
	ServiceOf(site int32) (service int, bought int32)
	// Services returns them all in order, as they stand.
	Services(grid *Grid) []Service
}

// Service describes a group of sites that sells as one (an AJES), and plays the pricing game.
// It sells at its threshold, or at its availability if it falls short.
type Service struct {
	Sites        []string `json:"sites"`
	Members      []int32  `json:"-"`            // the same, as indices; do not change them
	Availability float64  `json:"availability"` // that it promises, by equation 1
	// MeasuredAvailability is the share of the time since these sites were grouped in which one of them was up.
	MeasuredAvailability *float64 `json:"measuredAvailability"`
	Threshold            float64  `json:"threshold"`
	FallsShort           bool     `json:"fallsShort"`
	AtCeiling            bool     `json:"atCeiling"` // the game would have chosen amje.maxThreshold or more
	Capacity             int      `json:"capacity"`  // processors bought at each member
	B                    float64  `json:"b"`
	K                    float64  `json:"k"`
	BestPrice            float64  `json:"bestPrice"`
	Price                float64  `json:"price"`
	Demand               float64  `json:"demand"`
	Utility              float64  `json:"utility"`
}

// Locator is a Scheduler that can say where in its source it stands, as a user's program can.
type Locator interface {
	// Locate puts the place before an impossible act, such as "starts job 1 on no site".
	Locate(act error) error
}
