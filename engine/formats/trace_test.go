package formats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

func swf(submit, runtime, processors any) string {
	return fmt.Sprintf("1 %v 0 %v %v -1 -1 -1%s\n", submit, runtime, processors, strings.Repeat(" -1", 10))
}

func fta(node, kind, start, end any) string {
	return fmt.Sprintf("0\t0\t %v\t1\tn%[1]v\t %v\t%v\t%v\tNULL\n", node, kind, start, end)
}

var (
	datedJobs    = "; UnixStartTime: 1700000000\n" + swf(0, 50, 1) + swf(500, 50, 1)
	datedOutages = "site,start,duration\nnorth,2023-11-14 22:11:40,40\nnorth,2023-11-14T23:15:00+01:00,100\n" // from 1699999900 and 1700000100
	untidySWF    = "; Note: a, b; c\n;\n" + swf(9.5, 20, 9999) + swf(3, 0.25, 2) + swf(4, 0, 1) + swf(4, -1, 1) + swf(-1, 5, 1) + swf(5, 5, -1) +
		"7 6 0 8 -1 -1 -1 16 -1 -1 1 1 1 -1 1 -1 -1 -1 {1,2,3} queue\n"
	untidyFTA = fta(7, 1, 1e9, 1e9+100) + fta(7, 0, 1e9+100, 1e9+150) + fta(7, 0, 1e9+140, 1e9+200) + fta(7, 0, 1e9+300, 1e9+300) + fta(7, 1, 1e9+400, 1e9+1000)
)

func script(s model.Scenario) string {
	var steps []string
	for _, step := range s.(*jobs.Scenario).Script {
		if step.Do == jobs.DoJob {
			steps = append(steps, strings.TrimSuffix(fmt.Sprintf("%v:%vx%d<%v", step.At, step.Runtime, step.Processors, step.Deadline), "<0"))
		} else {
			steps = append(steps, fmt.Sprintf("%v:%s-%s", step.At, step.Site, strings.TrimPrefix(string(step.Do), "site-")))
		}
	}
	return strings.Join(steps, " ")
}

func TestFormsOfTraces(t *testing.T) {
	const ftaHeader = "event_id component_id node_id platform_id node_name event_type event_start_time event_stop_time event_end_reason\n"
	const ftaSteps, ftaNote = "100:bordeaux-down 200:bordeaux-up", "5 records: 2 down, making 1 outage; 2 up; 1 skipped (1 ending no later than they start)"
	gwf := strings.ReplaceAll(swf(1100000007, 5, 1)+swf(1100000000, 6, 2), " ", "\t")
	for name, c := range map[string]struct {
		files      []string
		want, note string
	}{
		"SWF": {[]string{untidySWF}, "3:0.25x2 6:8x16 9.5:20x9999",
			"7 records: 3 jobs in place of the generated ones, 4 skipped (1 with 0 processors or an unknown number; 2 with a runtime that is 0 or unknown; 1 without a submit time)"},
		"GWF":                 {[]string{"# JobID\tSubmitTime\n" + gwf}, "0:6x2 7:5x1", "second 0 of the run is Unix time 1100000000"},
		"GWF under a title":   {[]string{"Jobs of 2004\n" + gwf}, "0:6x2 7:5x1", ""},
		"jobs with deadlines": {[]string{"Cores,Arrival,Runtime (s),Deadline\n2,1,3,9\n2,2,3,\n"}, "1:3x2<9 2:3x2", ""},
		"FTA":                 {[]string{untidyFTA}, ftaSteps, ftaNote},
		"FTA with a header":   {[]string{strings.ReplaceAll(ftaHeader, " ", "\t") + untidyFTA}, ftaSteps, ftaNote},
		"FTA, header spaced":  {[]string{ftaHeader + untidyFTA}, ftaSteps, ftaNote},
		"FTA with a comment":  {[]string{"# " + ftaHeader + untidyFTA}, ftaSteps, `"bordeaux" follows "7"`},
		"more nodes than sites": {[]string{sitesCSV, fta(1, 0, 1, 2) + fta(2, 0, 3, 9) + fta(3, 0, 4, 7)},
			"3:north-down 4:south-down 7:south-up 9:north-up", `1 of 1 node that no site follows, such as "1"`},
		"names and host names": {[]string{"node,down,up\nLYON,1,2\na-1.nancy.example.org,3,4\nlyonn,5,6\n"}, "1:lyon-down 2:lyon-up 3:nancy-down 4:nancy-up", `such as "lyonn"`},
		"clocks that overlap":  {[]string{datedJobs, datedOutages}, "0:north-down 40:north-up 200:north-down 300:north-up 100:50x1 600:50x1", "second 100 of the run is Unix time 1700000000"},
		"clocks years apart":   {[]string{datedJobs, untidyFTA}, ftaSteps + " 0:50x1 500:50x1", ""},
		"sites after nodes":    {[]string{untidyFTA, sitesCSV}, "100:north-down 200:north-up", "took over the outages in turn"},
	} {
		t.Run(name, func(t *testing.T) {
			s := bring(t, nil, c.files...)
			if got := script(s); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if notes := strings.Join(s.Head().Notes, " "); !strings.Contains(notes, c.note) {
				t.Errorf("%q lacks %q", notes, c.note)
			}
			run(t, s)
		})
	}
}

func TestAvailabilityIsEstimatedFromOutages(t *testing.T) {
	s := bring(t, nil, sitesCSV+"east,5,50%\n", outagesCSV).(*jobs.Scenario)
	want := []jobs.Site{{ID: "north", Processors: 200, Availability: 0.5}, {ID: "south", Processors: 300, Availability: 0.8}, {ID: "east", Processors: 5, Availability: 1}}
	if diff := cmp.Diff(want, s.Sites); diff != "" || s.Failures.Distribution != jobs.NoFailures || s.Failures.MeanRepair != 35*sim.Unit {
		t.Errorf("%s %+v", diff, s.Failures)
	}
	if got := bring(t, nil, untidyFTA).(*jobs.Scenario).Sites[0].Availability; got != 0.9 {
		t.Errorf("100 s down in 1,000 gives %v", got)
	}
}

func TestOnlyTheDefaultRepairTimeIsStretched(t *testing.T) {
	chosen := jobs.New()
	chosen.Failures.MeanRepair = 7 * sim.Unit
	for want, s := range map[sim.Time]model.Scenario{600: bring(t, nil, jobsCSV), 60: bring(t, nil, jobsCSV, datedJobs), 7: bring(t, chosen, jobsCSV)} {
		if got := s.(*jobs.Scenario).Failures.MeanRepair; got != want*sim.Unit {
			t.Errorf("got %v, want %d", got, want)
		}
	}
}

func TestOrderAndEarlierImportsLeaveNoMark(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		workload, outages := rapid.SampledFrom([]string{jobsCSV, datedJobs}), rapid.SampledFrom([]string{outagesCSV, datedOutages})
		files := []string{sitesCSV, workload.Draw(t, "workload"), outages.Draw(t, "outages")}
		earlier := bring(t, nil, rapid.SliceOfN(rapid.OneOf(workload, outages), 0, 3).Draw(t, "earlier")...)
		got := bring(t, earlier, rapid.Permutation(files).Draw(t, "order")...)
		if diff := cmp.Diff(asJSON(t, bring(t, nil, files...)), asJSON(t, got)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestScriptedOutagesAgreeWithTheRecordsAtEverySecond(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, want, got := "site,start,end\n", [40]bool{}, [40]bool{}
		for range rapid.IntRange(1, 6).Draw(t, "records") {
			start, length := rapid.IntRange(0, 30).Draw(t, "start"), rapid.IntRange(1, 9).Draw(t, "length")
			text += fmt.Sprintf("lyon,%d,%d\n", start, start+length)
			for i := range length {
				want[start+i] = true
			}
		}
		for _, step := range bring(t, nil, text).(*jobs.Scenario).Script {
			for second := int(step.At / sim.Unit); second < len(got); second++ {
				got[second] = step.Do == jobs.DoSiteDown
			}
		}
		if got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
