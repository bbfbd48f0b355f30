// Package formats brings other tools' files into a scenario, and writes GraphML.
// A format is told from a file's content. docs/files.md has the rules of each.
package formats

import (
	"errors"
	"fmt"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Role is the part of a scenario that a file supplies.
type Role string

// The roles. Any leaves it to the file's content.
const (
	Any      Role = ""
	Scenario Role = "scenario"
	Topology Role = "topology"
	Workload Role = "workload"
	Outages  Role = "outages"
	Sites    Role = "sites"
)

// format is one kind of file. Its read returns a changed copy of the file's base.
type format struct {
	role       Role
	recognises func(*file) bool
	read       func(*file) (model.Scenario, error)
}

// formats are tried in order, the most distinctive first. The last of each role
// also takes the files that are given that role and that no format recognises.
var formats = []format{
	{Topology, isNodeLink, networkReader(readNodeLink)},
	{Scenario, isJSON, readScenario},
	{Topology, isXML, networkReader(readGraphML)},
	{Topology, isDOT, networkReader(readDOT)},
	{Topology, isGML, networkReader(readGML)},
	{Topology, isDIMACS, networkReader(readDIMACS)},
	{Workload, isWorkload, jobsReader(readWorkload)},
	{Outages, isOutages, jobsReader(readOutages)},
	{Sites, isSites, jobsReader(readSites)},
	{Topology, isEdgeList, networkReader(readEdgeList)},
}

// file is an import in progress.
type file struct {
	text   string
	json   []byte // the text, if it is JSON
	table  *table // see asTable
	base   model.Scenario
	asked  Role
	limits model.Limits

	notices, notes []string
}

// Import returns a copy of base, which may be nil, with the file brought in.
// Under Any, a Gridhop scenario or result replaces base, and a file for the other
// model starts from that model's defaults; under another role such a base is refused.
// The name is used only in errors.
func Import(base model.Scenario, role Role, name string, data []byte, limits model.Limits) (scenario.Opened, error) {
	f := &file{base: base, asked: role, limits: limits.OrNative()}
	s, err := f.open(data)
	if err != nil {
		if name != "" {
			err = fmt.Errorf("%s: %w", name, err)
		}
		return scenario.Opened{}, err
	}
	return scenario.Opened{Scenario: s, Notices: append(f.notes, f.notices...)}, nil
}

func (f *file) open(data []byte) (s model.Scenario, err error) {
	if f.text, err = decodeText(data, f.limits); err != nil {
		return nil, err
	}
	if strings.ContainsAny(strings.TrimSpace(f.text)[:1], "{[") {
		f.json = []byte(f.text)
		if err := setting.CheckSyntax(f.json); err != nil {
			return nil, err
		}
	}
	chosen, err := f.choose()
	if err != nil {
		return nil, err
	}
	if s, err = chosen.read(f); err != nil {
		return nil, err
	}
	if f.table != nil && f.table.doubtful > 0 {
		f.notice("Line %d starts with # or %%, so it and any like it were skipped as comments; put quotes around a name that starts so.", f.table.doubtful)
	}
	if chosen.role != Scenario {
		replaceNotes(s.Head(), chosen.role, "", f.notes...)
		for i, note := range f.notes {
			f.notes[i] = notePrefix(chosen.role) + note
		}
	}
	return s, nil
}

func (f *file) choose() (format, error) {
	var fallback format
	var other Role
	for i, candidate := range formats {
		wanted := f.asked == Any || f.asked == candidate.role
		if candidate.role == f.asked {
			fallback = candidate
		}
		// Almost any table passes for an edge list, so that is no reason to refuse it another role.
		if other == Any && (wanted || i < len(formats)-1) && candidate.recognises(f) {
			if wanted {
				return candidate, nil
			}
			other = candidate.role
		}
	}
	switch {
	case f.asked == Any:
		return fallback, errors.New("this is not a format that Gridhop reads: a scenario, GraphML, GML, DOT, DIMACS, node-link JSON, an edge list, SWF, GWF, or a table of sites or outages")
	case fallback.read == nil:
		return fallback, fmt.Errorf("a file cannot have the role %s", setting.Quote(string(f.asked)))
	case other != Any:
		return fallback, fmt.Errorf("this is %s, not %s", other.inWords(), f.asked.inWords())
	}
	return fallback, nil
}

func (r Role) inWords() string {
	if r == Outages || r == Sites {
		return "a list of " + string(r)
	}
	return "a " + string(r)
}

// startFrom returns a shallow copy of the file's base, or defaults if it has none of their model.
func startFrom[S any, P interface {
	*S
	model.Scenario
}](f *file, defaults P) (P, error) {
	if base, ok := f.base.(P); ok {
		return new(*base), nil
	}
	if f.base != nil && f.asked != Any {
		return nil, fmt.Errorf("%s is for the %s model, and this scenario's model is %s", f.asked.inWords(), defaults.Head().Model, f.base.Head().Model)
	}
	return defaults, nil
}

func isJSON(f *file) bool { return f.json != nil }

func readScenario(f *file) (model.Scenario, error) {
	opened, err := scenario.Parse([]byte(f.text), f.limits)
	f.notices = opened.Notices
	return opened.Scenario, err
}
