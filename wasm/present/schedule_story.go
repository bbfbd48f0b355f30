package present

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
)

// episode is an event and, if that is an outage, all that it brought about.
type episode []jobs.Event

func (s *schedule) tell(e jobs.Event) {
	if last := len(s.story) - 1; last >= 0 && s.story[last].leadsTo(e) {
		s.story[last] = append(s.story[last], e)
	} else {
		s.story.add(episode{e})
	}
}

func (ep episode) leadsTo(e jobs.Event) bool {
	cause, latest := ep[0], ep[len(ep)-1]
	if cause.At != e.At || cause.Kind != jobs.SiteDown && cause.Kind != jobs.ZoneDown {
		return false
	}
	switch e.Kind {
	case jobs.SiteDown:
		return e.WithZone
	case jobs.ReplicaEnded:
		return e.Ending == jobs.Killed && !e.Scripted
	case jobs.Requeued, jobs.Rejected:
		return latest.Kind == jobs.ReplicaEnded && latest.Job == e.Job
	default:
		return false
	}
}

// sentences tells an outage that hits several jobs or sites in one, since the page shows only the last sentence or two.
func (s *schedule) sentences() []string {
	sentences := []string{} // the page expects a list even before the first
	for _, ep := range s.story {
		if fates := ep.fates(); len(fates) > 1 || len(fates) == 1 && ep[0].Kind == jobs.ZoneDown {
			sentences = append(sentences, s.run.Explain(ep[0])+" "+fatesInWords(fates))
			continue
		}
		for _, e := range ep[max(0, len(ep)-sentencesKept):] {
			sentences = append(sentences, s.run.Explain(e))
		}
	}
	return sentences[max(0, len(sentences)-sentencesKept):]
}

// fates gives the kind of the last event of each job that an outage hit.
func (ep episode) fates() map[int]jobs.EventKind {
	fates := map[int]jobs.EventKind{}
	for _, e := range ep[1:] {
		if e.Job > 0 {
			fates[e.Job] = e.Kind
		}
	}
	return fates
}

// fatesInWords writes "Jobs 2 and 5 live on elsewhere; job 3 waits again."
func fatesInWords(fates map[int]jobs.EventKind) string {
	var clauses []string
	for _, fate := range []struct {
		kind      jobs.EventKind
		one, many string
	}{
		{jobs.ReplicaEnded, "lives on elsewhere", "live on elsewhere"},
		{jobs.Requeued, "has no other replica, and waits again", "have no other replica, and wait again"},
		{jobs.Rejected, "has no other replica, and is rejected", "have no other replica, and are rejected"},
	} {
		var numbers []int
		for job, kind := range fates {
			if kind == fate.kind {
				numbers = append(numbers, job)
			}
		}
		if slices.Sort(numbers); len(numbers) > 0 {
			clauses = append(clauses, jobsInWords(numbers)+" "+either(len(numbers) == 1, fate.one, fate.many))
		}
	}
	return "J" + strings.Join(clauses, "; ")[1:] + "."
}

func jobsInWords(numbers []int) string {
	const named = 6
	var names []string
	for _, number := range numbers[:min(len(numbers), named)] {
		names = append(names, strconv.Itoa(number))
	}
	if len(numbers) > named {
		names = append(names, fmt.Sprint(len(numbers)-named, " more"))
	}
	return either(len(numbers) == 1, "job ", "jobs ") + model.Join(names, "and")
}
