package present

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/wasm/wire"
)

func (s *schedule) inspect(selection Selection) *Card {
	switch pick := s.pick(selection); pick.Kind {
	case wire.Site:
		return s.siteCard(pick.Index)
	case wire.Service:
		return s.serviceCard(int(pick.Index))
	case wire.Zone:
		return s.zoneCard(pick.Index)
	case wire.Job:
		return s.jobCard(int(pick.Index))
	case wire.Scheduler:
		return s.schedulerCard()
	default:
		return nil
	}
}

func (s *schedule) cell(kind wire.PickKind, index int) Cell {
	selection := s.Select(wire.Pick{Kind: kind, Index: int32(index)})
	return Cell{Text: selection.ID, Selects: &selection}
}

func (s *schedule) siteCard(index int32) *Card {
	site := s.run.Sites()[index]
	card := &Card{Title: "Site " + site.ID + either(site.Up, "", " (down)"), Values: map[string]any{"site": site}}
	card.fact("State", "%s since %s%s", either(site.Up, "up", "down"), atSecond(site.Since), either(site.Held, ", until it is brought back", ""))
	card.fact("Processors", "%d in use of %d%s", site.InUse, site.Processors,
		either(site.Capacity < site.Processors, fmt.Sprintf("; its service bought %d", site.Capacity), ""))
	own, scale := s.ownAvailability(index), s.scenario.Failures.AvailabilityScale
	if s.scenario.Failures.Distribution == jobs.Traced {
		own, scale = site.Availability, 1
	}
	card.fact("Availability", "%s%s", either(scale == 1, number(own), equation("%s × %s for all sites", []float64{own, scale}, site.Availability)),
		either(site.Planning != site.Availability, "; planned as "+number(site.Planning), ""))
	if site.Measured != nil {
		card.fact("Measured so far", "%s", number(*site.Measured))
	}
	if a := site.Planning; a > 0 && a < 1 {
		card.Formulas = s.survivalFormulas(index, a)
	}
	card.offer(either(site.Held, "Bring the site back", "Take the site down"), jobs.Step{Do: either(site.Held, jobs.DoSiteUp, jobs.DoSiteDown), Site: site.ID})
	card.offer("Change from now on", jobs.Step{Do: jobs.DoSiteAvailability, Site: site.ID, Availability: &own}, Input{"availability", "to availability"})
	table := Table{Caption: "Running here", Columns: []string{"Job", "Processors", "Finishes at"}}
	for _, r := range s.running[index][:min(len(s.running[index]), itemsInList)] {
		table.Rows = append(table.Rows, []Cell{s.cell(wire.Job, int(r.Job)), text(r.Processors), text(number(r.When.To) + " s")})
	}
	card.Tables = []Table{table.outOf(len(s.running[index]))}
	if s.hasZones {
		zone := s.run.Zones()[site.Zone]
		card.Tables = append(card.Tables, Table{Caption: "It fails with", Columns: []string{"Zone", "State"}, Rows: [][]Cell{{zoneCell(zone), text(either(zone.Up, "up", "down"))}}})
	}
	return card
}

func (s *schedule) survivalFormulas(index int32, a float64) []Fact {
	repair, upTime, runtime := s.run.MeanRepair().Units(), s.run.MeanUpTime(index), beatsPerJob*s.pace
	mean := Fact{"Mean up time U = repair × a / (1 − a)", equation("%s × %s / %s", []float64{repair, a, 1 - a}, upTime) + " s"}
	if s.scenario.Failures.Shared > 0 {
		mean = Fact{"Mean up time U, until it or its zone fails", number(upTime) + " s"}
	}
	return []Fact{
		mean,
		{"A job of length t survives with chance exp(−t / U)", equation("exp(−%s / %s)", []float64{runtime.Units(), upTime}, s.run.SurvivalChance(index, runtime))},
	}
}

func zoneCell(zone jobs.ZoneState) Cell {
	return Cell{Text: zoneName(zone), Selects: &Selection{Kind: "zone", ID: zone.Name}}
}

func (s *schedule) zoneCard(index int32) *Card {
	zone, sites := s.run.Zones()[index], s.run.Sites()
	card := &Card{Title: "Zone " + zoneName(zone) + either(zone.Up, "", " (down)"), Values: map[string]any{"zone": zone}}
	card.fact("State", "%s since %s%s", either(zone.Up, "up", "down"), atSecond(zone.Since), either(zone.Held, ", until it is brought back", ""))
	card.fact("Availability", "%s%s", number(zone.Availability), either(zone.Availability == 1, ": it never fails by chance", ""))
	table, best := Table{Caption: "Its sites", Columns: []string{"Site", "Availability", "State"}}, 0.0
	for n, member := range zone.Members {
		best = max(best, sites[member].Availability)
		if n < itemsInList {
			table.Rows = append(table.Rows, []Cell{s.cell(wire.Site, int(member)), text(number(sites[member].Availability)), text(either(sites[member].Up, "up", "down"))})
		}
	}
	card.Tables = []Table{table.outOf(len(zone.Members))}
	if zone.Availability < 1 {
		card.Formulas = []Fact{{"z = (its best site's availability) ^ shared", equation("%s ^ %s", []float64{best, s.scenario.Failures.Shared}, zone.Availability)}}
	}
	card.offer(either(zone.Held, "Bring the zone back", "Take the zone down"), jobs.Step{Do: either(zone.Held, jobs.DoZoneUp, jobs.DoZoneDown), Zone: zone.Name})
	return card
}

func (s *schedule) serviceCard(index int) *Card {
	services, sites := s.run.Services(), s.run.Sites()
	if index >= len(services) {
		return nil
	}
	v := services[index]
	card := &Card{Title: "Service " + strconv.Itoa(index+1), Values: map[string]any{"service": v}}
	card.fact("Threshold", "%s%s", number(v.Threshold), either(v.AtCeiling, ", the ceiling: the game would go higher", ""))
	card.fact("Promised availability", "%s%s", number(v.Availability), either(v.FallsShort, ", short of it: the sites ran out", ""))
	if v.MeasuredAvailability != nil {
		card.fact("Measured so far", "%s", number(*v.MeasuredAvailability))
	}
	card.fact("Capacity", "%d processors at each site", v.Capacity)
	table := Table{Caption: "Sites, in the order ADH took them", Columns: []string{"Site", "Availability", "State"}}
	var chances []float64
	for _, member := range v.Members[:min(len(v.Members), itemsInList)] {
		chances = append(chances, sites[member].Planning)
		table.Rows = append(table.Rows, []Cell{s.cell(wire.Site, int(member)), text(number(sites[member].Planning)), text(either(sites[member].Up, "up", "down"))})
	}
	card.Tables = []Table{table.outOf(len(v.Members))}
	demand := v.B - v.K*v.Price
	card.Formulas = []Fact{
		{"Combined availability (equation 1)", anyOf(chances, len(v.Members), v.Availability)},
		{"Best price b / 2K (equation 4)", equation("%s / (2 × %s)", []float64{v.B, v.K}, v.BestPrice)},
		{"Demand b − K p, at least 0 (equation 6)", equation("%s − %s × %s", []float64{v.B, v.K, v.Price}, demand) + either(demand < 0, ", so 0", "")},
		{"Utility p × demand − cost (equation 3)", equation("%s × %s − %s × %s",
			[]float64{v.Price, v.Demand, s.scenario.Market.WholesalePrice, float64(v.Capacity * len(v.Members))}, v.Utility)},
	}
	return card
}

// anyOf writes out the chance that at least one of count things holds, given the chances of the first few.
func anyOf(chances []float64, count int, combined float64) string {
	return equation("1 −"+strings.Repeat(" (1 − %s)", len(chances))+either(count > len(chances), " …", ""), chances, combined)
}

func (s *schedule) jobCard(jobNumber int) *Card {
	card := &Card{Title: "Job " + strconv.Itoa(jobNumber)}
	if arrived, _ := s.run.Arrivals(); jobNumber > arrived {
		card.fact("State", "It has not arrived by this moment of the run.")
		return card
	}
	job, live := s.run.Job(jobNumber)
	if !live {
		ending := s.endingOf(jobNumber)
		card.fact("State", "%s", s.run.Explain(ending))
		card.fact("Ended at", "%s", atSecond(ending.At))
		card.fact("Needed", "%s for %s", model.Count(ending.Processors, "processor"), seconds(ending.Runtime))
		card.fact("Deadline", "%s", either(ending.Deadline > 0, seconds(ending.Deadline), "none"))
		return card
	}
	card.Values = map[string]any{"job": job}
	card.fact("State", "%s, after %s", either(len(job.Replicas) > 0, "running", "waiting"), model.Count(job.Attempts, "start"))
	card.fact("Needs", "%s for %s", model.Count(job.Processors, "processor"), seconds(job.Runtime))
	if interval, _ := s.run.Checkpoints(); interval > 0 {
		card.fact("Saved", "%s of work; a new replica would need %s", seconds(job.Saved), seconds(job.Remaining))
	}
	card.fact("Arrived at", "%s", atSecond(job.Arrival))
	card.fact("Deadline", "%s", either(job.Deadline > 0, seconds(job.Deadline), "none"))
	table := Table{Caption: "Replicas", Columns: []string{"Site", "Finishes at", "Chance"}}
	var chances []float64
	for _, r := range job.Replicas[:min(len(job.Replicas), itemsInList)] {
		chances = append(chances, r.Chance)
		table.Rows = append(table.Rows, []Cell{s.cell(wire.Site, int(r.Site)), text(seconds(r.Finish)), text(number(r.Chance))})
		site := s.scenario.Sites[r.Site].ID
		card.offer("Kill its replica at "+site, jobs.Step{Do: jobs.DoKill, Job: jobNumber, Site: site})
	}
	if chances != nil {
		formula := Fact{"Chance that a replica finishes", anyOf(chances, len(job.Replicas), job.Chance)}
		if s.scenario.Failures.Shared > 0 {
			formula = Fact{"Chance that a replica finishes, given that those of a zone can die together", number(job.Chance)}
		}
		card.Tables, card.Formulas = []Table{table.outOf(len(job.Replicas))}, []Fact{formula}
	}
	return card
}

func (s *schedule) schedulerCard() *Card {
	count, first := s.run.Waiting(rowsPerPage)
	arrived, total := s.run.Arrivals()
	card := &Card{Title: "Scheduler"}
	card.fact("Arrived", "%d of %s", arrived, model.Count(total, "job"))
	card.fact("Waiting", "%d", count)
	smallest := slices.MinFunc(s.scenario.Sites, func(a, b jobs.Site) int { return a.Processors - b.Processors })
	card.offer("Submit a job", jobs.Step{Do: jobs.DoJob, Processors: min(s.scenario.Workload.Processors[0], smallest.Processors), Runtime: beatsPerJob * s.pace},
		Input{"processors", "Processors"}, Input{"runtime", "Runtime (s)"}, Input{"deadline", "Deadline (at s, optional)"})
	table := Table{Caption: "Waiting, shortest first", Columns: []string{"Job", "Processors", "Runtime"}}
	for _, job := range first {
		table.Rows = append(table.Rows, []Cell{s.cell(wire.Job, job.Number), text(job.Processors), text(seconds(job.Runtime))})
	}
	card.Tables = []Table{table.outOf(count)}
	if program, isProgram := s.run.Scheduler().(gridProgram); isProgram {
		card.Tables = append(card.Tables, memoryTable(program.Memory()))
	}
	return card
}

func (s *schedule) Overview(search string, page int) *Card {
	sites := s.run.Sites()
	card := &Card{Title: model.Count(len(sites), "site")}
	table := Table{Caption: "Sites", Columns: []string{"Site", "State", "Availability", "Processors in use", "Service", "First job running"}}
	zones := s.run.Zones()
	if s.hasZones {
		table.Columns = append(table.Columns, "Zone")
	}
	var listed []int32
	listed, card.Pages = pageOf(len(sites), func(i int32) string { return sites[i].ID }, search, page)
	for _, i := range listed {
		site, service, job := sites[i], text("none"), text("none")
		if site.Service > 0 {
			service = s.cell(wire.Service, site.Service-1)
		}
		if row := s.running[i]; len(row) > 0 {
			job = s.cell(wire.Job, int(row[0].Job))
		}
		row := []Cell{
			s.cell(wire.Site, int(i)), text(either(site.Up, "up", "down")), text(number(site.Planning)), text(fmt.Sprint(site.InUse, " of ", site.Processors)), service, job,
		}
		if s.hasZones {
			row = append(row, zoneCell(zones[site.Zone]))
		}
		table.Rows = append(table.Rows, row)
	}
	card.Tables = append([]Table{table}, s.schedulerCard().Tables...)
	return card
}
