package model

import (
	"fmt"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Limits bound what a scenario may ask of the machine.
type Limits struct {
	Place      string // ends the message of a refusal
	FileBytes  int    // a file, after unpacking
	LinkBytes  int    // a link's scenario, after unpacking
	Routers    int
	Links      int
	TableCells int // routers x types; also the resources of a network
	Sites      int
	Records    int // script steps, trace records, and requests or jobs that wait or travel at once
	Arrivals   int // generated requests or jobs
	Details    int // entries of a result with detail
	Steps      int // the work of one run, such as requests x hop limit
	SweepRuns  int
}

// NativeLimits apply to the command and the Go API.
func NativeLimits() Limits {
	return Limits{
		Place: "natively", FileBytes: 2 << 30, LinkBytes: 16 << 20,
		Routers: 4_000_000, Links: 20_000_000, TableCells: 400_000_000, Sites: 100_000,
		Records: 10_000_000, Arrivals: 1_000_000_000, Details: 50_000_000, Steps: 1e12, SweepRuns: 1_000_000,
	}
}

// PageLimits apply in a browser, where a stranger's link must not bring the tab down.
func PageLimits() Limits {
	return Limits{
		Place: "in the page (the gridhop command allows more)", FileBytes: 128 << 20, LinkBytes: 16 << 20,
		Routers: 250_000, Links: 1_000_000, TableCells: 10_000_000, Sites: 5_000,
		Records: 500_000, Arrivals: 10_000_000, Details: 3_000_000, Steps: 1e10, SweepRuns: 100_000,
	}
}

// OrNative returns l, or NativeLimits if l is the zero value.
func (l Limits) OrNative() Limits {
	if l == (Limits{}) {
		return NativeLimits()
	}
	return l
}

// Items bounds any one list in a scenario.
func (l Limits) Items() int { return max(l.Routers, l.Links, l.Records) }

// Bound refuses the setting at path if it asks for an amount of what above limit.
// The amount is a float because it is often a product that would overflow.
func (l Limits) Bound(path, what string, amount float64, limit int) error {
	if amount <= float64(limit) {
		return nil
	}
	return setting.Refuse(path, "%.0f %s is over the limit of %d %s", amount, what, limit, l.Place)
}

// Stop is the error of a run in which an amount that cannot be known beforehand has passed its limit.
func (l Limits) Stop(now sim.Time, what string, limit int) error {
	return fmt.Errorf("stopped at time %v: the run needs more than the limit of %d %s %s", now, limit, what, l.Place)
}
