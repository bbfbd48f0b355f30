package jobs

import "gridhop/engine/sim"

// EventRecord is an Event as it is written to a file: sites go by their ids, and what its kind does not set is left out.
type EventRecord struct {
	At           sim.Time   `json:"at"`
	Kind         string     `json:"kind"`
	Job          int        `json:"job,omitempty"`
	Processors   int        `json:"processors,omitempty"`
	Runtime      sim.Time   `json:"runtime,omitempty"`
	Deadline     sim.Time   `json:"deadline,omitempty"`
	Attempt      int        `json:"attempt,omitempty"`
	Saved        sim.Time   `json:"saved,omitempty"`
	Lost         sim.Time   `json:"lost,omitempty"`
	Zone         *string    `json:"zone,omitempty"`
	Site         string     `json:"site,omitempty"`
	Sites        []string   `json:"sites,omitempty"`
	Service      int        `json:"service,omitempty"`
	Chance       *float64   `json:"chance,omitempty"`
	Ending       string     `json:"ending,omitempty"`
	Reason       string     `json:"reason,omitempty"`
	Since        *sim.Time  `json:"since,omitempty"`
	Scripted     bool       `json:"scripted,omitempty"`
	WithZone     bool       `json:"withZone,omitempty"`
	Kills        int        `json:"kills,omitempty"`
	Availability *float64   `json:"availability,omitempty"`
	Period       int        `json:"period,omitempty"`
	Measured     []float64  `json:"measured,omitempty"`
	Planning     []float64  `json:"planning,omitempty"`
	Groups       [][]string `json:"groups,omitempty"`
	Waiting      int        `json:"waiting,omitempty"`
	Text         string     `json:"text,omitempty"`
}

// Trace implements model.Simulation. Each record is an EventRecord.
func (s *Simulation) Trace(each func(record any)) {
	s.Observe(func(e Event) { each(s.eventRecord(e)) })
}

func (s *Simulation) eventRecord(e Event) EventRecord {
	r := EventRecord{
		At: e.At, Kind: e.Kind.String(), Job: e.Job, Processors: e.Processors, Runtime: e.Runtime, Deadline: e.Deadline, Attempt: e.Attempt,
		Sites: s.config.IDs(e.Sites), Service: e.Service, Reason: e.Reason.String(), Scripted: e.Scripted, Kills: e.Kills,
		Saved: e.Saved, Lost: e.Lost, WithZone: e.WithZone, Waiting: e.Waiting, Text: e.Text,
		Period: e.Period, Measured: e.Measured, Planning: e.Planning,
	}
	switch e.Kind {
	case Started, Replicated:
		r.Chance = &e.Chance
	case ReplicaEnded:
		r.Site, r.Since, r.Ending = s.id(e.Site), &e.Since, e.Ending.String()
	case Completed:
		r.Since = &e.Since
	case SiteDown, SiteUp:
		r.Site, r.Since = s.id(e.Site), &e.Since
	case AvailabilityChanged:
		r.Site, r.Availability = s.id(e.Site), &e.Availability
	case Unchanged, NothingKilled:
		r.Site = s.id(e.Site)
	case ZoneDown, ZoneUp:
		r.Zone, r.Since = new(s.ZoneName(e.Zone)), &e.Since
	case ZoneUnchanged:
		r.Zone = new(s.ZoneName(e.Zone))
	default:
	}
	for _, members := range e.Groups {
		r.Groups = append(r.Groups, s.config.IDs(members))
	}
	return r
}
