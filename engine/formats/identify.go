package formats

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// format is one kind of file. Its read returns a changed copy of the file's base.
type format struct {
	role Role
	read func(*file) (model.Scenario, error)
}

// marked are the formats that a file announces by its syntax. Any other text must be a table.
var marked = []struct {
	recognises func(*file) bool
	format
}{
	{isNodeLink, format{Topology, networkReader(readNodeLink)}},
	{isJSON, format{Scenario, readScenario}},
	{isXML, format{Topology, networkReader(readGraphML)}},
	{isMatrixMarket, format{Topology, networkReader(readMatrixMarket)}},
	{isDOT, format{Topology, networkReader(readDOT)}},
	{isGML, format{Topology, networkReader(readGML)}},
	{isDIMACS, format{Topology, networkReader(readDIMACS)}},
}

var tableReaders = map[Role]func(*file) (model.Scenario, error){
	Topology: networkReader(readEdgeList),
	Sites:    jobsReader(readSites),
	Workload: jobsReader(readWorkload),
	Outages:  jobsReader(readOutages),
}

// startOfJSON does not match a title or a shell's prompt in square brackets.
var startOfJSON = regexp.MustCompile(`\A\s*(\{|\[\s*[][{"])`)

// identify decodes the file and finds its format.
func (f *file) identify() (err error) {
	if f.Role.rank() < 0 {
		return fmt.Errorf("a file cannot have the role %s", setting.Quote(string(f.Role)))
	}
	if f.text, err = Text(f.Data, f.limits); err != nil {
		return err
	}
	if startOfJSON.MatchString(f.text) {
		f.json = []byte(f.text)
		if err := f.checkJSON(); err != nil {
			return err
		}
	}
	if f.format, err = f.findFormat(); err != nil {
		return err
	}
	if f.Role != Any && f.Role != f.role {
		return fmt.Errorf("this is %s, not %s", f.role.inWords(), f.Role.inWords())
	}
	if f.table == nil && (len(f.Columns) > 0 || f.NoHeader) {
		return errors.New("this is not a table, so it has no columns to name")
	}
	return nil
}

func (f *file) findFormat() (format, error) {
	for _, candidate := range marked {
		if candidate.recognises(f) {
			return candidate.format, nil
		}
	}
	if err := refuseForeignText(f.text); err != nil {
		return format{}, err
	}
	f.table = newTable(f.text)
	err := f.layOut()
	switch {
	case err == nil:
		return format{f.table.role, tableReaders[f.table.role]}, nil
	case f.Role == Scenario:
		return format{}, cmp.Or(setting.CheckSyntax([]byte(f.text)), err)
	}
	return format{}, err
}

func isJSON(f *file) bool { return f.json != nil }

func (f *file) hasMember(name string) bool { return slices.Contains(f.members, name) }

var notANumber = regexp.MustCompile(`[:,\[]\s*(NaN|-?Infinity)\s*[,}\]]`)

// checkJSON refuses bad syntax, and other programs' documents. It notes the names at the top.
func (f *file) checkJSON() error {
	if err := setting.CheckSyntax(f.json); err != nil {
		if notANumber.Match(f.json) {
			return fmt.Errorf("%w; JSON has no NaN or Infinity, so write null instead", err)
		}
		return err
	}
	for name := range setting.Members(f.json) {
		f.members = append(f.members, name)
		if name == "model" { // that settles it, and the rest may be long
			break
		}
	}
	switch has := f.hasMember; {
	case has("version") || has("model") || has("scenario") || has("nodes") || scenario.KindOf(f.json) != "":
		return nil
	case has("elements"):
		return foreign{name: "Cytoscape JSON", advice: "export the network as GraphML"}
	case has("jobs") && has("profiles"):
		return foreign{name: "a Batsim workload in JSON", advice: "run it in Batsim, and open the table of jobs that it writes"}
	}
	return errors.New(`this JSON is neither a scenario, which has a "model", nor a node-link network, which has "nodes" and "links"`)
}
