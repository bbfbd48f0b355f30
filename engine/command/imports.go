package command

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gridhop/engine/formats"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// imports is the flags that bring other tools' files into a scenario.
type imports struct {
	Topology string   `placeholder:"FILE" help:"Use this network: GraphML, GML, DOT, DIMACS, Matrix Market, node-link JSON or an edge list."`
	Sites    string   `placeholder:"FILE" help:"Use the sites of this table."`
	Workload string   `placeholder:"FILE" help:"Use these jobs: SWF, GWF, or a table such as Slurm's sacct or Batsim writes."`
	Outages  string   `placeholder:"FILE" help:"Use the outages of this table or Failure Trace Archive file."`
	Columns  []string `placeholder:"MEANING=COLUMN,..." sep:"none" help:"Say which columns of a table to read, by name or by number from 1: source, target and latency; site, processors, availability and zone; submit, runtime, processors, deadline, job and status; site, node, start, end or duration, and state."`
	NoHeader bool     `help:"The table's first row is a record. Of several tables, this goes for those whose --columns are all numbers."`
}

func (i imports) files() []formats.File {
	return slices.DeleteFunc([]formats.File{
		{Name: i.Topology, Role: formats.Topology}, {Name: i.Sites, Role: formats.Sites},
		{Name: i.Workload, Role: formats.Workload}, {Name: i.Outages, Role: formats.Outages},
	}, func(file formats.File) bool { return file.Name == "" })
}

// bringIn returns base with the files brought in, or the refusal of each that cannot be.
func (i imports) bringIn(c console, base model.Scenario) (_ model.Scenario, outcomes []formats.Outcome, err error) {
	files := i.files()
	if len(files) == 0 && (len(i.Columns) > 0 || i.NoHeader) {
		return nil, nil, errors.New("--columns and --no-header go with --topology, --sites, --workload or --outages")
	}
	if err := nameColumns(files, strings.Join(i.Columns, ",")); err != nil {
		return nil, nil, fmt.Errorf("--columns: %w", err)
	}
	for n := range files {
		file := &files[n]
		if file.Data, err = c.read(file.Name); err != nil {
			return nil, nil, err
		}
		file.Name, file.NoHeader = inWords(file.Name), i.NoHeader && (len(files) == 1 || goesByNumbers(file.Columns))
	}
	s, outcomes := formats.ImportAll(base, files, model.NativeLimits())
	for _, outcome := range outcomes {
		err = errors.Join(err, outcome.Err)
	}
	return s, outcomes, err
}

func goesByNumbers(columns map[string]string) bool {
	for _, column := range columns {
		if strings.Trim(column, "#0123456789") != "" {
			return false
		}
	}
	return len(columns) > 0
}

// meaningMark starts a pair. A column's name may hold commas, so a comma alone does not.
var meaningMark = regexp.MustCompile(`(?:^|,)\s*([\w.]+)\s*=`)

// nameColumns gives each MEANING=COLUMN to the one file that has such a meaning. ROLE.MEANING says which file.
func nameColumns(files []formats.File, text string) error {
	columns := meaningMark.Split(text, -1)
	if text != "" && columns[0] != "" {
		return fmt.Errorf("expected MEANING=COLUMN, such as source=City 1,target=City 2, not %s", setting.Quote(text))
	}
	for n, mark := range meaningMark.FindAllStringSubmatch(text, -1) {
		file, meaning, err := findMeaning(files, strings.ToLower(mark[1]))
		if err != nil {
			return err
		}
		if file.Columns == nil {
			file.Columns = map[string]string{}
		}
		file.Columns[meaning] = strings.TrimSpace(columns[n+1])
	}
	return nil
}

func findMeaning(files []formats.File, name string) (owner *formats.File, meaning string, err error) {
	var known []string
	for n, file := range files {
		for _, m := range formats.Meanings(file.Role) {
			known = append(known, m.Name)
			if name != m.Name && name != string(file.Role)+"."+m.Name {
				continue
			}
			if owner != nil {
				return nil, "", fmt.Errorf("two of the files have a column for %s; write %s.%[1]s or %[3]s.%[1]s", name, owner.Role, file.Role)
			}
			owner, meaning = &files[n], m.Name
		}
	}
	if owner == nil {
		return nil, "", errors.New(setting.Unknown("meaning", name, known))
	}
	return owner, meaning, nil
}
