package formats

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/internal/must"
)

func awkward(name string) []byte { return must.Get(os.ReadFile("testdata/awkward/" + name)) }

// figures gives a network's routers and links, a trace's nodes and outages, or each job's arrival, runtime and processors.
func figures(s model.Scenario) string {
	if network, ok := s.(*discovery.Scenario); ok {
		return fmt.Sprintf("[%d, %d]", len(network.Topology.Routers.List), len(network.Topology.Links))
	}
	if trace := s.(*jobs.Scenario).Failures.Trace; trace != nil {
		outages := 0
		for _, n := range trace.Nodes {
			outages += len(n.Down)
		}
		return fmt.Sprintf("[%d, %d]", len(trace.Nodes), outages)
	}
	var listed []string
	for _, j := range s.(*jobs.Scenario).Workload.Trace.List() {
		listed = append(listed, fmt.Sprintf("[%v, %v, %d]", j.At, j.Runtime, j.Processors))
	}
	return "[" + strings.Join(listed, ", ") + "]"
}

// Each row of the index has a file, its role, and its right figures or the cause for which it is refused.
func TestAwkwardFilesAreReadRightlyOrRefusedForTheirCause(t *testing.T) {
	for _, line := range strings.Split(strings.TrimSpace(string(awkward("index.tsv"))), "\n")[1:] {
		cells := strings.Split(line, "\t")
		name, role, want := cells[0], Role(cells[1]), cells[2]
		opened, err := Import(nil, role, "", awkward(name), model.Limits{})
		if err == nil && figures(opened.Scenario) != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %q and %v, want %s", name, opened.Notices, err, want)
		}
		opened, err = Import(nil, Any, "", awkward(name), model.Limits{})
		if err == nil && figures(opened.Scenario) != want {
			t.Errorf("%s, without its role, gave %q, want %s", name, opened.Notices, want)
		}
	}
}

func TestAnsweringAQuestionReadsTheTable(t *testing.T) {
	type columns = map[string]string
	for _, c := range []struct {
		file File
		want string
	}{
		{File{Data: awkward("city12.csv"), Role: Topology, Columns: columns{"source": "city 1", "target": "City 2"}}, "[3, 2]"},
		{File{Data: awkward("cable.csv"), Role: Topology, Columns: columns{"source": "1", "target": "#3"}}, "[3, 3]"},
		{File{Data: awkward("vw.csv"), Role: Topology, NoHeader: true}, "[5, 3]"},
		{File{Data: awkward("count-line.txt"), Role: Topology, NoHeader: true}, "[5, 4]"},
		{File{Data: awkward("named-nodes.csv"), Role: Workload, Columns: columns{"processors": "nodes"}}, "[[0, 100, 4], [60, 7200, 8]]"},
		{File{Data: []byte("Spring,,\nwhen,how long,size\n5,9,2\n"), Role: Workload, Columns: columns{"submit": "1", "runtime": "2", "processors": "3"}}, "[[5, 9, 2]]"},
		{File{Data: []byte("2;5;9\n"), Role: Workload, NoHeader: true, Columns: columns{"submit": "2", "runtime": "3", "processors": "1"}}, "[[5, 9, 2]]"},
		{File{Data: []byte("0,1\na,b\nb,c\n"), Role: Topology, HasHeader: true, Columns: columns{"source": "#1", "target": "#2"}}, "[3, 2]"},
		{File{Data: []byte(",0,1\n0,a,b\n1,b,c\n"), Role: Topology, Columns: columns{"source": "0", "target": "1"}}, "[3, 2]"},
	} {
		_, err := Import(nil, Any, "", c.file.Data, model.Limits{})
		if _, asks := errors.AsType[*Question](err); !asks {
			t.Errorf("%q gave %v, want a question", c.file.Data, err)
		}
		s, outcomes := ImportAll(nil, []File{c.file}, model.Limits{})
		if outcomes[0].Err != nil || figures(s) != c.want {
			t.Errorf("%q gave %v, want %s", c.file.Data, outcomes, c.want)
		}
	}
}

func TestAWrongAnswerIsRefused(t *testing.T) {
	for want, columns := range map[string]map[string]string{
		`there is no column "Town"`:         {"source": "Town", "target": "2"},
		`there is no column "3"`:            {"source": "1", "target": "3"},
		"no column is named for target":     {"source": "1"},
		"column 1 cannot have two meanings": {"source": "1", "target": "1"},
		`has no "runtime" column`:           {"runtime": "1"},
	} {
		_, outcomes := ImportAll(nil, []File{{Data: awkward("city12.csv"), Role: Topology, Columns: columns}}, model.Limits{})
		if err := outcomes[0].Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	_, outcomes := ImportAll(nil, []File{{Data: []byte("a,b\nb,c\n"), Role: Topology, Columns: map[string]string{"source": "1", "target": "2"}}}, model.Limits{})
	if err := outcomes[0].Err; err == nil || !strings.Contains(err.Error(), "line 1 is a record") {
		t.Errorf("a link taken for a header gave %v", err)
	}
}

func TestAnUnknownTableIsAskedAboutAndLeavesTheScenario(t *testing.T) {
	base := bring(t, nil, jobsCSV)
	for text, role := range map[string]Role{
		"Site,CPU count\nlyon,4\nnancy,8\n":                Sites,
		"job,submit,walltime,cores\n1,0,60,2\n":            Workload,
		"id,submit,walltime,cores\n1,0,60,2\n":             Workload,
		"site,failed_at,repaired_at\nlyon,1,2\nlyon,2,3\n": Outages,
		"0,100,4\n60,7200,8\n":                             Any,
		"Year,Count\n2001,4\n2002,5\n":                     Any,
	} {
		s, outcomes := ImportAll(base, []File{{Data: []byte(text)}}, model.Limits{})
		if q, asks := errors.AsType[*Question](outcomes[0].Err); !asks || q.Role != role || s != base {
			t.Errorf("%q gave %#v, want a question about %q", text, q, role)
		}
	}
}

func TestAskOffersTheColumnsOfAnyTableThatHasAChoice(t *testing.T) {
	for text, want := range map[string]string{
		"Our sites\nCluster,Cores,Reliability\nnorth,8,0.9\n": `"" sites Cluster map[processors:2 site:1]`,
		"# from,to\na,b\nb,c\n":                               `"" topology # from map[source:1 target:2]`,
		"a b 5\nb c 6\n":                                      `"" topology a map[source:1 target:2]`,
		"site,cpus,note\nnorth,8,caf\xe9\n":                   `"" sites site map[processors:2 site:1]`,
		"site,start,end,status\nnorth,1,2,resolved\n":         `"the state must be down or up, not \"resolved\"" outages site map[end:3 site:1 start:2 state:4]`,
		"Town,Size\nBern,4\nZ\xfcrich,8\n":                    "nothing",
		"site,cpus\nZ\xfcrich,8\n":                            "nothing",
		swf(0, 5, 1):                                          "nothing",
		"graph { a -- b }":                                    "nothing",
	} {
		got := "nothing"
		if q := Ask(File{Data: []byte(text)}, model.Limits{}); q != nil {
			got = fmt.Sprintf("%q %s %s %v", strings.Split(q.Cause, ".")[0], q.Role, q.Rows[0][0], q.Known[q.Role])
		}
		if got != want {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}
