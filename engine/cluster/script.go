package cluster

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
	Site         string   `json:"site,omitempty" help:"The id of the site, for kill and the site- steps."`
	Zone         string   `json:"zone,omitempty" help:"The name of the zone, for zone-down and zone-up. Left out, it is that of the sites without one."`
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
	DoZoneDown         Action = "zone-down"
	DoZoneUp           Action = "zone-up"
	DoKill             Action = "kill"
)

// Choices lists the actions.
func (Action) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(DoJob), Help: "A job arrives."},
		{Name: string(DoSiteDown), Help: "The site is held down until site-up."},
		{Name: string(DoSiteUp), Help: "The site is no longer held down."},
		{Name: string(DoSiteAvailability), Help: "The site's availability changes."},
		{Name: string(DoZoneDown), Help: "The zone is held down, with all its sites, until zone-up."},
		{Name: string(DoZoneUp), Help: "The zone is no longer held down."},
		{Name: string(DoKill), Help: "The job's replica on the site dies, and the site stays up."},
	}
}

// OnZone tells whether the step is about a zone.
func (do Action) OnZone() bool { return do == DoZoneDown || do == DoZoneUp }

func (c *Config) checkScript() error {
	sites, zones := c.siteIndex(), c.zoneIndex()
	for i := range c.Script {
		if err := c.Script[i].check(sites, zones); err != nil {
			return setting.Within(setting.Index("script", i), err)
		}
	}
	return nil
}

func (step *Step) check(sites, zones map[string]int32) error {
	do, isJob, onZone := string(step.Do), step.Do == DoJob, step.Do.OnZone()
	_, knownSite := sites[step.Site]
	_, knownZone := zones[step.Zone]
	err := cmp.Or(
		setting.Needed("site", step.Site != "", !isJob && !onZone, do),
		setting.Needed("zone", step.Zone != "", onZone && (step.Zone != "" || !knownZone), do),
		setting.Needed("job", step.Job != 0, step.Do == DoKill, do),
		setting.Needed("processors", step.Processors != 0, isJob, do),
		setting.Needed("runtime", step.Runtime != 0, isJob, do),
		setting.Needed("deadline", step.Deadline != 0, isJob && step.Deadline != 0, do),
		setting.Needed("availability", step.Availability != nil, step.Do == DoSiteAvailability, do),
	)
	switch {
	case err != nil:
		return err
	case step.Site != "" && !knownSite:
		return setting.Refuse("site", "no site has the id %s", setting.Quote(step.Site))
	case onZone && !knownZone:
		return setting.Refuse("zone", "no site is in the zone %s", setting.Quote(step.Zone))
	}
	return nil
}

// cue is a step of the script, with the index of its site or zone.
type cue struct {
	at           sim.Time
	step, target int32
}

// cues are those still to come, earliest first.
type cues []cue

func (c cues) next() sim.Time {
	if len(c) == 0 {
		return sim.Never
	}
	return c[0].at
}

func (g *Grid) compileScript() {
	sites, zones := g.config.siteIndex(), g.config.zoneIndex()
	for i := range g.config.Script {
		step := &g.config.Script[i]
		c := cue{at: step.At, step: int32(i)}
		switch {
		case step.Do == DoJob:
			g.scriptedJobs = append(g.scriptedJobs, c)
			continue
		case step.Do.OnZone():
			c.target = zones[step.Zone]
		default:
			c.target = sites[step.Site]
		}
		g.scriptedChanges = append(g.scriptedChanges, c)
		g.expect(step, c.target, 1)
	}
	for _, list := range []cues{g.scriptedJobs, g.scriptedChanges} {
		slices.SortFunc(list, func(a, b cue) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.step, b.step)) })
	}
}

// expect counts the steps to come that could bring a site or zone back.
func (g *Grid) expect(step *Step, target, count int32) {
	switch {
	case step.Do == DoZoneUp:
		g.zones[target].releasesToCome += count
	case step.Do == DoSiteUp:
		g.sites[target].releasesToCome += count
	case step.Do == DoSiteAvailability && *step.Availability > 0:
		g.sites[target].revivalsToCome += count
	}
}

func (g *Grid) runScriptedJob() {
	step := &g.config.Script[g.scriptedJobs[0].step]
	g.scriptedJobs = g.scriptedJobs[1:]
	g.arrive(int32(step.Processors), step.Runtime, step.Deadline)
}

func (g *Grid) runScriptedChange() {
	c := g.scriptedChanges[0]
	g.scriptedChanges = g.scriptedChanges[1:]
	step := &g.config.Script[c.step]
	g.expect(step, c.target, -1)
	switch step.Do {
	case DoKill:
		g.killReplicaOf(step.Job, c.target)
	case DoZoneDown, DoZoneUp:
		g.holdZone(c.target, step.Do == DoZoneDown)
	case DoSiteAvailability:
		g.changeAvailability(c.target, *step.Availability*g.config.Failures.AvailabilityScale)
	default:
		g.holdSite(c.target, step.Do == DoSiteDown)
	}
}

func (g *Grid) holdSite(i int32, held bool) {
	g.sites[i].held = held
	g.updateReach(i)
	if !g.updateSite(i, byScript) {
		g.emitUnchanged(i)
	}
}

func (g *Grid) holdZone(n int32, held bool) {
	g.zones[n].held = held
	for _, i := range g.zones[n].members {
		g.updateReach(i)
	}
	g.guard.Work += len(g.zones[n].members)
	g.updateZone(n, true)
}

// killReplicaOf ends the replica that the job with this number has on the site, if it has one.
func (g *Grid) killReplicaOf(number int, site int32) {
	for id := range g.ReplicasAt(site) {
		g.guard.Work++
		if g.jobs.Slots[g.replicas.Slots[id].Job].number == number {
			g.stopReplica(id, Killed)
			return
		}
	}
	g.emit(Event{Kind: NothingKilled, Site: site, Job: number})
}
