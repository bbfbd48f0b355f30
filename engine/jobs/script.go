package jobs

import (
	"cmp"
	"slices"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Step is one scripted event.
type Step struct {
	At           sim.Time `json:"at" min:"0" max:"4000000000" unit:"s" help:"When it happens."`
	Do           Action   `json:"do" help:"What happens."`
	Site         string   `json:"site,omitempty" help:"The id of the site, for all but job."`
	Job          int      `json:"job,omitempty" min:"1" max:"2000000000" help:"The number of the job, from 1 in order of arrival, for kill."`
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
	DoKill             Action = "kill"
)

// Choices lists the actions.
func (Action) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(DoJob), Help: "A job arrives."},
		{Name: string(DoSiteDown), Help: "The site is held down until site-up."},
		{Name: string(DoSiteUp), Help: "The site is no longer held down."},
		{Name: string(DoSiteAvailability), Help: "The site's availability changes."},
		{Name: string(DoKill), Help: "The job's replica on the site dies, and the site stays up."},
	}
}

func (s *Scenario) checkScript() error {
	index := s.siteIndex()
	for i := range s.Script {
		step := &s.Script[i]
		do, isJob := string(step.Do), step.Do == DoJob
		err := cmp.Or(
			setting.Needed("site", step.Site != "", !isJob, do),
			setting.Needed("job", step.Job != 0, step.Do == DoKill, do),
			setting.Needed("processors", step.Processors != 0, isJob, do),
			setting.Needed("runtime", step.Runtime != 0, isJob, do),
			setting.Needed("deadline", step.Deadline != 0, isJob && step.Deadline != 0, do),
			setting.Needed("availability", step.Availability != nil, step.Do == DoSiteAvailability, do),
		)
		if _, known := index[step.Site]; err == nil && !isJob && !known {
			err = setting.Refuse("site", "no site has the id %s", setting.Quote(step.Site))
		}
		if err != nil {
			return setting.Within(setting.Index("script", i), err)
		}
	}
	return nil
}

// cue is a step of the script, with its site looked up.
type cue struct {
	at         sim.Time
	step, site int32
}

// cues are those still to come, earliest first.
type cues []cue

func (c cues) next() sim.Time {
	if len(c) == 0 {
		return sim.Never
	}
	return c[0].at
}

func (s *Simulation) compileScript() {
	index := s.scenario.siteIndex()
	for i := range s.scenario.Script {
		step := &s.scenario.Script[i]
		c := cue{at: step.At, step: int32(i)}
		if step.Do == DoJob {
			s.scriptedJobs = append(s.scriptedJobs, c)
			continue
		}
		c.site = index[step.Site]
		s.scriptedChanges = append(s.scriptedChanges, c)
		s.sites[c.site].expect(step, 1)
	}
	for _, list := range []cues{s.scriptedJobs, s.scriptedChanges} {
		slices.SortFunc(list, func(a, b cue) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.step, b.step)) })
	}
}

// expect counts the steps to come that could bring the site back.
func (site *site) expect(step *Step, count int32) {
	if step.Do == DoSiteUp {
		site.releasesToCome += count
	} else if step.Do == DoSiteAvailability && *step.Availability > 0 {
		site.revivalsToCome += count
	}
}

func (s *Simulation) runScriptedJob() {
	step := &s.scenario.Script[s.scriptedJobs[0].step]
	s.scriptedJobs = s.scriptedJobs[1:]
	s.arrive(int32(step.Processors), step.Runtime, step.Deadline)
}

func (s *Simulation) runScriptedChange() {
	c := s.scriptedChanges[0]
	s.scriptedChanges = s.scriptedChanges[1:]
	step, site := &s.scenario.Script[c.step], &s.sites[c.site]
	if step.Do == DoKill {
		s.killReplicaOf(step.Job, c.site)
		return
	}
	site.expect(step, -1)
	if step.Do == DoSiteAvailability {
		s.changeAvailability(c.site, *step.Availability*s.scenario.Failures.AvailabilityScale)
	} else {
		site.held = step.Do == DoSiteDown
		if site.up == (site.working && !site.held) {
			s.emit(Event{Kind: Unchanged, Site: c.site, Up: site.up, Held: site.held})
		}
	}
	s.updateReach(c.site)
	s.updateSite(c.site, true)
}

// killReplicaOf ends the replica that the job with this number has on the site, if it has one.
func (s *Simulation) killReplicaOf(number int, site int32) {
	for id := s.sites[site].newest; id != none; id = s.replicas.Slots[id].older {
		s.guard.Work++
		if s.jobs.Slots[s.replicas.Slots[id].job].number == number {
			s.kill(id)
			return
		}
	}
	s.emit(Event{Kind: NothingKilled, Site: site, Job: number})
}
