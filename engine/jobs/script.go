package jobs

import (
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Step is one scripted event.
type Step struct {
	At           sim.Time `json:"at" min:"0" max:"4000000000" unit:"s" help:"When it happens."`
	Do           Action   `json:"do" help:"What happens."`
	Site         string   `json:"site,omitempty" help:"The id of the site, for all but job."`
	Processors   int      `json:"processors,omitempty" min:"1" max:"100000000" help:"How many processors of one site a job needs."`
	Runtime      sim.Time `json:"runtime,omitempty" min:"0.000001" max:"4000000000" unit:"s" help:"How long a job runs."`
	Deadline     sim.Time `json:"deadline,omitempty" min:"0.000001" max:"8000000000" unit:"s" help:"The time by which a job must finish. Left out, it has none."`
	Availability *float64 `json:"availability,omitempty" min:"0" max:"1" help:"The site's new availability, for site-availability. It is scaled like the first."`
}

// Action is what a Step does.
type Action string

// The actions.
const (
	DoJob              Action = "job"
	DoSiteDown         Action = "site-down"
	DoSiteUp           Action = "site-up"
	DoSiteAvailability Action = "site-availability"
)

// Choices lists the actions.
func (Action) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(DoJob), Help: "A job arrives."},
		{Name: string(DoSiteDown), Help: "The site is held down until site-up."},
		{Name: string(DoSiteUp), Help: "The site is no longer held down."},
		{Name: string(DoSiteAvailability), Help: "The site's availability changes."},
	}
}
