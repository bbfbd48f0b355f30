package present

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gridhop/engine/jobs"
	"gridhop/wasm/wire"
)

func (s *schedule) Show(frame *wire.Frame, focus Focus) (Moment, error) {
	result, err := s.run.Result()
	if FaultOf(err) != nil {
		result = s.run.SoFar()
	} else if err != nil {
		return Moment{}, err
	}
	r := result.(*jobs.Result)
	f := &wire.JobsFrame{History: s.Lookback().Units(), Regrouped: s.regrouped, Rejected: s.rejected}
	frame.Selected, frame.Jobs = s.pick(focus.Selection), f
	s.addSites(f, r.Services)
	s.addZones(f)
	s.addBars(f, frame.Time.From-f.History)
	waiting, first := s.run.Waiting(queueShown)
	f.Waiting = int32(waiting)
	for _, job := range first {
		f.Queue = append(f.Queue, int32(job.Number))
	}
	return Moment{
		Sentences: withFault(s.sentences(), err), Measures: r.Measures(), Card: s.inspect(focus.Selection),
		Charts: Charts{Series: r.Series, Services: r.Services, Game: s.game(r.Services, frame.Selected), Optimum: s.bestGrouping(r.Services), Changed: s.changedSites()},
	}, nil
}

func (s *schedule) addSites(f *wire.JobsFrame, services []jobs.Service) {
	for i, site := range s.run.Sites() {
		if !s.sentLabels {
			f.Labels = append(f.Labels, site.ID)
		}
		f.Sites = append(f.Sites, wire.SiteState{
			Processors: int32(site.Processors), Capacity: int32(site.Capacity), InUse: int32(site.InUse), Availability: float32(site.Planning), Up: site.Up, Zone: site.Zone,
		})
		if !site.Up {
			f.Outages = append(f.Outages, wire.Outage{Index: int32(i), When: wire.Span{From: site.Since.Units(), To: math.Inf(1)}})
		}
	}
	s.sentLabels = true
	for _, service := range services {
		state := wire.ServiceState{
			Members: service.Members, Availability: float32(service.Availability), Threshold: float32(service.Threshold), Measured: -1, FallsShort: service.FallsShort,
		}
		if service.MeasuredAvailability != nil {
			state.Measured = float32(*service.MeasuredAvailability)
		}
		f.Services = append(f.Services, state)
	}
}

func (s *schedule) addZones(f *wire.JobsFrame) {
	if !s.hasZones {
		return
	}
	for n, zone := range s.run.Zones() {
		f.Zones = append(f.Zones, wire.ZoneState{Name: zoneName(zone), Availability: float32(zone.Availability), Up: zone.Up})
		if !zone.Up {
			f.ZoneOutages = append(f.ZoneOutages, wire.Outage{Index: int32(n), When: wire.Span{From: zone.Since.Units(), To: math.Inf(1)}})
		}
	}
}

func zoneName(zone jobs.ZoneState) string { return cmp.Or(zone.Name, "common") }

func appendRecent(shown, outages []wire.Outage, since float64) []wire.Outage {
	for _, outage := range outages {
		if outage.When.To >= since {
			shown = append(shown, outage)
		}
	}
	return shown
}

func (s *schedule) addBars(f *wire.JobsFrame, since float64) {
	f.Outages, f.ZoneOutages = appendRecent(f.Outages, s.outages, since), appendRecent(f.ZoneOutages, s.zoneOutages, since)
	interval, cost := s.run.Checkpoints()
	f.SavePeriod, f.SaveCost = (interval + cost).Units(), cost.Units()
	for _, replica := range s.ended {
		if replica.When.To >= since {
			f.Replicas = append(f.Replicas, replica)
		}
	}
	for _, row := range s.running {
		f.Replicas = append(f.Replicas, row[:min(len(row), barsKept/len(s.running)+1)]...)
	}
}

// Game is the pricing game of a service.
type Game struct {
	Service   int          `json:"service"`
	Threshold float64      `json:"threshold"`
	Curve     []jobs.Trade `json:"curve"`
}

// game is the pricing game of the selected service, or of the first.
func (s *schedule) game(services []jobs.Service, selected wire.Pick) *Game {
	number := 1
	if selected.Kind == wire.Service {
		number = int(selected.Index) + 1
	}
	if number > len(services) {
		return nil
	}
	return &Game{number, services[number-1].Threshold, s.run.GameCurve(number, 50)}
}

// bestGrouping is nil for too many sites, and where there are no services.
func (s *schedule) bestGrouping(services []jobs.Service) *jobs.Grouping {
	if s.optimum == nil && len(services) > 0 {
		s.optimum = s.run.Optimum(services[0].Threshold)
	}
	return s.optimum
}

func (s *schedule) Select(pick wire.Pick) Selection {
	switch {
	case pick.Kind == wire.Site && int(pick.Index) < len(s.scenario.Sites):
		return Selection{Kind: "site", ID: s.scenario.Sites[pick.Index].ID}
	case pick.Kind == wire.Service:
		return Selection{Kind: "service", ID: strconv.Itoa(int(pick.Index) + 1)}
	case pick.Kind == wire.Zone && int(pick.Index) < len(s.run.Zones()):
		return Selection{Kind: "zone", ID: s.run.Zones()[pick.Index].Name}
	case pick.Kind == wire.Job:
		return Selection{Kind: "job", ID: strconv.Itoa(int(pick.Index))}
	case pick.Kind == wire.Scheduler:
		return Selection{Kind: "scheduler"}
	}
	return Selection{}
}

func (s *schedule) pick(selection Selection) wire.Pick {
	site := slices.IndexFunc(s.scenario.Sites, func(site jobs.Site) bool { return site.ID == selection.ID })
	switch number, _ := strconv.ParseInt(selection.ID, 10, 32); {
	case selection.Kind == "site" && site >= 0:
		return wire.Pick{Kind: wire.Site, Index: int32(site)}
	case selection.Kind == "service" && number > 0:
		return wire.Pick{Kind: wire.Service, Index: int32(number - 1)}
	case selection.Kind == "job" && number > 0:
		return wire.Pick{Kind: wire.Job, Index: int32(number)}
	case selection.Kind == "zone":
		if zone := slices.IndexFunc(s.run.Zones(), func(zone jobs.ZoneState) bool { return zone.Name == selection.ID }); zone >= 0 {
			return wire.Pick{Kind: wire.Zone, Index: int32(zone)}
		}
	case selection.Kind == "scheduler":
		return wire.Pick{Kind: wire.Scheduler}
	}
	return wire.Pick{}
}
