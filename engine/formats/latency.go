package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

var (
	latencyHeadings = []string{"latency", "delay"}
	weightHeadings  = strings.Fields("weight cost length dist distance value metric capacity bandwidth")
	// A time unit of an imported network is a millisecond.
	milliseconds = map[string]float64{
		"s": 1e3, "sec": 1e3, "secs": 1e3, "seconds": 1e3, "ms": 1, "msec": 1, "millis": 1, "milliseconds": 1,
		"us": 1e-3, "µs": 1e-3, "μs": 1e-3, "usec": 1e-3, "micros": 1e-3, "microseconds": 1e-3, "ns": 1e-6, "nsec": 1e-6, "nanos": 1e-6, "nanoseconds": 1e-6,
	}
	unitHeadings = strings.Fields("unit units latencyunit latencyunits delayunit delayunits timeunit timeunits")
)

var errUnitApart = errors.New("a latency's unit is read only from its value or its name, such as 500us or delay_us")

// describe keeps what an attribute says of an edge. Every format uses the same names.
func (n *network) describe(e *edge, name, value string) (err error) {
	switch plain := columnName(name); {
	case slices.Contains(latencyHeadings, plain):
		e.latency, err = n.latencyOf(name, value)
	case slices.Contains(unitHeadings, plain):
		n.noteUnit(plain, value)
	case slices.Contains(weightHeadings, plain):
		n.ignoreWeight(setting.Quote(plain))
	}
	return err
}

// noteUnit looks at an attribute of a link or the whole graph, which may say that latencies are not in milliseconds.
func (n *network) noteUnit(name, value string) {
	name, value = columnName(name), strings.ToLower(strings.TrimSpace(value))
	if !slices.Contains(unitHeadings, name) || isMissing(value) || milliseconds[value] == 1 {
		return
	}
	// A plain "unit" may be the bandwidth's, such as Gbps or Mbit/sec.
	isOfTime := isTimeUnit(value) || strings.Contains(value, "sec") && !strings.Contains(value, "/")
	n.hasUnitApart = n.hasUnitApart || isOfTime || !strings.HasPrefix(name, "unit")
}

func (n *network) ignoreWeight(name string) {
	if !slices.Contains(n.weights, name) {
		n.weights = append(n.weights, name)
	}
}

// latencyOf reads a value in its own unit, or else its heading's, or else milliseconds. It returns nil for a missing one.
func (n *network) latencyOf(heading, value string) (*sim.Time, error) {
	value = strings.TrimSpace(value)
	if isMissing(value) {
		return nil, nil
	}
	digits := strings.TrimSpace(strings.TrimRightFunc(value, unicode.IsLetter))
	number, ok := finite(digits)
	if want := doubtOfMark(digits, cmp.Or(n.table, &table{}).separator); ok && want != "" {
		return nil, fmt.Errorf("%s must be %s, not %s", setting.Quote(heading), want, setting.Quote(value))
	}
	unit := cmp.Or(strings.TrimSpace(value[len(digits):]), unitOf(heading))
	n.hasBareLatency = n.hasBareLatency || unit == ""
	scale, known := milliseconds[strings.ToLower(cmp.Or(unit, "ms"))]
	_, most := allowed(&topology.CustomLink{}, "latency")
	if !ok || !known || number < 0 || number*scale > most {
		return nil, fmt.Errorf("%s must be a time in s, ms, us or ns, up to %.0f ms, not %s", setting.Quote(heading), most, setting.Quote(value))
	}
	return new(sim.FromUnits(number * scale)), nil
}

// keepLatency takes the quickest of parallel links.
func (n *network) keepLatency(link topology.Link, latency *sim.Time) {
	if latency == nil {
		return
	}
	link = topology.Link{min(link[0], link[1]), max(link[0], link[1])}
	if n.latencies[link] == nil || *latency < *n.latencies[link] {
		n.latencies[link] = latency
	}
}
