// Package formats brings other tools' files into a scenario, and writes GraphML.
// A format is told from a file's content, and never guessed. docs/files.md has the rules of each.
package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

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
	Sites    Role = "sites"
	Workload Role = "workload"
	Outages  Role = "outages"
)

// rank is the order in which files are brought in.
func (r Role) rank() int {
	return slices.Index([]Role{Any, Scenario, Topology, Sites, Workload, Outages}, r)
}

func (r Role) inWords() string {
	if r == Outages || r == Sites {
		return "a list of " + string(r)
	}
	return "a " + string(r)
}

// File is a file to bring in, with what its owner says of it.
type File struct {
	Name string // used only in errors
	Data []byte
	Role Role
	// Columns says which column of a table has each of the role's Meanings: by its name in
	// the header, or by its number from 1, as "2" or "#2". "" says that none has.
	Columns map[string]string
	// NoHeader says that a table's first row is a record, and HasHeader that it is none, even if it has only numbers.
	NoHeader, HasHeader bool
	// Dropped says that the base is merely what happened to be open. The role Any implies it.
	Dropped bool
}

// Outcome is what became of one File. Its Err holds a *Question if the file's owner can make it readable.
type Outcome struct {
	Role    Role
	Notices []string // of how the file was read; Accounts tells what it gave
	Err     error
}

// file is an import in progress.
type file struct {
	File
	limits  model.Limits
	text    string
	json    []byte   // the text, if it is JSON
	members []string // of that JSON
	table   *table   // the text, if it is a table
	format

	base model.Scenario
	// mayReplace is set for the first of some dropped files, whose base may give way to another model.
	mayReplace bool
	account    model.Import
	notices    []string
	err        error
}

// Import returns a copy of base, which may be nil, with one file brought in as by ImportAll. Its notices include the file's account.
func Import(base model.Scenario, role Role, name string, data []byte, limits model.Limits) (scenario.Opened, error) {
	s, outcomes := ImportAll(base, []File{{Name: name, Data: data, Role: role}}, limits)
	if outcomes[0].Err != nil {
		return scenario.Opened{}, outcomes[0].Err
	}
	return scenario.Opened{Scenario: s, Notices: Notices(s, outcomes, limits)}, nil
}

// ImportAll returns a copy of base, which may be nil, with every file that can be read brought in, and each file's
// outcome. Their order does not matter. A Gridhop scenario or result replaces base. Dropped files for the other
// model start from that model's defaults; for other files such a base is refused.
func ImportAll(base model.Scenario, given []File, limits model.Limits) (model.Scenario, []Outcome) {
	files := make([]*file, len(given))
	for i := range given {
		files[i] = &file{File: given[i], limits: limits.OrNative()}
		files[i].err = files[i].identify()
	}
	var last *file
	for _, f := range slices.SortedStableFunc(slices.Values(files), func(a, b *file) int { return cmp.Compare(a.role.rank(), b.role.rank()) }) {
		if f.err != nil {
			continue
		}
		if last != nil && last.role == f.role {
			f.err = fmt.Errorf("this is %s, and so is %s, which was used instead", f.role.inWords(), setting.Quote(last.Name))
			continue
		}
		f.base, f.mayReplace = base, (f.Role == Any || f.Dropped) && last == nil
		s, err := f.read(f)
		if f.err = err; err == nil {
			f.keepAccount(s.Head())
			base, last = s, f
		}
	}
	outcomes := make([]Outcome, len(files))
	for i, f := range files {
		outcomes[i] = f.outcome()
	}
	return base, outcomes
}

func (f *file) outcome() Outcome {
	if _, asks := errors.AsType[*Question](f.err); asks {
		f.err = cmp.Or(f.checkRows(), f.err)
	}
	switch {
	case f.err == nil:
		return Outcome{Role: f.role, Notices: f.notices}
	case f.Name == "":
		return Outcome{Err: f.err}
	}
	return Outcome{Err: fmt.Errorf("%s: %w", f.Name, f.err)}
}

// startFrom returns a shallow copy of the file's base, or defaults if it has none of their model.
func startFrom[S any, P interface {
	*S
	model.Scenario
}](f *file, defaults P) (P, error) {
	base, sameModel := f.base.(P)
	switch {
	case sameModel:
		return new(*base), nil
	case f.base != nil && !f.mayReplace:
		return nil, fmt.Errorf("%s is for the %s model, and this scenario's model is %s", f.role.inWords(), defaults.Head().Model, f.base.Head().Model)
	case f.base != nil && len(f.base.Head().Imports) > 0:
		f.notice("This starts a %s scenario, without the files that the %s one had.", defaults.Head().Model, f.base.Head().Model)
	}
	return defaults, nil
}

func readScenario(f *file) (model.Scenario, error) {
	opened, err := scenario.Parse([]byte(f.text), f.limits)
	f.notices = opened.Notices
	return opened.Scenario, err
}
