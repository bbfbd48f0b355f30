package present

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
)

func (n *network) Remarks() Remarks {
	remarks := Remarks{Help: map[string]string{}}
	if asked, built := n.scenario.Topology.Routers.Count, n.run.Network().Routers(); asked > 0 && asked != built {
		remarks.Help["topology.routers"] = fmt.Sprintf("This shape needs whole rows, so asking for %d builds %d.", asked, built)
	}
	if missing := n.missingTypes(); len(missing) > 0 && n.scenario.Requests.Count > 0 {
		const named = 4
		remarks.Warning = fmt.Sprintf("No router holds %d of the %d types (%s%s), so every request for those fails. Lower Types under Resources, or give routers more.",
			len(missing), n.scenario.Resources.Types, strings.Join(missing[:min(len(missing), named)], ", "), either(len(missing) > named, ", …", ""))
	}
	return remarks
}

func (n *network) missingTypes() (missing []string) {
	held := make([]bool, n.scenario.Resources.Types)
	var holdings []discovery.Holding
	for router := range int32(n.run.Network().Routers()) {
		holdings = n.run.AppendHoldings(holdings[:0], router)
		for _, h := range holdings {
			held[h.Type-1] = true
		}
	}
	for i, isHeld := range held {
		if !isHeld {
			missing = append(missing, strconv.Itoa(i+1))
		}
	}
	return missing
}

func (n *network) Fit(focus Focus) Focus {
	if focus.Type > n.scenario.Resources.Types {
		focus.Type = 0
	}
	return focus
}

func (s *schedule) Remarks() Remarks {
	byAvailability := func(a, b jobs.Site) int { return cmp.Compare(a.Availability, b.Availability) }
	share := func(site jobs.Site) string {
		return number(100*site.Availability*s.scenario.Failures.AvailabilityScale) + "%"
	}
	load := "A job runs for " + seconds(s.scenario.Workload.MeanRuntime) + " on average. Longer jobs keep the sites busier."
	if s.scenario.Workload.Count == 0 {
		load = "All jobs here are scripted or from a trace. Set Workload › Jobs above 0 to add load."
	}
	least, most := share(slices.MinFunc(s.scenario.Sites, byAvailability)), share(slices.MaxFunc(s.scenario.Sites, byAvailability))
	availability := "Multiplies each site's own availability, which leaves the sites up " + either(least == most, least, "from "+least+" to "+most) + " of the time."
	if s.scenario.Failures.Distribution == jobs.NoFailures {
		availability = "Multiplies each site's own availability. All outages here are scripted, so this changes only the plans."
	}
	if s.scenario.Failures.Distribution == jobs.Traced {
		availability = "Multiplies the availability that strategies plan with. The outages come from a trace."
	}
	return Remarks{Help: map[string]string{"workload.meanRuntime": load, "failures.availabilityScale": availability}}
}

func (s *schedule) Fit(focus Focus) Focus { return Focus{Selection: focus.Selection} }
