package discovery

import (
	"gridhop/engine/discovery/tables"
	"gridhop/engine/sim"
)

// mostAudited bounds the entries, routers x types, that are compared with the truth at the end of each window.
const mostAudited = 250_000

// Audit is how many entries differed from the truth at a time.
type Audit struct {
	At    sim.Time `json:"at"`
	Wrong int      `json:"wrong"`
}

// TrueEntries returns the entries that routers would have if they knew exactly what is online and what works.
func (s *Simulation) TrueEntries(resourceType int) []int32 {
	serving := tables.NewTypeSets(s.routers.Net.Routers(), 1)
	for router := range int32(s.routers.Net.Routers()) {
		serving.Set(router, 1, s.Serves(router, resourceType))
	}
	return tables.New(tables.Repair, &s.routers.Net.Wiring, serving, 1).Column(1)
}

// StartAudits is called before the first step. Audits take far longer than a small run does.
func (s *Simulation) StartAudits() {
	if s.HasTables() && s.routers.Net.Routers()*s.scenario.Resources.Types <= mostAudited {
		s.audits = new(sim.NewSeries[int](s.scenario.Requests.Interval))
	}
}

func (s *Simulation) wrongEntries() (wrong int) {
	types, keeper := s.scenario.Resources.Types, s.routers.Keeper()
	truth := tables.New(tables.Repair, &s.routers.Net.Wiring, s.routers.Held, types)
	for resourceType := 1; resourceType <= types; resourceType++ {
		for router, entry := range truth.Column(resourceType) {
			own := int32(Infinity)
			if !s.hasForgotten(int32(router)) {
				own = keeper.Entry(int32(router), resourceType)
			}
			if own != entry && !s.routers.Net.IsDown(int32(router)) {
				wrong++
			}
		}
	}
	return wrong
}

// Audits returns the wrong entries of working routers at the end of each window of the series, and now.
// It returns nil unless StartAudits was called, the strategy has tables, and those are small enough.
func (s *Simulation) Audits() (audits []Audit) {
	if s.audits == nil {
		return nil
	}
	for _, w := range s.audits.Windows(s.wrongEntries()) {
		audits = append(audits, Audit{min(w.To, s.Now()), w.After})
	}
	return audits
}
