package jobs

import (
	"fmt"
	"math"

	"gridhop/engine/cluster"
	"gridhop/engine/model"
)

// Explain says in one sentence why an event of this run happened. It reads only the
// event and the scenario, so it can be called at any later time.
func (s *Simulation) Explain(e Event) string {
	switch {
	case e.Kind <= Rejected:
		return fmt.Sprintf("Job %d%s.", e.Job, s.explainJob(e))
	case e.Kind == Said:
		return e.Text
	case e.Kind == Passed:
		return fmt.Sprintf("%s starts nothing, with %s waiting.", s.strategy.Choice().Label, model.Count(e.Waiting, "job"))
	case e.Kind == ZoneDown, e.Kind == ZoneUp, e.Kind == ZoneUnchanged:
		return s.explainZone(e) + "."
	}
	return s.explainSites(e) + "."
}

func (s *Simulation) explainJob(e Event) string {
	switch e.Kind {
	case Arrived:
		deadline := "has no deadline"
		if e.Deadline != 0 {
			deadline = "must finish by " + model.Seconds(e.Deadline)
		}
		return fmt.Sprintf(" arrives: it needs %s for %s, and %s", model.Count(e.Processors, "processor"), model.Seconds(e.Runtime)+explainSaves(e), deadline)
	case Started:
		verb := "starts"
		if e.Attempt > 1 {
			verb = fmt.Sprintf("starts attempt %d", e.Attempt)
		}
		return fmt.Sprintf(" %s on %s", verb, s.explainPlacement(e))
	case Replicated:
		return " gets another replica on " + s.explainPlacement(e)
	case ReplicaEnded:
		return fmt.Sprintf("'s replica on %s %s", s.id(e.Site), explainEnding(e))
	case Requeued:
		if e.Saved > 0 {
			return fmt.Sprintf(" waits again: every replica of attempt %d has ended, but %s of its %s are saved", e.Attempt, model.Seconds(e.Saved), model.Seconds(e.Runtime))
		}
		return fmt.Sprintf(" waits again: every replica of attempt %d has ended, so it must run its %s from the start", e.Attempt, model.Seconds(e.Runtime))
	case Completed:
		return fmt.Sprintf(" is complete, %s after it arrived, in %s", model.Seconds(e.At-e.Since), model.Count(e.Attempt, "attempt"))
	}
	return " is rejected: " + s.explainRejection(e)
}

func explainSaves(e Event) string {
	if e.Remaining == e.Runtime {
		return ""
	}
	return ", or " + model.Seconds(e.Remaining) + " with its saves"
}

func (s *Simulation) explainPlacement(e Event) string {
	text := inWords(s.config.IDs(e.Sites))
	if e.Saved > 0 {
		text += ", from its " + model.Seconds(e.Saved) + " of saved work"
	}
	if s.strategy.Reason != nil {
		text += ": " + s.strategy.Reason(s.scenario, e)
	}
	return text
}

func explainEnding(e Event) string {
	ran, dies := model.Seconds(e.At-e.Since), "dies with the site"
	if e.Scripted {
		dies = "is killed"
	} else if e.Ending == TakenBack {
		dies = "is taken back"
	}
	if e.Lost > 0 && e.Lost < e.At-e.Since {
		ran += ", " + model.Seconds(e.Lost) + " past its last save"
	}
	switch {
	case e.Ending == Finished:
		return "finishes: it has run the full " + ran
	case e.Ending == Cancelled:
		return "stops after " + ran + ": a twin completes the job"
	case e.Ending == TakenBack && e.Twins > 0:
		return fmt.Sprintf("is taken back after %s, which leaves the job %s and a chance of %s", ran, model.Count(e.Twins, "replica"), model.Percent(e.Chance))
	case e.Twins > 0:
		return fmt.Sprintf("%s after %s, but the job lives on in %s", dies, ran, model.Count(e.Twins, "other replica"))
	}
	return dies + " after " + ran + ", and the job has no other"
}

func (s *Simulation) explainRejection(e Event) string {
	switch e.Reason {
	case MissedDeadline:
		return fmt.Sprintf("a run of %s from now would end after its deadline of %s", model.Seconds(e.Remaining), model.Seconds(e.Deadline))
	case OutOfAttempts:
		return fmt.Sprintf("it has failed in %s, the most allowed", model.Count(e.Attempt, "attempt"))
	case TooLarge:
		return fmt.Sprintf("it needs %s, and %s can give a job at most %d", model.Count(e.Processors, "processor"), s.strategy.Choice().Label, e.Largest)
	}
	return fmt.Sprintf("no site that could give it %s will be up again", model.Count(e.Processors, "processor"))
}

func (s *Simulation) explainSites(e Event) string {
	site := "Site " + s.id(e.Site)
	switch e.Kind {
	case SiteDown:
		return site + explainOutage(e)
	case SiteUp:
		return fmt.Sprintf("%s is up again after %s", site, model.Seconds(e.At-e.Since))
	case Unchanged:
		return site + explainNoChange(e)
	case AvailabilityChanged:
		return fmt.Sprintf("%s's availability changes from %s to %s", site, model.Decimal(e.AvailabilityBefore), model.Decimal(e.Availability))
	case NothingKilled:
		return fmt.Sprintf("%s has no replica of job %d to kill", site, e.Job)
	case Forecasted:
		return s.explainForecast(e)
	}
	if e.Groups == nil {
		return s.strategy.Choice().Label + " goes on with the new availabilities"
	}
	groups := make([]string, len(e.Groups))
	for n, members := range e.Groups {
		groups[n] = "(" + inWords(s.config.IDs(members)) + ")"
	}
	return fmt.Sprintf("ADH runs on the new availabilities and forms %s: %s", model.Count(len(groups), "service"), inWords(groups))
}

func (s *Simulation) explainZone(e Event) string {
	zone := "Zone " + s.ZoneName(e.Zone)
	if s.ZoneName(e.Zone) == "" {
		zone = "The common zone"
	}
	switch e.Kind {
	case ZoneDown:
		return zone + explainOutage(e)
	case ZoneUp:
		return zone + " is up again after " + model.Seconds(e.At-e.Since)
	}
	return zone + explainNoChange(e)
}

func explainNoChange(e Event) string {
	switch {
	case e.Up:
		return " is already up"
	case e.Held:
		return " stays down: the script holds it"
	case e.WithZone:
		return " stays down with its zone"
	}
	return " stays down: a failure of its own goes on"
}

func explainOutage(e Event) string {
	text := " fails after " + model.Seconds(e.At-e.Since) + " up"
	switch {
	case e.WithZone:
		text = " goes down with its zone"
	case e.Scripted:
		text = " is taken down"
	case e.At == 0:
		text = " is down when the run begins"
	}
	if e.Kills > 0 {
		text += ", which kills " + model.Count(e.Kills, "replica")
	}
	return text
}

func (s *Simulation) explainForecast(e Event) string {
	if e.Period < cluster.FewestPeriods {
		return fmt.Sprintf("Period %d is measured, but the grey model needs %d before it forecasts", e.Period, cluster.FewestPeriods)
	}
	furthest := 0
	for i := range e.Planning {
		if math.Abs(e.Planning[i]-e.Measured[i]) > math.Abs(e.Planning[furthest]-e.Measured[furthest]) {
			furthest = i
		}
	}
	return fmt.Sprintf("After period %d the grey model forecasts each site's availability, such as %s for %s, which has just measured %s",
		e.Period, model.Decimal(e.Planning[furthest]), s.id(int32(furthest)), model.Decimal(e.Measured[furthest]))
}

func (s *Simulation) id(site int32) string { return s.scenario.Sites[site].ID }

// inWords lists the first few names, and counts the rest.
func inWords(names []string) string {
	const shown = 5
	if len(names) > shown+1 {
		names = append(names[:shown:shown], fmt.Sprint(len(names)-shown, " more"))
	}
	return model.Join(names, "and")
}
