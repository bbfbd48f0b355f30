package formats

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/sim"
	"gridhop/internal/must"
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

// traces writes each node as id[outages], and then each job as arrival:runtime x processors<deadline.
func traces(opened model.Scenario) string {
	var words []string
	s := opened.(*jobs.Scenario)
	if s.Failures.Trace != nil {
		for _, n := range s.Failures.Trace.Nodes {
			words = append(words, fmt.Sprint(n.ID, n.Down))
		}
	}
	for _, j := range s.Workload.Trace.List() {
		words = append(words, strings.TrimSuffix(fmt.Sprintf("%v:%vx%d<%v", j.At, j.Runtime, j.Processors, j.Deadline), "<0"))
	}
	return strings.Join(words, " ")
}

func TestFormsOfTraces(t *testing.T) {
	const ftaHeader = "event_id component_id node_id platform_id node_name event_type event_start_time event_stop_time event_end_reason\n"
	const ftaSteps, ftaNote = "7[[100 200]]", "5 records gave 1 outage of 1 node, in place of the random failures. Time spent up is given by 2 records. " +
		"Outages that touch or overlap were merged, which took in 1 record. Skipped 1 record whose end is not after the start, on line"
	gwf := strings.ReplaceAll(swf(1100000007, 5, 1)+swf(1100000000, 6, 2), " ", "\t")
	for name, c := range map[string]struct {
		files      []string
		want, note string
	}{
		"SWF":                          {[]string{untidySWF}, "3:0.25x2 6:8x16 9.5:20x9999", "Skipped 2 records with a runtime that is 0 or unknown, on lines 5 and 6."},
		"SWF of parts alone":           {[]string{strings.NewReplacer("-1 -1 -1 -1 -1 -1 -1 -1\n", "2 1 1 1 1 1 1 1\n").Replace(swf(5, 60, 4) + swf(-1, 40, 4))}, "5:100x4", "further part"},
		"GWF":                          {[]string{"# JobID\tSubmitTime\n" + gwf}, "0:6x2 7:5x1", "Second 0 of the run is 2004-11-09 11:33:20 UTC"},
		"GWF under a title":            {[]string{"Jobs of 2004\n" + gwf}, "0:6x2 7:5x1", "Each seed draws deadlines of 1 to 3 times"},
		"jobs with deadlines":          {[]string{"Cores,Arrival,Runtime (s),Deadline\n2,1,3,9\n2,2,3,\n"}, "1:3x2<9 2:3x2", "the file's own"},
		"jobs too large for a service": {[]string{"submit,runtime,cpus\n1,2,600\n"}, "1:2x600", "so 1 job will be rejected as too large"},
		"sacct with starts and ends":   {[]string{"JobID|Submit|Start|End|AllocCPUS\n1_2|5|10|25|4\n1_2.0|10|10|25|4\n3|6|Unknown|Unknown|1\n"}, "5:15x4", "step of a job, on line 3"},
		"sacct with blank cells":       {[]string{"JobID State           Submit  Elapsed NCPUS\n----- --------------- ------ -------- -----\n1     CANCELLED by 17      5 00:00:09     2\n2                          6 00:01:00     1\n"}, "5:9x2 6:60x1", ""},
		"FTA":                          {[]string{untidyFTA}, ftaSteps, ftaNote},
		"FTA with a header":            {[]string{strings.ReplaceAll(ftaHeader, " ", "\t") + untidyFTA}, ftaSteps, ftaNote},
		"FTA, header spaced":           {[]string{ftaHeader + untidyFTA}, ftaSteps, ftaNote},
		"FTA with a comment":           {[]string{"# " + ftaHeader + untidyFTA}, ftaSteps, "each seed draws 1 node for each site"},
		"FTA of two platforms":         {[]string{"0 0 7 1 n 1 0 90 NULL\n0 0 7 2 n 0 0 90 NULL\n0 1 7 1 n 0 5 6 NULL\n"}, "7[] 7[[0 90]] 7[[5 6]]", "of 3 nodes"},
		"outages with states":          {[]string{"site,start,duration,state\nlyon,0,10,up\nlyon,10,0:01:00,down\n"}, "lyon[[10 70]]", "The other sites are always up"},
		"seconds like day numbers":     {[]string{"site,start (s),end\nlyon,45352.5,45353\n"}, "lyon[[45352.5 45353]]", ""},
		"names and host names":         {[]string{"node,down,up\nLYON,1,2\na-1.nancy.example.org,3,4\nlyonn,5,6\n"}, "LYON[[1 2]] a-1.nancy.example.org[[3 4]] lyonn[[5 6]]", `1 outage of 1 name that no site has, such as "lyonn"`},
		"clocks that overlap":          {[]string{datedJobs, datedOutages}, "north[[0 40] [200 300]] 0:50x1 500:50x1", "Second 100 of the run is 2023-11-14 22:13:20"},
		"clocks years apart":           {[]string{datedJobs, untidyFTA}, ftaSteps + " 0:50x1 500:50x1", "Second 0 of the run is 2023"},
	} {
		t.Run(name, func(t *testing.T) {
			s := bring(t, nil, c.files...)
			if got := traces(s); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
			if notes := told(s); !strings.Contains(notes, c.note) {
				t.Errorf("%q lacks %q", notes, c.note)
			}
			run(t, s)
		})
	}
}

func TestAvailabilityIsEstimatedFromOutages(t *testing.T) {
	planned := func(files ...string) (availabilities []float64) {
		for _, site := range must.Get(bring(t, nil, files...).Start(model.Options{})).(*jobs.Simulation).Sites() {
			availabilities = append(availabilities, site.Planning)
		}
		return availabilities
	}
	if diff := cmp.Diff([]float64{0.5, 0.8, 1}, planned(sitesCSV+"east,5,50%\n", outagesCSV)); diff != "" {
		t.Error(diff)
	}
	if got := planned(untidyFTA)[0]; got != 0.9 {
		t.Errorf("100 s down in 1,000 gives %v", got)
	}
}

func TestOutagesReplaceOnlySitesThatNobodyChose(t *testing.T) {
	s := bring(t, nil, outagesCSV).(*jobs.Scenario)
	if other := bring(t, s, datedOutages).(*jobs.Scenario); len(s.Sites) != 2 || len(other.Sites) != 1 {
		t.Errorf("the sites are %v, and then %v", s.Sites, other.Sites)
	}
	s.Sites[0].Processors = 7
	if diff := cmp.Diff(s.Sites, bring(t, s, outagesCSV).(*jobs.Scenario).Sites); diff != "" {
		t.Error(diff)
	}
}

func TestAWorkloadReplacesAllOtherJobs(t *testing.T) {
	for _, base := range []model.Scenario{must.Get(scenario.OpenPreset("amje-example")), bring(t, nil, datedJobs)} {
		base.Head().Notes, base.Head().Imports = nil, nil
		if got := must.Get(engine.Run(bring(t, base, jobsCSV), model.Options{})).(*jobs.Result).Summary.Jobs; got != 2 {
			t.Errorf("%d jobs ran", got)
		}
	}
}

func TestFilesThatComeTogetherEachHaveAnOutcome(t *testing.T) {
	var files []File
	for _, text := range []string{outagesCSV, "Hello\n", jobsCSV, datedJobs, edgesCSV, `{"model": "jobs", "seed": 5}`, sitesCSV} {
		files = append(files, File{Name: "f", Data: []byte(text)})
	}
	s, outcomes := ImportAll(nil, files, model.Limits{})
	for i, want := range []string{"outages", "not a format", "workload", "was used instead", "for the discovery model", "scenario", "sites"} {
		if !strings.Contains(fmt.Sprint(outcomes[i]), want) {
			t.Errorf("file %d gave %v, want %s", i, outcomes[i], want)
		}
	}
	if diff := cmp.Diff(bring(t, nil, `{"model": "jobs", "seed": 5}`, sitesCSV, jobsCSV, outagesCSV), s); diff != "" {
		t.Error(diff)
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

func TestMergedOutagesAgreeWithTheRecordsAtEverySecond(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, want, got := "site,start,end\n", [40]bool{}, [40]bool{}
		for range rapid.IntRange(1, 6).Draw(t, "records") {
			start, length := rapid.IntRange(0, 30).Draw(t, "start"), rapid.IntRange(1, 9).Draw(t, "length")
			text += fmt.Sprintf("lyon,%d,%d\n", start, start+length)
			for i := range length {
				want[start+i] = true
			}
		}
		for _, outage := range bring(t, nil, text).(*jobs.Scenario).Failures.Trace.Nodes[0].Down {
			for second := outage[0] / sim.Unit; second < outage[1]/sim.Unit; second++ {
				got[second] = !got[second]
			}
		}
		if got != want {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSitesBringTheirZones(t *testing.T) {
	const zoned = "site,processors,Zone\na,1,West\nb,1,west\nc,1,\n"
	s := bring(t, nil, zoned).(*jobs.Scenario)
	if s.Sites[0].Zone != "West" || s.Sites[1].Zone != "West" || s.Sites[2].Zone != "" {
		t.Errorf("the sites are %v", s.Sites)
	}
	for _, site := range bring(t, nil, "site,processors,zone\na,1,Sé\nb,1,se\u0301\nc,1,Ｓé.\n").(*jobs.Scenario).Sites {
		if site.Zone != "Sé" {
			t.Errorf("site %s is in the zone %+q", site.ID, site.Zone)
		}
	}
	s.Script = []jobs.Step{{Do: jobs.DoZoneDown, Zone: "West"}}
	if kept, dropped := bring(t, s, zoned).(*jobs.Scenario).Script, bring(t, s, sitesCSV).(*jobs.Scenario).Script; len(kept) != 1 || len(dropped) != 0 {
		t.Errorf("with its zone the script is %v, and without it %v", kept, dropped)
	}
}

func TestEveryRecordIsAccountedFor(t *testing.T) {
	counts := regexp.MustCompile(`(?:gave|Skipped|given by|took in) (\d+)`)
	rapid.Check(t, func(t *rapid.T) {
		pick := func(cells ...string) string { return rapid.SampledFrom(cells).Draw(t, "cell") }
		workload, outages, records := "JobID,Submit,Elapsed,NCPUS,State\n9,0,5,1,\n", "site,start,end,state\nz,0,1,down\n", rapid.IntRange(1, 12).Draw(t, "records")
		for range records - 1 {
			workload += strings.Join([]string{pick("1", "2", "1.0", "#3"), pick("0", "5", ""), pick("0", "7", "8"), pick("0", "1"), pick("RUNNING", "FAILED")}, ",") + "\n"
			outages += strings.Join([]string{pick("a", "b", "#c"), pick("0", "5", "9", ""), pick("5", "7", "12", ""), pick("up", "down")}, ",") + "\n"
		}
		for _, text := range []string{workload, outages} {
			account, total := told(bring(t, nil, text)), 0
			for _, count := range counts.FindAllStringSubmatch(account, -1) {
				total += must.Get(strconv.Atoi(count[1]))
			}
			if total != records || !strings.Contains(account, "["+model.Count(records, "record")+" gave") {
				t.Fatalf("%s has %d records, and its account is %s", text, records, account)
			}
		}
	})
}
