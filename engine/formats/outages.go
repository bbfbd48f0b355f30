package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// interval is in the file's own times.
type interval struct{ start, end float64 }

func (i interval) cover(other interval) interval {
	return interval{min(i.start, other.start), max(i.end, other.end)}
}

func (i interval) since(origin float64) [2]sim.Time {
	return [2]sim.Time{sim.FromUnits(i.start - origin), sim.FromUnits(i.end - origin)}
}

// node is a machine or a site whose outages a file records.
type node struct {
	id, name string
	downs    []interval
	seenUp   bool
	seen     interval // from its first record to its last
}

// nodeKey tells nodes apart. The Failure Trace Archive numbers them within each platform, and may watch several components of one.
type nodeKey struct{ id, platform, component string }

func readOutages(f *file, s *jobs.Scenario) error {
	nodes, err := f.readNodes()
	if err != nil {
		return err
	}
	whole := interval{math.Inf(1), 0}
	for _, n := range nodes {
		whole = whole.cover(n.seen)
	}
	origin := originOf(whole.start)
	if whole.end-origin > longestTrace {
		return errors.New("there are records " + tooLate + "; times must be in seconds, all on one clock")
	}
	trace := &jobs.OutageTrace{Start: int(origin), Nodes: make([]jobs.Node, len(nodes))}
	for i, n := range nodes {
		if !n.seenUp { // a list of outages alone is taken to have watched throughout
			n.seen = interval{origin, whole.end}
		}
		trace.Nodes[i] = jobs.Node{ID: n.id, Name: n.name, Watched: n.seen.since(origin), Down: merged(n.downs, origin)}
		f.account.Kept += len(trace.Nodes[i].Down)
	}
	f.remark("%s gave %s of %s, in place of the random failures.", model.Count(f.account.Records, "record"), model.Count(f.account.Kept, "outage"), model.Count(len(nodes), "node"))
	f.adoptSites(s, trace)
	s.Failures.Trace, s.Failures.Distribution = trace, jobs.Traced
	f.dropSteps(s, jobs.DoSiteDown, jobs.DoSiteUp)
	return nil
}

// readNodes returns the file's nodes, in the order that they first appear.
func (f *file) readNodes() (nodes []*node, err error) {
	byKey := map[nodeKey]*node{}
	err = f.records("records", f.limits.Records, func(c *cells) error {
		id, when := c.siteID(), c.period()
		up, known := c.state()
		switch {
		case !known:
			f.skip("neither down (0) nor up (1)", c.line)
		case when.start < 0 || when.end < 0:
			f.skip("without a start or an end", c.line)
		case when.end-when.start < 2*sim.Tick.Units():
			f.skip("whose end is not after the start", c.line)
		default:
			key := nodeKey{strings.ToLower(id), c.get("platform"), c.get("component")}
			if byKey[key] == nil {
				byKey[key] = &node{id: strings.Clone(id), name: oneLine(c.get("name")), seen: when}
				nodes = append(nodes, byKey[key])
			}
			byKey[key].add(when, up)
		}
		return nil
	})
	if err == nil && len(nodes) == 0 {
		err = fmt.Errorf("no record can be used: %s", skippedInWords(f.account.Skipped[0]))
	}
	return nodes, err
}

func (n *node) add(when interval, up bool) {
	n.seen, n.seenUp = n.seen.cover(when), n.seenUp || up
	if !up {
		n.downs = append(n.downs, when)
	}
}

func (c *cells) period() interval {
	start := c.instant("start")
	if c.has("end") {
		return interval{start, c.instant("end")}
	}
	return interval{start, start + c.duration("duration")}
}

var (
	upWords   = strings.Fields("up available online running ok healthy operational alive active working idle allocated mixed")
	downWords = strings.Fields("down unavailable offline failed failure fault outage dead maintenance maint drain drained")
)

// state reads whether a record is of time spent up. Numbers are the Failure Trace Archive's.
// Under a heading such as "type", any other word is the kind of an outage.
func (c *cells) state() (up, known bool) {
	text, heading := strings.ToLower(c.get("state")), columnName(c.under("state", c.header))
	number, isNumeric := finite(text)
	switch {
	case isNumeric && (c.header.cells == nil || heading == "eventtype"):
		return number == 1, number == 0 || number == 1
	case isNumeric:
		c.refuse("state", "down or up, as a number could mean either")
	case slices.Contains(upWords, text):
		return true, true
	case text != "" && !slices.Contains(downWords, text) && !slices.Contains(kindHeadings, heading):
		c.refuse("state", "down or up (if every row is an outage, name no column for it: --columns state=)")
	}
	return false, true
}

// merged returns outages in order, with those that touch or overlap made one.
func merged(downs []interval, origin float64) [][2]sim.Time {
	slices.SortFunc(downs, func(a, b interval) int { return cmp.Compare(a.start, b.start) })
	outages := [][2]sim.Time{}
	for _, down := range downs {
		next, last := down.since(origin), len(outages)-1
		if last >= 0 && next[0] <= outages[last][1] {
			outages[last][1] = max(outages[last][1], next[1])
		} else {
			outages = append(outages, next)
		}
	}
	return outages
}

// adoptSites makes the sites of a file the scenario's, if nobody has chosen any.
func (f *file) adoptSites(s *jobs.Scenario, trace *jobs.OutageTrace) {
	defaults := jobs.New().Sites
	unchosen := slices.Equal(s.Sites, defaults) || s.Failures.Trace != nil && slices.Equal(s.Sites, sitesOf(s.Failures.Trace))
	if !unchosen || importOf(&s.Header, Sites) != nil {
		return
	}
	sites, t := defaults, f.table
	callsThemSites := slices.Contains(siteHeadings, columnName(t.under("site", t.header)))
	if callsThemSites && !t.has("platform") && !t.has("component") && trace.NodesOf(defaults) == nil && len(trace.Nodes) <= f.limits.Sites {
		sites = sitesOf(trace)
		f.notice("The sites of the outages replaced the default ones, whose numbers of processors they took in turn.")
	}
	f.replaceSites(s, sites)
}

func sitesOf(trace *jobs.OutageTrace) []jobs.Site {
	defaults, sites := jobs.New().Sites, make([]jobs.Site, len(trace.Nodes))
	for i, n := range trace.Nodes {
		sites[i] = jobs.Site{ID: n.ID, Processors: defaults[i%len(defaults)].Processors, Availability: 1}
	}
	return sites
}
