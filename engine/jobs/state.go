package jobs

import (
	"slices"

	"gridhop/engine/sim"
)

// Scenario returns the resolved scenario. Do not change it.
func (s *Simulation) Scenario() *Scenario { return s.scenario }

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
func (s *Simulation) Sites() []SiteState {
	states := make([]SiteState, len(s.sites))
	for i := range s.sites {
		site := &s.sites[i]
		states[i] = SiteState{
			ID: s.id(int32(i)), Zone: site.hazard.Zone, Processors: int(site.processors), Capacity: int(s.capacity(int32(i))),
			Up: site.up, Held: site.held, Since: site.changed, Availability: site.availability, Planning: site.planning,
			Measured: sim.Mean(float64(site.upTimeAt(s.now)), int(s.now)), Service: s.serviceOf(int32(i)),
		}
		if site.up {
			states[i].InUse = int(site.processors - site.free)
		}
	}
	return states
}

func (s *Simulation) id(site int32) string { return s.scenario.Sites[site].ID }

func (s *Simulation) ids(sites []int32) []string {
	ids := make([]string, len(sites))
	for n, i := range sites {
		ids[n] = s.id(i)
	}
	return ids
}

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

// Arrivals returns how many jobs have arrived, and how many the whole run has.
func (s *Simulation) Arrivals() (arrived, total int) {
	return s.arrived, s.arrived + s.workload.left() + len(s.scriptedJobs)
}

// Waiting returns how many jobs wait, and at most limit of them in Min-Min's order.
func (s *Simulation) Waiting(limit int) (count int, first []JobState) {
	first = []JobState{}
	for slot := range s.waiting.AtMost(MaxProcessors) {
		if len(first) == limit {
			break
		}
		first = append(first, s.jobState(slot))
	}
	return s.waiting.Len(), first
}

// Running returns every running replica, by site and then oldest first.
func (s *Simulation) Running() []ReplicaState {
	states := make([]ReplicaState, 0, s.replicas.Live())
	for i := range s.sites {
		from := len(states)
		for id := range s.grid().ReplicasAt(int32(i)) {
			states = append(states, s.replicaState(id))
		}
		slices.Reverse(states[from:])
	}
	return states
}

// Job returns the job of this number if it is waiting or running, in O(such jobs).
func (s *Simulation) Job(number int) (state JobState, live bool) {
	slot := slices.IndexFunc(s.jobs.Slots, func(j job) bool { return j.number == number })
	if slot < 0 || number == 0 {
		return state, false
	}
	return s.jobState(int32(slot)), true
}

func (s *Simulation) jobState(slot int32) JobState {
	j := &s.jobs.Slots[slot]
	state := JobState{j.number, int(j.processors), j.arrival, j.runtime, s.saved(j), s.remaining(j), j.givenDeadline(), int(j.attempts), s.chance(j), []ReplicaState{}}
	for id := range s.grid().ReplicasOf(slot) {
		state.Replicas = append(state.Replicas, s.replicaState(id))
	}
	return state
}

func (s *Simulation) replicaState(id int32) ReplicaState {
	r := &s.replicas.Slots[id]
	j := &s.jobs.Slots[r.Job]
	return ReplicaState{j.number, r.Site, int(j.processors), r.Start, r.Finish, j.givenDeadline(), s.SurvivalChance(r.Site, r.Finish-s.now)}
}

// MeanRepair is the mean down time, which an outage trace gives if there is one.
func (s *Simulation) MeanRepair() sim.Time { return s.meanRepair }
