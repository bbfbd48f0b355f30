package cluster

import (
	"slices"

	"gridhop/engine/sim"
)

// View is what someone who watches a run can read between steps. Unlike a Grid, it shows the truth.
type View struct{ g Grid }

// SiteState is a site as it is now.
type SiteState struct {
	ID           string   `json:"id"`
	Zone         int32    `json:"zone"` // its index
	Processors   int      `json:"processors"`
	Capacity     int      `json:"capacity"` // what the strategy may use: under amje, what its service bought
	InUse        int      `json:"inUse"`
	Up           bool     `json:"up"`
	Held         bool     `json:"held"`         // down until the script's site-up
	Since        sim.Time `json:"since"`        // when it last went down or came up
	Availability float64  `json:"availability"` // the true one, after scaling
	Planning     float64  `json:"planning"`     // the one that strategies use
	Measured     *float64 `json:"measured"`     // its share of the run so far spent up; nil at time 0
	Service      int      `json:"service"`      // from 1; 0 under a strategy without services
}

// Sites returns the sites in the scenario's order, which is what a site's index counts.
func (v *View) Sites() []SiteState {
	g := &v.g
	states := make([]SiteState, len(g.sites))
	for i := range g.sites {
		site := &g.sites[i]
		states[i] = SiteState{
			ID: g.id(int32(i)), Zone: site.hazard.Zone, Processors: int(site.processors), Capacity: int(g.capacity(int32(i))),
			Up: site.up, Held: site.held, Since: site.changed, Availability: site.availability, Planning: site.planning,
			Measured: sim.Mean(float64(site.upTimeAt(g.now)), int(g.now)), Service: g.serviceOf(int32(i)),
		}
		if site.up {
			states[i].InUse = int(site.processors - site.free)
		}
	}
	return states
}

func (g *Grid) id(site int32) string { return g.config.Sites[site].ID }

// JobState is a job that is waiting or running.
type JobState struct {
	Number     int            `json:"number"`
	Processors int            `json:"processors"`
	Arrival    sim.Time       `json:"arrival"`
	Runtime    sim.Time       `json:"runtime"`
	Saved      sim.Time       `json:"saved"`     // the work that its checkpoints hold
	Remaining  sim.Time       `json:"remaining"` // the time that a new replica needs
	Deadline   sim.Time       `json:"deadline"`  // 0 if it has none
	Attempts   int            `json:"attempts"`
	Chance     float64        `json:"chance"`   // that one of its replicas finishes
	Replicas   []ReplicaState `json:"replicas"` // empty while it waits
}

// ReplicaState is a running replica.
type ReplicaState struct {
	Job        int      `json:"job"`
	Site       int32    `json:"site"`
	Processors int      `json:"processors"`
	Start      sim.Time `json:"start"`
	Finish     sim.Time `json:"finish"`   // if it survives
	Deadline   sim.Time `json:"deadline"` // 0 if its job has none
	Chance     float64  `json:"chance"`   // that it survives from now on
}

// Waiting returns how many jobs wait, and at most limit of them in Min-Min's order.
func (v *View) Waiting(limit int) (count int, first []JobState) {
	g := &v.g
	first = []JobState{}
	for slot := range g.waiting.AtMost(MaxProcessors) {
		if len(first) == limit {
			break
		}
		first = append(first, g.jobState(slot))
	}
	return g.waiting.Len(), first
}

// Running returns every running replica, by site and then oldest first.
func (v *View) Running() []ReplicaState {
	g := &v.g
	states := make([]ReplicaState, 0, g.replicas.Live())
	for i := range g.sites {
		from := len(states)
		for id := range g.ReplicasAt(int32(i)) {
			states = append(states, g.replicaState(id))
		}
		slices.Reverse(states[from:])
	}
	return states
}

// Job returns the job of this number if it is waiting or running, in O(such jobs).
func (v *View) Job(number int) (state JobState, live bool) {
	slot := slices.IndexFunc(v.g.jobs.Slots, func(j job) bool { return j.number == number })
	if slot < 0 || number == 0 {
		return state, false
	}
	return v.g.jobState(int32(slot)), true
}

func (g *Grid) jobState(slot int32) JobState {
	j := &g.jobs.Slots[slot]
	state := JobState{j.number, int(j.processors), j.arrival, j.runtime, j.runtime - g.workLeft(j), g.timeNeeded(j), j.givenDeadline(), int(j.attempts), g.chance(j), []ReplicaState{}}
	for id := range g.ReplicasOf(slot) {
		state.Replicas = append(state.Replicas, g.replicaState(id))
	}
	return state
}

func (g *Grid) replicaState(id int32) ReplicaState {
	r := &g.replicas.Slots[id]
	j := &g.jobs.Slots[r.Job]
	return ReplicaState{j.number, r.Site, int(j.processors), r.Start, r.Finish, j.givenDeadline(), lasts(g.sites[r.Site].hazard.Total(), r.Finish-g.now)}
}

// MeanRepair is the mean down time, which an outage trace gives if there is one.
func (v *View) MeanRepair() sim.Time { return v.g.meanRepair }

// SurvivalChance is exp(-duration / mean up time): the chance that a site which is up stays up so long.
// It is what a strategy can know, so it uses the planning availabilities.
func (v *View) SurvivalChance(site int32, duration sim.Time) float64 {
	return lasts(v.g.sites[site].hazard.Total(), duration)
}

// MeanUpTime is a site's mean up time in seconds, by the planning availabilities.
func (v *View) MeanUpTime(site int32) float64 {
	return 1 / v.g.sites[site].hazard.Total() / float64(sim.Unit)
}

// Checkpoints returns the work between saves and the time that one takes. Both are 0 if replicas never save.
func (v *View) Checkpoints() (interval, cost sim.Time) {
	return v.g.checkpoints.interval, v.g.checkpoints.cost
}

// Services returns the present services, or nil under a strategy without them. Service n is at index n-1.
func (v *View) Services() []Service { return v.g.services() }

// Scheduler returns the strategy's state, which callers must not change.
func (v *View) Scheduler() Scheduler { return v.g.scheduler }

// ZoneName returns that of the zone of an index.
func (v *View) ZoneName(zone int32) string { return v.g.zones[zone].name }

func (g *Grid) services() []Service {
	if g.broker == nil {
		return nil
	}
	services := g.broker.Services(g)
	for n := range services {
		services[n].Sites = g.config.IDs(services[n].Members)
	}
	return services
}

func (g *Grid) serviceOf(site int32) (service int) {
	if g.broker != nil {
		service, _ = g.broker.ServiceOf(site)
	}
	return service
}
