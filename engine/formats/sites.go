package formats

import (
	"fmt"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

func readSites(f *file, s *jobs.Scenario) error {
	least, most := allowed(&jobs.Site{}, "processors")
	var sites []jobs.Site
	firstLines, ids, zones, unrated := map[string]int{}, spellings{}, spellings{}, 0
	err := f.records("sites", f.limits.Sites, func(c *cells) error {
		id, processors, availability := strings.Clone(c.siteID()), c.count("processors"), 1.0
		if first, taken := firstLines[ids.first(id)]; taken {
			return fmt.Errorf("the site %s is also on line %d", setting.Quote(id), first)
		}
		if processors < least || processors > most {
			c.refuse("processors", fmt.Sprintf("from %.0f to %.0f", least, most))
		}
		if c.get("availability") == "" {
			unrated++
		} else {
			availability = c.share("availability")
		}
		firstLines[id] = c.line
		sites = append(sites, jobs.Site{ID: id, Processors: int(processors), Availability: availability, Zone: zones.first(oneLine(c.name("zone")))})
		return nil
	})
	if err != nil {
		return err
	}
	f.account.Kept = len(sites)
	f.remark("%s.", model.Count(len(sites), "site"))
	if unrated > 0 {
		f.remark("No availability is given for %s, so 1 is assumed.", model.Count(unrated, "site"))
	}
	f.replaceSites(s, sites)
	return nil
}

// share reads a number from 0 to 1, or a percentage.
func (c *cells) share(meaning string) float64 {
	text, marked := strings.CutSuffix(c.get(meaning), "%")
	number, ok := finite(strings.TrimSpace(text))
	if ok && (marked || strings.Contains(c.under(meaning, c.header), "%")) { // moving the point in the text makes 89.1% exactly 0.891
		number, ok = finite(strconv.FormatFloat(number, 'f', -1, 64) + "e-2")
	}
	if !ok || number < 0 || number > 1 {
		c.refuse(meaning, "from 0 to 1, or a percentage such as 89%")
	}
	return number
}
