package formats

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

var (
	siteIDColumn       = slices.Concat(siteColumn, column{"id", "name"})
	availabilityColumn = column{"availability", "avail", "uptime"}
)

func isSites(f *file) bool {
	header, found := f.asTable().header(siteIDColumn, slices.Concat(processorsColumn, availabilityColumn))
	return found && !header.names([]column{sourceColumn, targetColumn})
}

func readSites(f *file, s *jobs.Scenario) error {
	header, found := f.asTable().header(siteIDColumn, processorsColumn)
	if !found {
		return errors.New("sites are a table whose header names site, processors and, if known, availability")
	}
	id, processors, availability := header.find(siteIDColumn), header.find(processorsColumn), header.find(availabilityColumn)
	least, most := allowed(&jobs.Site{}, "processors")
	var sites []jobs.Site
	firstLines, unrated := map[string]int{}, 0
	_, err := f.records(header, "sites", f.limits.Sites, func(c *cells) error {
		site := jobs.Site{ID: strings.Clone(c.siteID(id)), Availability: 1}
		if first, taken := firstLines[strings.ToLower(site.ID)]; taken {
			return fmt.Errorf("the site %s is also on line %d", setting.Quote(site.ID), first)
		}
		if count := c.count("the processors", processors); count >= least && count <= most {
			site.Processors = int(count)
		} else {
			c.refuse("the processors", fmt.Sprintf("from %.0f to %.0f", least, most), processors)
		}
		if c.cell(availability) == "" {
			unrated++
		} else {
			site.Availability = c.share("the availability", availability, strings.Contains(header.cell(availability), "%"))
		}
		sites, firstLines[strings.ToLower(site.ID)] = append(sites, site), c.line
		return c.err
	})
	if err != nil {
		return err
	}
	if f.note("%s.", model.Count(len(sites), "site")); unrated > 0 {
		f.note("no availability is given for %s, so 1 is assumed.", model.Count(unrated, "site"))
	}
	f.replaceSites(s, sites)
	f.noticeTooLarge(s)
	return nil
}

// share reads a number from 0 to 1, or a percentage.
func (c *cells) share(what string, column int, percent bool) float64 {
	text, marked := strings.CutSuffix(c.cell(column), "%")
	number, ok := finite(strings.TrimSpace(text))
	if ok && (percent || marked) { // moving the point in the text makes 89.1% exactly 0.891
		number, ok = finite(strconv.FormatFloat(number, 'f', -1, 64) + "e-2")
	}
	if !ok || number < 0 || number > 1 {
		c.refuse(what, "from 0 to 1, or a percentage such as 89%", column)
	}
	return number
}

// replaceSites moves the script to the new sites, and with imported outages their estimated availabilities too.
func (f *file) replaceSites(s *jobs.Scenario, sites []jobs.Site) {
	hasOutages := hasNote(&s.Header, Outages, "")
	heirs, index := map[string]int{}, siteIndex(sites) // from each old id to the site that takes over from it
	for _, old := range s.Sites {
		if i, known := index[strings.ToLower(old.ID)]; known {
			heirs[old.ID] = i
		}
	}
	if hasOutages {
		f.inheritOutages(s, sites, heirs)
	}
	script := make([]jobs.Step, 0, len(s.Script))
	for _, step := range s.Script {
		i, inherited := heirs[step.Site]
		if inherited {
			step.Site = sites[i].ID
		}
		if inherited || step.Site == "" {
			script = append(script, step)
		}
	}
	if dropped := len(s.Script) - len(script); dropped > 0 {
		f.note("dropped %s of sites that are gone.", model.Count(dropped, "script step"))
	}
	s.Sites, s.Script = sites, script
}

func (f *file) inheritOutages(s *jobs.Scenario, sites []jobs.Site, heirs map[string]int) {
	byName := hasNote(&s.Header, Outages, matchedNames) || hasNote(&s.Header, Outages, adoptedSites)
	if byName && len(heirs) > 0 {
		replaceNotes(&s.Header, Outages, matchNote, matchedNames)
	} else {
		clear(heirs)
		for i, old := range s.Sites[:min(len(s.Sites), len(sites))] {
			heirs[old.ID] = i
		}
		replaceNotes(&s.Header, Outages, matchNote, matchNote+"the sites were replaced afterwards, and took over the outages in turn.")
	}
	for i := range sites {
		sites[i].Availability = 1
	}
	for _, old := range s.Sites {
		if i, inherited := heirs[old.ID]; inherited {
			sites[i].Availability = old.Availability
		}
	}
	f.notice("The imported outages still decide the availabilities. If their file has records that were skipped, import it again to match them to these sites.")
}
