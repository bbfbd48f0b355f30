package present

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/sim"
	"gridhop/wasm/wire"
)

var number = report.Number

func seconds(t sim.Time) string { return number(t.Units()) + " s" }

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
	card.fact("State", "%s since %s%s", either(site.Up, "up", "down"), seconds(site.Since), either(site.Held, ", until it is brought back", ""))
	card.fact("Processors", "%d in use of %d%s", site.InUse, site.Processors,
		either(site.Capacity < site.Processors, fmt.Sprintf("; its service bought %d", site.Capacity), ""))
	own, scale := s.ownAvailability(index), s.scenario.Failures.AvailabilityScale
	if s.scenario.Failures.Distribution == jobs.Traced {
		own, scale = site.Availability, 1
	}
	card.fact("Availability", "%s%s%s", number(own), either(scale != 1, " × "+number(scale)+" for all sites = "+number(site.Availability), ""),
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
	card.Tables = []Table{table}
	if s.hasZones {
		zone := s.run.Zones()[site.Zone]
		card.Tables = append(card.Tables, Table{Caption: "It fails with", Columns: []string{"Zone", "State"}, Rows: [][]Cell{{zoneCell(zone), text(either(zone.Up, "up", "down"))}}})
	}
	return card
}

func (s *schedule) survivalFormulas(index int32, a float64) []Fact {
	repair, upTime, runtime := s.run.MeanRepair().Units(), number(s.run.MeanUpTime(index)), beatsPerJob*s.pace
	mean := Fact{"Mean up time U = repair × a / (1 − a)", fmt.Sprintf("%s × %s / %s = %s s", number(repair), number(a), number(1-a), upTime)}
	if s.scenario.Failures.Shared > 0 {
		mean = Fact{"Mean up time U, until it or its zone fails", upTime + " s"}
	}
	return []Fact{
		mean,
		{"A job of length t survives with chance exp(−t / U)", fmt.Sprintf("exp(−%s / %s) = %s", number(runtime.Units()), upTime, number(s.run.SurvivalChance(index, runtime)))},
	}
}

func zoneCell(zone jobs.ZoneState) Cell {
	return Cell{Text: zoneName(zone), Selects: &Selection{Kind: "zone", ID: zone.Name}}
}

func (s *schedule) zoneCard(index int32) *Card {
	zone, sites := s.run.Zones()[index], s.run.Sites()
	card := &Card{Title: "Zone " + zoneName(zone) + either(zone.Up, "", " (down)"), Values: map[string]any{"zone": zone}}
	card.fact("State", "%s since %s%s", either(zone.Up, "up", "down"), seconds(zone.Since), either(zone.Held, ", until it is brought back", ""))
	card.fact("Availability", "%s%s", number(zone.Availability), either(zone.Availability == 1, ": it never fails by chance", ""))
	table, best := Table{Caption: "Its sites", Columns: []string{"Site", "Availability", "State"}}, 0.0
	for n, member := range zone.Members {
		best = max(best, sites[member].Availability)
		if n < itemsInList {
			table.Rows = append(table.Rows, []Cell{s.cell(wire.Site, int(member)), text(number(sites[member].Availability)), text(either(sites[member].Up, "up", "down"))})
		}
	}
	card.Tables = []Table{table}
	if zone.Availability < 1 {
		card.Formulas = []Fact{{"z = (its best site's availability) ^ shared", fmt.Sprintf("%s ^ %s = %s", number(best), number(s.scenario.Failures.Shared), number(zone.Availability))}}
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
	var factors []string
	for _, member := range v.Members[:min(len(v.Members), itemsInList)] {
		factors = append(factors, "(1 − "+number(sites[member].Planning)+")")
		table.Rows = append(table.Rows, []Cell{s.cell(wire.Site, int(member)), text(number(sites[member].Planning)), text(either(sites[member].Up, "up", "down"))})
	}
	card.Tables = []Table{table}
	card.Formulas = []Fact{
		{"Combined availability (equation 1)", "1 − " + strings.Join(factors, " ") + either(len(v.Members) > itemsInList, " …", "") + " = " + number(v.Availability)},
		{"Best price b / 2K (equation 4)", fmt.Sprintf("%s / (2 × %s) = %s", number(v.B), number(v.K), number(v.BestPrice))},
		{"Demand b − K p, at least 0 (equation 6)", fmt.Sprintf("%s − %s × %s → %s", number(v.B), number(v.K), number(v.Price), number(v.Demand))},
		{"Utility p × demand − cost (equation 3)", fmt.Sprintf("%s × %s − %s × %d = %s",
			number(v.Price), number(v.Demand), number(s.scenario.Market.WholesalePrice), v.Capacity*len(v.Members), number(v.Utility))},
	}
	return card
}

func (s *schedule) jobCard(jobNumber int) *Card {
	card := &Card{Title: "Job " + strconv.Itoa(jobNumber)}
	job, live := s.run.Job(jobNumber)
	if !live {
		state := "It is not in sight at this moment of the run."
		if i := slices.IndexFunc(s.endings, func(e jobs.Event) bool { return e.Job == jobNumber }); i >= 0 {
			state = s.run.Explain(s.endings[i])
		}
		card.fact("State", "%s", state)
		return card
	}
	card.Values = map[string]any{"job": job}
	card.fact("State", "%s, after %s", either(len(job.Replicas) > 0, "running", "waiting"), model.Count(job.Attempts, "start"))
	card.fact("Needs", "%s for %s", model.Count(job.Processors, "processor"), seconds(job.Runtime))
	if interval, _ := s.run.Checkpoints(); interval > 0 {
		card.fact("Saved", "%s of work; a new replica would need %s", seconds(job.Saved), seconds(job.Remaining))
	}
	card.fact("Arrived at", "%s", seconds(job.Arrival))
	card.fact("Deadline", "%s", either(job.Deadline > 0, seconds(job.Deadline), "none"))
	table := Table{Caption: "Replicas", Columns: []string{"Site", "Finishes at", "Chance"}}
	var factors []string
	for _, r := range job.Replicas[:min(len(job.Replicas), itemsInList)] {
		factors = append(factors, "(1 − "+number(r.Chance)+")")
		table.Rows = append(table.Rows, []Cell{s.cell(wire.Site, int(r.Site)), text(seconds(r.Finish)), text(number(r.Chance))})
		site := s.scenario.Sites[r.Site].ID
		card.offer("Kill its replica at "+site, jobs.Step{Do: jobs.DoKill, Job: jobNumber, Site: site})
	}
	if factors != nil {
		formula := Fact{"Chance that a replica finishes", "1 − " + strings.Join(factors, " ") + " = " + number(job.Chance)}
		if s.scenario.Failures.Shared > 0 {
			formula = Fact{"Chance that a replica finishes, given that those of a zone can die together", number(job.Chance)}
		}
		card.Tables, card.Formulas = []Table{table}, []Fact{formula}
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
	card.Tables = []Table{table}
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
