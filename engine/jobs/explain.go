package jobs

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// Explain says in one sentence why an event of this run happened. It reads only the
// event and the scenario, so it can be called at any later time.
func (s *Simulation) Explain(e Event) string {
	if e.Kind > Rejected {
		return s.explainSites(e) + "."
	}
	return fmt.Sprintf("Job %d%s.", e.Job, s.explainJob(e))
}

func (s *Simulation) explainJob(e Event) string {
	switch e.Kind {
	case Arrived:
		deadline := "has no deadline"
		if e.Deadline != 0 {
			deadline = "must finish by " + seconds(e.Deadline)
		}
		return fmt.Sprintf(" arrives: it needs %s for %s, and %s", processors(e.Processors), seconds(e.Runtime), deadline)
	case Started:
		verb := "starts"
		if e.Attempt > 1 {
			verb = fmt.Sprintf("starts attempt %d", e.Attempt)
		}
		return fmt.Sprintf(" %s on %s: %s", verb, inWords(s.ids(e.Sites)), s.strategy.reason(s, e))
	case Replicated:
		return fmt.Sprintf(" gets another replica on %s: %s", inWords(s.ids(e.Sites)), s.strategy.reason(s, e))
	case LastCall:
		return fmt.Sprintf(" is weighed once more, with a chance of %s: a replica started any later would miss its deadline of %s", percent(e.Chance), seconds(e.Deadline))
	case ReplicaEnded:
		return fmt.Sprintf("'s replica on %s %s", s.id(e.Site), explainEnding(e))
	case Requeued:
		return fmt.Sprintf(" waits again: every replica of attempt %d has died, so it must run its %s from the start", e.Attempt, seconds(e.Runtime))
	case Completed:
		return fmt.Sprintf(" is complete, %s after it arrived, in %s", seconds(e.At-e.Since), model.Count(e.Attempt, "attempt"))
	}
	return " is rejected: " + s.explainRejection(e)
}

func explainEnding(e Event) string {
	ran, dies := seconds(e.At-e.Since), "dies with the site"
	if e.Scripted {
		dies = "is killed"
	}
	switch {
	case e.Ending == Finished:
		return "finishes: it has run the full " + ran
	case e.Ending == Cancelled:
		return "stops after " + ran + ": a twin completes the job"
	case e.Ending == TakenBack:
		return fmt.Sprintf("is taken back after %s for a job that gains more, which leaves it %s and a chance of %s", ran, model.Count(e.Twins, "replica"), percent(e.Chance))
	case e.Twins > 0:
		return fmt.Sprintf("%s after %s, but the job lives on in %s", dies, ran, model.Count(e.Twins, "other replica"))
	}
	return dies + " after " + ran + ", and the job has no other"
}

func (s *Simulation) explainRejection(e Event) string {
	switch e.Reason {
	case MissedDeadline:
		return fmt.Sprintf("a run of %s from now would end after its deadline of %s", seconds(e.Runtime), seconds(e.Deadline))
	case OutOfAttempts:
		return fmt.Sprintf("it has failed in %s, the most allowed", model.Count(e.Attempt, "attempt"))
	case TooLarge:
		return fmt.Sprintf("it needs %s, and %s can give a job at most %d", processors(e.Processors), s.strategy.Label, e.Largest)
	}
	return fmt.Sprintf("no site that could give it %s will be up again", processors(e.Processors))
}

func (s *Simulation) explainSites(e Event) string {
	site := "Site " + s.id(e.Site)
	switch e.Kind {
	case SiteDown:
		return site + explainOutage(e)
	case SiteUp:
		return fmt.Sprintf("%s is up again after %s", site, seconds(e.At-e.Since))
	case Unchanged:
		if e.Up {
			return site + " is already up"
		} else if e.Held {
			return site + " stays down: the script holds it"
		}
		return site + " stays down: a failure of its own goes on"
	case AvailabilityChanged:
		return fmt.Sprintf("%s's availability changes from %s to %s", site, decimal(e.AvailabilityBefore), decimal(e.Availability))
	case NothingKilled:
		return fmt.Sprintf("%s has no replica of job %d to kill", site, e.Job)
	case Forecasted:
		return s.explainForecast(e)
	}
	if e.Groups == nil {
		return s.strategy.Label + " goes on with the new availabilities"
	}
	groups := make([]string, len(e.Groups))
	for n, members := range e.Groups {
		groups[n] = "(" + inWords(s.ids(members)) + ")"
	}
	return fmt.Sprintf("ADH runs on the new availabilities and forms %s: %s", model.Count(len(groups), "service"), inWords(groups))
}

func explainOutage(e Event) string {
	text := " fails after " + seconds(e.At-e.Since) + " up"
	if e.Scripted {
		text = " is taken down"
	} else if e.At == 0 {
		text = " is down when the run begins"
	}
	if e.Kills > 0 {
		text += ", which kills " + model.Count(e.Kills, "replica")
	}
	return text
}

func (s *Simulation) explainForecast(e Event) string {
	if e.Period < fewestPeriods {
		return fmt.Sprintf("Period %d is measured, but the grey model needs %d before it forecasts", e.Period, fewestPeriods)
	}
	furthest := 0
	for i := range e.Planning {
		if math.Abs(e.Planning[i]-e.Measured[i]) > math.Abs(e.Planning[furthest]-e.Measured[furthest]) {
			furthest = i
		}
	}
	return fmt.Sprintf("After period %d the grey model forecasts each site's availability, such as %s for %s, which has just measured %s",
		e.Period, decimal(e.Planning[furthest]), s.id(int32(furthest)), decimal(e.Measured[furthest]))
}

// inWords lists the first few names, and counts the rest.
func inWords(names []string) string {
	const shown = 5
	last := len(names) - 1
	switch {
	case last == 0:
		return names[0]
	case last > shown:
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown], ", "), len(names)-shown)
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func processors(count int) string { return model.Count(count, "processor") }

func rounded(x, steps float64) string {
	return strconv.FormatFloat(math.Round(x*steps)/steps, 'f', -1, 64)
}

func decimal(x float64) string { return rounded(x, 10_000) }
func percent(x float64) string { return rounded(100*x, 10) + "%" }

func seconds(t sim.Time) string {
	if t < sim.Unit {
		return t.String() + " s"
	}
	return rounded(t.Units(), 10) + " s"
}
