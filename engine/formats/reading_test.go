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
		{Outages, fmt.Sprintf(states, "status", "green", "down"), "", `--columns 'state='`},
		{Outages, fmt.Sprintf(states, "available", "true", "false"), "", `refused: line 2: the state must be down or up`},
		{Outages, fmt.Sprintf(states, "status", "resolved", "open"), "state=", "n[[0 150]]."},
		{Outages, fmt.Sprintf(states, "State", "IDLE+CLOUD+POWERED_DOWN", "MIXED+DRAIN"), "", "n[[100 150]]."},
		{Outages, fmt.Sprintf(states, "State", "idle~", "idle*"), "", "n[[100 150]]."},
		{Outages, fmt.Sprintf(states, "State", "drng@", "mix-"), "", "n[[0 100]]."},
		{Outages, fmt.Sprintf(states, "State", "IDLE++", "DOWN*"), "", `not "IDLE++"`},
		{Outages, "site,node,start,end\na,n1,1,2\nb,n1,3,4\nA,n2,5,6\nａ.,N1,7,8\n", "", "a[[1 2] [7 8]] b[[3 4]] a[[5 6]]."},
		{Outages, "site,node,start,end\na,n1,1,2\nb,n1,3,4\nA,n2,5,6\n", "", "It names 2 of 2 sites"},
		{Outages, "site,node,start,end\na,n1,1,2\na,n2,3,4\n", "site=node", "n1[[1 2]] n2[[3 4]]."},
		{Outages, "Cluster|NodeName|TimeStart|TimeEnd|State|Reason\na||0|Unknown||TRES\na|n1|5|9|DOWN*|fan|psu\n", "", "a[[5 9]]. Imported outages: 2 records gave 1 outage"},
		{Outages, "site,start,end\na,1,2\nb,5,Unknown\na,20,30\n", "", "a[[1 2] [20 30]] b[[5 30]]."},
		{Outages, "site,start,end,duration\na,1,,2\nb,5,9,4\n", "", "a[[1 3]] b[[5 9]]."},
		{Outages, "site,start,duration\na,1,2\nb,5,\n", "", "a[[1 3]] b[[5 6]]."},
		{Outages, "site,start,end\na,5,\nb,1,50\na,5,9\n", "", "a[[5 9]] b[[1 50]]."},
		{Outages, "site,start,end\na,5,\na,20,30\n", "", "Skipped 1 record without an end"},
		{Outages, "site,start,end,status,note\na,1,2,resolved,ok\nb,3,4,resolved,caf\xe9\n", "", `refused: line 3: "caf\xe9" is not UTF-8`},
		{Sites, "site,cpus,zone\na,1,Z\xfcrich\n", "", "is not UTF-8"},

		{Workload, "ID|Submit|Elapsed|NCPUS\n7|0|5|1\n7.0|1|4|1\n", "", "0:5x1. "},
		{Workload, "Nr|Submit|Elapsed|NCPUS\n7|0|5|1\n7.batch|1|4|1\n", "", "refused: line 3: this is a step"},
		{Workload, "Nr|Submit|Elapsed|NCPUS\n7|0|5|1\n7.batch|1|4|1\n", "job=Nr", "0:5x1. "},
		{Workload, "Submit|Elapsed|NCPUS\n0|5|1\n", "", "only if sacct was given --allocations"},
		{Workload, "job,submit,runtime,cpus\n7,0,5,1\n7.0,1,4,1\n7.1,2,3,1\n", "", "0:5x1. "},
		{Workload, sacct + "1|a|0|5|1\n2|a|0|5|1\n" + sacct + "1|a|0|9|1\n2|b|70|5|1\n", "", "0:5x1 0:9x1 70:5x1. "},
		{Workload, "job_id,workload_name,submit,runtime,cpus\n1,a,0,5,1\n1,b,0,5,1\n1,a,0,5,1\n1,a,0,6,1\n", "", "0:5x1 0:5x1 0:6x1. "},
		{Workload, "job,submit,runtime,cpus\nblast,0,5,1\nblast,0,5,1\n", "", "0:5x1 0:5x1. "},
		{Workload, "JobID|Submit|Elapsed|NCPUS|State\n1|0|5|1|RUNNING\n2|1|5|1|SUSPENDED\n3|2|5|1|FAILED\n", "", "2:5x1. "},
		{Workload, "JobID|Submit|Elapsed|NCPUS|End\n1|0|5|1|Unknown\n2|1|5|1|6\n", "", "Skipped 1 record of a job that had not ended"},
		{Workload, "Submit|Elapsed|JobName|NCPUS|State\n0|5|a|8|1|FAILED\n", "", "have sacct write its column last"},
		{Workload, "ann@login:~$ sacct -P\n" + sacct + "1|a|0|5|1\n(base) ann@login:~/runs$ \n", "", "0:5x1. "},
		{Workload, "[Spring term]\n" + jobsCSV, "", "5:900x4 7:1100x2. "},
		{Workload, "submit,runtime,cores\n2024-03-01 10:00:00 +0100,5,4\n2024-03-01T09:01Z,5,4\n2024-03-01 09:02:00 UTC,5,4\n2024-03-01T03:33:00-0530,5,4\n", "", "0:5x4 60:5x4 120:5x4 180:5x4."},
		{Workload, swf(0, 5, 1) + "2 9 0 5 1 -1 -1 -1 -1 -1 1 1 1 -1 -1 -1 1 4\n", "", "names a preceding job for 1 job."},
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

		{Topology, "from;to;delay\na;b;1.200 ms\n", "", "written without a point"},
		{Topology, "from;to;delay\na;b;1,200\n", "", "[2, 1] 1.2."},
		{Topology, "from,to,delay\na,b,\"0,125 s\"\n", "", "[2, 1] 125."},
		{Topology, `graph { a -- b [delay="1,200us"] }`, "", "written without a comma"},
		{Topology, "graph [ node [ id \"\u00e9\" ] node [ id 2 ] edge [ source \"e\u0301\" target 2 ] ]", "", "[2, 1]"},
		{Topology, "%%MatrixMarket matrix coordinate complex general\n3 3 3\n1 2 0 1e-10\n2 3 -0.0D+01 0E5\n1 3 10 0\n", "", "[3, 2]"},
		{Topology, "\"from\",\"to\",\"delay\"\n\"2\",\"a\",\"b\",5\n\"7\",\"b\",\"c\",6\n", "", "[3, 2] 5."},
		{Topology, "from to\n1 a b\n2 b c\n", "", "as R does not for the names of rows"},
		{Topology, "from,to\nOslo,Bern\nbern,Rome\n", "", `"Bern" and "bern" were read as two routers`},
		{Topology, "from,to\n1E+00,2\n2E+00,3\n", "", `"2E+00" and "2" may be one router`},
		{Topology, "\"from\" \"to\" \n\"1\" \"a\" \"b\" \n", "", "[2, 1]"},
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
