package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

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
	ups      int      // how many records are of time spent up
	seen     interval // from its first record to its last
	last     period   // the one that starts last
}

// period is one record. One that has not ended has an unknown end.
type period struct {
	*node
	interval
	isUp bool
	line int
}

// nodeKey tells nodes apart. The Failure Trace Archive numbers them within each platform, and may watch several components of one.
type nodeKey struct{ id, node, platform, component string }

func readOutages(f *file, s *jobs.Scenario) error {
	nodes, err := f.readNodes()
	if err != nil {
		return err
	}
	whole, ups, downs := interval{math.Inf(1), 0}, 0, 0
	for _, n := range nodes {
		whole, ups, downs = whole.cover(n.seen), ups+n.ups, downs+len(n.downs)
	}
	origin := originOf(whole.start)
	if whole.end-origin > longestTrace {
		return errors.New("there are records " + tooLate + "; times must be in seconds, all on one clock")
	}
	trace := &jobs.OutageTrace{Start: int(origin), Nodes: make([]jobs.Node, len(nodes))}
	for i, n := range nodes {
		if n.ups == 0 { // a list of outages alone is taken to have watched throughout
			n.seen = interval{origin, whole.end}
		}
		trace.Nodes[i] = jobs.Node{ID: n.id, Name: n.name, Watched: n.seen.since(origin), Down: merged(n.downs, origin)}
		f.account.Kept += len(trace.Nodes[i].Down)
	}
	gave := fmt.Sprintf("%s gave %s of %s, in place of the random failures.", model.Count(f.account.Records, "record"), model.Count(f.account.Kept, "outage"), model.Count(len(nodes), "node"))
	f.account.Remarks = slices.Insert(f.account.Remarks, 0, gave)
	if ups > 0 {
		f.remark("Time spent up is given by %s.", model.Count(ups, "record"))
	}
	if downs > f.account.Kept {
		f.remark("Outages that touch or overlap were merged, which took in %s.", model.Count(downs-f.account.Kept, "record"))
	}
	f.adoptSites(s, trace)
	s.Failures.Trace, s.Failures.Distribution = trace, jobs.Traced
	f.dropSteps(s, jobs.DoSiteDown, jobs.DoSiteUp)
	return nil
}

// readNodes returns the file's nodes, in the order that they first appear.
func (f *file) readNodes() (nodes []*node, err error) {
	byKey, ids, names := map[nodeKey]*node{}, spellings{}, spellings{}
	var periods []period
	heading := f.table.heading("state")
	err = f.records("records", f.limits.Records, func(c *cells) error {
		id, name, when := ids.first(c.siteID()), names.first(c.name("node")), c.interval()
		state, err := f.stateOf(c.get("state"), heading)
		switch {
		case err != nil:
			return err
		case state == neither || heading != "" && c.has("node") && name+c.get("state") == "": // as sacctmgr notes a cluster's size
			f.skip("neither down nor up", c.line)
		case when.start < 0:
			f.skip("without a start", c.line)
		case when.end != unknown && when.end-when.start < 2*sim.Tick.Units():
			f.skip("whose end is not after the start", c.line)
		default:
			key := nodeKey{id, name, c.get("platform"), c.get("component")}
			if byKey[key] == nil {
				byKey[key] = &node{id: id, name: oneLine(cmp.Or(name, c.get("name"))), seen: interval{when.start, when.start}}
				nodes = append(nodes, byKey[key])
			}
			periods = append(periods, period{byKey[key], when, state == up, c.line})
		}
		return nil
	})
	if err == nil && len(nodes) == 0 {
		err = fmt.Errorf("no record can be used: %s", skippedInWords(f.account.Skipped[0]))
	}
	for _, p := range f.withEnds(periods) {
		p.seen = p.seen.cover(p.interval)
		if p.isUp {
			p.ups++
		} else {
			p.downs = append(p.downs, p.interval)
		}
	}
	return nodes, err
}

func (c *cells) interval() interval {
	start, end := c.instant("start"), c.instant("end")
	if end != unknown {
		return interval{start, end}
	}
	if length := c.duration("duration"); length != unknown {
		return interval{start, start + length}
	}
	return interval{start, unknown}
}

// withEnds has a node's last period go on to the end of the trace if it has no end. An earlier one did end, at a time that we cannot tell.
func (f *file) withEnds(periods []period) []period {
	end, unended := 0.0, 0
	for _, p := range periods {
		if p.last.node == nil || cmp.Or(cmp.Compare(p.start, p.last.start), cmp.Compare(p.end, p.last.end)) > 0 {
			p.last = p
		}
		if end = max(end, p.end); p.end == unknown {
			end = max(end, p.start+1) // so that the very last outage happens too
		}
	}
	kept := periods[:0]
	for _, p := range periods {
		if p.end == unknown && p != p.last {
			f.skip("without an end, and not the last of its node", p.line)
			continue
		}
		if p.end == unknown {
			p.end, unended = end, unended+1
		}
		kept = append(kept, p)
	}
	if unended > 0 {
		f.remark("The end of the trace was taken for the missing end of %s.", model.Count(unended, "record"))
	}
	return kept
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
	callsThemSites := slices.Contains(siteHeadings, t.heading("site"))
	if callsThemSites && !t.has("platform") && !t.has("component") && trace.NodesOf(defaults) == nil && len(sitesOf(trace)) <= f.limits.Sites {
		sites = sitesOf(trace)
		f.notice("The sites of the outages replaced the default ones, whose numbers of processors they took in turn.")
	}
	f.replaceSites(s, sites)
}

func sitesOf(trace *jobs.OutageTrace) (sites []jobs.Site) {
	defaults, taken := jobs.New().Sites, map[string]bool{}
	for _, n := range trace.Nodes {
		if !taken[n.ID] {
			taken[n.ID] = true
			sites = append(sites, jobs.Site{ID: n.ID, Processors: defaults[len(sites)%len(defaults)].Processors, Availability: 1})
		}
	}
	return sites
}
