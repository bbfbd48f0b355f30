package formats

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// fitToSize gives a network resources and outages that suit it, where nobody has chosen them. The defaults
// are for 202 routers: on 11, some types would be held by nobody, and the outages would use up the rest.
func (n *network) fitToSize(s *discovery.Scenario) {
	const copiesOfAType, downtime, shareOffline = 8, 50, 0.1
	resources, highest, allListed := 0.0, 0, true
	for _, router := range n.routers {
		if router.Resources == nil {
			resources, allListed = resources+float64(s.Resources.Min+s.Resources.Max)/2, false
			continue
		}
		resources += float64(len(*router.Resources))
		for _, kind := range *router.Resources {
			highest = max(highest, kind)
		}
	}
	defaults := discovery.New()
	types := max(highest, 1)
	if !allListed {
		types = max(types, min(int(resources/copiesOfAType), defaults.Resources.Types))
	}
	alone := n.base == nil || n.mayReplace && importOf(&s.Header, Topology) == nil && isBuiltIn(s)
	fit := func(path string, present, value float64) float64 {
		if alone || n.wasDerived(path, present) {
			return n.derive(path, value)
		}
		return present
	}
	s.Resources.Types = int(fit("resources.types", float64(s.Resources.Types), float64(types)))
	s.Offline.Rate = fit("offline.rate", s.Offline.Rate, math.Round(1000*min(resources*shareOffline/downtime, defaults.Offline.Rate))/1000)
	s.Offline.MeanDowntime = sim.FromUnits(fit("offline.meanDowntime", s.Offline.MeanDowntime.Units(), downtime))
	if highest > s.Resources.Types {
		s.Resources.Types = highest
		n.notice("resources.types is now %d, the highest type in the file.", highest)
	}
}

// isBuiltIn tells whether a scenario's types and outages are still a preset's, and so were meant for its network.
func isBuiltIn(s *discovery.Scenario) bool {
	presets, _ := scenario.Presets() // they are built in and tested
	return slices.ContainsFunc(presets, func(p scenario.Preset) bool {
		decoded, _ := scenario.Decode(p.Scenario, model.NativeLimits())
		preset, ok := decoded.(*discovery.Scenario)
		return ok && preset.Offline == s.Offline && preset.Resources.Types == s.Resources.Types
	})
}

// fitScript drops a script that would keep the new network from running.
func (n *network) fitScript(s *discovery.Scenario) {
	if len(s.Script) == 0 {
		return
	}
	_, err := s.Start(model.Options{Limits: n.limits})
	if refusal, ok := errors.AsType[*setting.Error](err); ok && strings.HasPrefix(refusal.Path, "script") {
		n.notice("The script was dropped, as it does not fit this network (%v).", err)
		s.Script = []discovery.Step{}
		s.Requests.Count = cmp.Or(s.Requests.Count, discovery.New().Requests.Count)
	}
}
