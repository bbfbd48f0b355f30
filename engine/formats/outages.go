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

var (
	siteColumn     = column{"site", "siteid", "sitename", "cluster"}
	nodeColumn     = slices.Concat(siteColumn, column{"nodeid", "node", "host", "hostname", "machine", "nodename", "id", "name"})
	startColumn    = column{"eventstarttime", "start", "starttime", "down", "downat", "begin", "from"}
	endColumn      = column{"eventstoptime", "eventendtime", "end", "endtime", "stop", "stoptime", "up", "upat", "to", "until"}
	durationColumn = column{"duration", "downtime", "length"}
)

// outageColumns are the places of a record's values. Without a kind, every record is an outage.
type outageColumns struct{ node, name, kind, start, end, duration int }

func outagesHeader(f *file) (header row, columns outageColumns, found bool) {
	t := f.asTable()
	if header, found = t.header(nodeColumn, startColumn, slices.Concat(endColumn, durationColumn)); found {
		return header, outageColumns{
			header.find(nodeColumn), header.find(column{"nodename"}), header.find(column{"eventtype"}),
			header.find(startColumn), header.find(endColumn), header.find(durationColumn),
		}, true
	}
	header, found = t.fixedColumns(func(r row) bool { // the Failure Trace Archive's event_trace
		return (len(r.cells) == 8 || len(r.cells) == 9) && (r.cells[5] == "0" || r.cells[5] == "1") && isNumber(r.cells[6]) && isNumber(r.cells[7])
	})
	return header, outageColumns{2, 4, 5, 6, 7, -1}, found && !isMatrix(t.sample)
}

func isOutages(f *file) bool {
	header, _, found := outagesHeader(f)
	// "id,from,to" heads an edge list.
	return found && (f.asked == Outages || header.find(sourceColumn) < 0 || header.find(siteColumn) >= 0)
}

type interval struct{ start, end float64 }

// node is a machine or a site whose outages a trace records.
type node struct {
	id, name string
	downs    []interval
	ups      int
	seen     interval // from its first record to its last
}

// outageTrace is a file's nodes, in the order that they first appear.
type outageTrace struct {
	nodes   []*node
	byID    map[string]*node
	skips   skipped
	records int
	ofSites bool // the header calls the nodes sites
}

func readOutages(f *file, s *jobs.Scenario) (err error) {
	header, columns, found := outagesHeader(f)
	if !found {
		return errors.New("outages are a Failure Trace Archive event file, or a table whose header names site, start, and end or duration")
	}
	if err := inSeconds(header, columns.start, columns.end, columns.duration); err != nil {
		return err
	}
	t := &outageTrace{byID: map[string]*node{}, skips: skipped{}, ofSites: header.find(siteColumn) >= 0}
	if t.records, err = f.records(header, "records", f.limits.Records, func(c *cells) error { return t.add(c, columns) }); err != nil {
		return err
	}
	if len(t.nodes) == 0 {
		return fmt.Errorf("no record can be used: %s", t.skips)
	}
	followed, how := t.match(s, f.limits)
	return f.replay(s, t, followed, how)
}

func (t *outageTrace) add(c *cells, columns outageColumns) error {
	id := c.siteID(columns.node)
	when := interval{c.instant("the start", columns.start), c.instant("the end", columns.end)}
	if columns.end < 0 {
		when.end = when.start + c.number("the duration", columns.duration)
	}
	kind := 0.0
	if columns.kind >= 0 {
		kind = c.number("the event type", columns.kind)
	}
	switch {
	case c.err != nil:
		return c.err
	case kind != 0 && kind != 1:
		t.skips["neither down (0) nor up (1)"]++
	case when.start < 0 || when.end < 0:
		t.skips["without a start or an end"]++
	case when.end-when.start < sim.Tick.Units():
		t.skips["ending no later than they start"]++
	default:
		n := t.byID[strings.ToLower(id)]
		if n == nil {
			n = &node{id: strings.Clone(id), name: c.cell(columns.name), seen: when}
			t.byID[strings.ToLower(id)], t.nodes = n, append(t.nodes, n)
		}
		n.seen = n.seen.cover(when)
		if kind == 0 {
			n.downs = append(n.downs, when)
		} else {
			n.ups++
		}
	}
	return nil
}

func (i interval) cover(other interval) interval {
	return interval{min(i.start, other.start), max(i.end, other.end)}
}

func (i interval) length() float64 { return i.end - i.start }

// merged returns intervals in order, with those that touch or overlap made one.
func merged(intervals []interval) (result []interval) {
	slices.SortFunc(intervals, func(a, b interval) int { return cmp.Compare(a.start, b.start) })
	for _, next := range intervals {
		if last := len(result) - 1; last >= 0 && next.start <= result[last].end {
			result[last] = result[last].cover(next)
		} else {
			result = append(result, next)
		}
	}
	return result
}

// replay scripts the outages of the node that each site follows, and estimates availabilities from them.
func (f *file) replay(s *jobs.Scenario, t *outageTrace, followed []*node, how string) error {
	whole, downs, ups := interval{math.Inf(1), 0}, 0, 0
	for _, n := range followed {
		if n != nil {
			whole, downs, ups = whole.cover(n.seen), downs+len(n.downs), ups+n.ups
		}
	}
	c, origin := ownClock(whole.start)
	if whole.end-origin > longestTrace {
		return errors.New("there are records " + tooLate + "; times must be in seconds, all on one clock")
	}
	var steps []jobs.Step
	var allDown float64
	s.Sites = slices.Clone(s.Sites)
	for i, n := range followed {
		site := &s.Sites[i]
		if site.Availability = 1; n == nil {
			continue
		}
		down := 0.0
		for _, outage := range merged(n.downs) {
			down += outage.length()
			steps = append(steps,
				jobs.Step{At: sim.FromUnits(outage.start - origin), Do: jobs.DoSiteDown, Site: site.ID},
				jobs.Step{At: sim.FromUnits(outage.end - origin), Do: jobs.DoSiteUp, Site: site.ID})
		}
		if n.ups == 0 { // a list of outages alone is taken to have watched every site throughout
			n.seen = interval{origin, whole.end}
		}
		site.Availability, allDown = max(0, math.Round(1e6*(1-down/n.seen.length()))/1e6), allDown+down
	}
	slices.SortStableFunc(steps, func(a, b jobs.Step) int { return cmp.Compare(a.At, b.At) })
	f.note("%s: %d down, making %s; %d up; %s.", model.Count(t.records, "record"), downs, model.Count(len(steps)/2, "outage"), ups, t.skips)
	f.note("%s", how)
	f.note("they replace the random failures. Availabilities and the mean repair time are estimated from them, and a site without any is always up.")
	s.Failures.Distribution = jobs.NoFailures
	if setMeanRepair(s, jobs.New().Failures.MeanRepair.Units()); len(steps) > 0 {
		setMeanRepair(s, allDown/float64(len(steps)/2))
	}
	replaceNotes(&s.Header, Workload, repairNote)
	f.addTrace(s, Outages, steps, c)
	return nil
}
