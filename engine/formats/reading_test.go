package formats

import (
	"fmt"
	"strings"
	"testing"

	"gridhop/engine/discovery"
	"gridhop/engine/model"
)

// outcomeOf gives what a file became, with its notices, or its refusal.
func outcomeOf(f File) string {
	s, outcomes := ImportAll(nil, []File{f}, model.Limits{})
	if outcomes[0].Err != nil {
		return "refused: " + outcomes[0].Err.Error()
	}
	notices := strings.Join(Notices(s, outcomes, model.NativeLimits()), " ")
	network, isNetwork := s.(*discovery.Scenario)
	if isNetwork {
		return fmt.Sprint(figures(s), " ", network.Topology.Links[0].Latency, ". ", notices)
	}
	return traces(s) + ". " + notices
}

func TestValuesThatCouldBeMistakenAreReadRightlyOrRefused(t *testing.T) {
	const sacct, states = "JobID|JobName|Submit|Elapsed|NCPUS\n", "site,start,end,%s\nn,0,100,%s\nn,100,150,%s\n"
	for _, c := range []struct {
		role                Role
		text, columns, want string
	}{
		{Outages, fmt.Sprintf(states, "state", "Running", "down"), "", "n[[100 150]]."},
		{Outages, fmt.Sprintf(states, "Node state", "up", "down"), "", "n[[100 150]]."},
		{Outages, fmt.Sprintf(states, "type", "power", "disk"), "", "n[[0 150]]."},
		{Outages, fmt.Sprintf(states, "status", "green", "down"), "", `refused: line 2: the state must be down or up`},
		{Outages, fmt.Sprintf(states, "available", "true", "false"), "", `refused: line 2: the state must be down or up`},
		{Outages, fmt.Sprintf(states, "status", "resolved", "open"), "state=", "n[[0 150]]."},

		{Workload, sacct + "7.batch|batch|0|5|1\n7.0|a|0|5|1\n8|b|3|6|2\n7|a|0|5|1\n", "", "0:5x1 3:6x2. "},
		{Workload, sacct + "1|\"big run|0|5|1\n2|\"x\" y|1|6|2\n3|3.5\"|2|7|3\n4|\"a|b\"|3|8|4\n", "", "0:5x1 1:6x2 2:7x3 3:8x4."},
		{Workload, sacct + "1|a|0|INVALID|1\n2|b|1|6|2\n", "", "1:6x2."},
		{Workload, "JobName|Submit|Elapsed|NCPUS\nok|0|5|1\n%j|1|6|2\n#3|2|7|3\n", "", "Skipped 2 records taken for a comment"},
		{Workload, "submit,runtime,cores\n20240301,5,4\n20240302,7,8\n", "", "look like dates without dashes"},
		{Workload, "submit,runtime,cores\n20240301,5,4\n20240399,7,8\n", "", "20240301:5x4 20240399:7x8."},
		{Workload, "submit,runtime,cores\n2024-03-01 10:00:00+01,5,4\n2024-03-01 01:00:00 PM,7,8\n", "", "0:5x4 14400:7x8."},
		{Workload, "submit,Hours,cores\n0,5,4\n", "runtime=2", `this column is "Hours"`},
		{Workload, "submit,runtimeMinutes,cores\n0,5,4\n", "", `this column is "runtimeMinutes"`},
		{Workload, "submit,Elapsed/min,cores\n0,5,4\n", "", `this column is "Elapsed/min"`},

		{Topology, "from,to,delay_usec\na,b,500\n", "", "[2, 1] 0.5."},
		{Topology, "from,to,latencyUs\na,b,500\n", "", "[2, 1] 0.5."},
		{Topology, "from,to,latency (microseconds)\na,b,500\n", "", "[2, 1] 0.5."},
		{Topology, "from,to,delay,unit\na,b,500,us\n", "", "refused: a latency's unit"},
		{Topology, "1 2 {'weight': 3, 'latency': 2.5}\n2 3 {}\n", "", "[3, 2] 2.5."},
		{Topology, "1 2 {'weight': 3}\n2 3 {}\n", "", `did not use the links' "weight"`},
		{Topology, "0,1\na,b\nb,c\nc,a\n", "", "a data frame's numbers"},
		{Topology, "0,1\n10,11\n11,12\n12,10\n", "source=0,target=1", "[3, 3]"},
		{Topology, "0,1\n1,2\n", "", "[3, 2]"},
		{Topology, "source,target\nc,NA\nd,NA\n", "", `"NA" was read as a router's name`},
		{Topology, "Router,Router\na,b\nb,c\n", "", "--columns 'source=COLUMN,target=COLUMN'"},
	} {
		f := File{Role: c.role, Data: []byte(c.text), Columns: map[string]string{}}
		for _, assignment := range strings.FieldsFunc(c.columns, func(r rune) bool { return r == ',' }) {
			meaning, column, _ := strings.Cut(assignment, "=")
			f.Columns[meaning] = column
		}
		if got := outcomeOf(f); !strings.Contains(got, c.want) {
			t.Errorf("%q gave %s\nwant %s", c.text, got, c.want)
		}
	}
}
