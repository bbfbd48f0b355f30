package jobs

import (
	"fmt"

	"gridhop/engine/cluster"
	"gridhop/engine/jobs/adaptive"
	"gridhop/engine/jobs/amje"
	"gridhop/engine/jobs/schedulers"
	"gridhop/engine/model"
)

// builtIn is every strategy that comes with Gridhop, in the order that the page lists them.
var builtIn = []Definition{
	{
		Name: "amje", Label: "AMJE", Help: "Sites are grouped into services, and a job runs on every up member of the most available service with room.",
		New: func(s *Scenario) Scheduler { return amje.New(s.AMJE, s.Market, len(s.Sites), s.Seed) },
		Reason: func(s *Scenario, e Event) string {
			among := fmt.Sprintf("of the services with room for %s, service %d", model.Count(e.Processors, "processor"), e.Service)
			if s.AMJE.Choice == LeastUsed {
				return among + " has been used least"
			}
			return among + " has the highest availability over its up members, " + model.Decimal(e.Combined)
		},
	}, {
		Name: "hajes", Label: "HA-JES", Help: "Replicas on the least used sites, until together they reach the required availability.",
		New: func(s *Scenario) Scheduler { return schedulers.HAJES(s.HAJES.RequiredAvailability) },
		Reason: func(s *Scenario, e Event) string {
			required := s.HAJES.RequiredAvailability
			if cluster.Reaches(e.Combined, required) {
				return fmt.Sprintf("taking the least used sites with room first, that gives availability %s, and %s is required", model.Decimal(e.Combined), model.Decimal(required))
			}
			return fmt.Sprintf("that gives availability %s, short of the required %s, but no other site is up with room", model.Decimal(e.Combined), model.Decimal(required))
		},
	}, {
		Name: "act", Label: "ACT", Help: "One replica, on the up site with the most free processors. It ignores availability.",
		New: func(s *Scenario) Scheduler { return schedulers.ACT(len(s.Sites)) },
		Reason: func(_ *Scenario, e Event) string {
			return fmt.Sprintf("it needs %d, and no site that is up has more than the %s free there", e.Processors, model.Count(e.Free, "processor"))
		},
	}, {
		Name: "most-available", Label: "Most available", Help: "One replica, on the most available up site with room.",
		New: func(*Scenario) Scheduler { return schedulers.MostAvailable() },
		Reason: func(_ *Scenario, e Event) string {
			return fmt.Sprintf("of the sites that are up with %s free, it has the highest availability, %s", model.Count(e.Processors, "processor"), model.Decimal(e.Combined))
		},
	}, {
		Name: "adaptive", Label: "Adaptive", Help: "Each replica goes where it adds most to some job's chance of meeting its deadline, and gives way to a job that gains more.",
		New: func(s *Scenario) Scheduler { return adaptive.New(s.Adaptive, len(s.Sites), s.Workload.MaxAttempts) },
		Reason: func(_ *Scenario, e Event) string {
			if e.Kind == Replicated {
				return fmt.Sprintf("the chance that one of its replicas finishes rises from %s to %s, which is worth the processor time", model.Percent(e.ChanceBefore), model.Percent(e.Chance))
			}
			return fmt.Sprintf("its chance of running %s there without a failure is %s, the best to be had", model.Seconds(e.Remaining), model.Percent(e.Chance))
		},
	},
}
