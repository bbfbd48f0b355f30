package formats

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

type fataler interface{ Fatal(...any) }

// bring imports files one after another, as dropping them on the page does.
func bring(t fataler, base model.Scenario, files ...string) model.Scenario {
	for _, text := range files {
		opened, err := Import(base, Any, "file", []byte(text), model.Limits{})
		if err != nil {
			t.Fatal(err)
		}
		base = opened.Scenario
	}
	return base
}

func told(s model.Scenario) string { return fmt.Sprint(Accounts(s, model.Limits{})) }

func asJSON(t fataler, document any) string {
	data, err := engine.JSON(document)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func run(t fataler, s model.Scenario) string {
	result, err := engine.Run(s, model.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return asJSON(t, result)
}

func zipped(text string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = writer.Write([]byte(text))
	_ = writer.Close()
	return out.String()
}

const (
	edgesCSV   = "source,target\nÅre,Bodø\nBodø,Cork\n"
	sitesCSV   = "site,processors,availability\nnorth,200,0.9\nsouth,300,0.8\n"
	jobsCSV    = "submit,runtime,processors\n5,900,4\n7,1100,2\n"
	outagesCSV = "site,start,end\nsouth,10,30\nnorth,50,100\n"
)

func TestSavingAnotherWayGivesTheSameResult(t *testing.T) {
	replace := func(old, with string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, old, with) }
	}
	ways := map[string]func(string) string{
		"byte-order mark": func(text string) string { return "\uFEFF" + text },
		"UTF-16": func(text string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
			return wide
		},
		"gzip": zipped, "CRLF": replace("\n", "\r\n"), "CR": replace("\n", "\r"), "blank rows": replace("\n", "\n\n,,\n"),
		"tabs": replace(",", "\t"), "spaces": replace(",", "  "), "bars": replace(",", " | "),
		"semicolons and decimal commas": strings.NewReplacer(",", ";", ".", ",").Replace,
		"quotes": func(text string) string {
			return `"` + strings.NewReplacer(",", `","`, "\n", "\"\n\"").Replace(text) + `"`
		},
		"title":  func(text string) string { return "Our grid, spring term\n\n" + text },
		"joined": func(text string) string { return text + strings.Split(text, "\n")[0] },
		"capitals": func(text string) string {
			header, rest, _ := strings.Cut(text, "\n")
			return strings.ToUpper(header) + "\n" + rest
		},
	}
	for _, text := range []string{edgesCSV, sitesCSV, jobsCSV, outagesCSV} {
		want := run(t, bring(t, nil, text))
		for name, way := range ways {
			t.Run(text[:6]+"/"+name, func(t *testing.T) {
				if diff := cmp.Diff(want, run(t, bring(t, nil, way(text)))); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}

func TestAResultRerunsWithoutTheFiles(t *testing.T) {
	for _, files := range [][]string{{edgesCSV}, {sitesCSV, jobsCSV, outagesCSV}} {
		want := run(t, bring(t, nil, files...))
		if diff := cmp.Diff(want, run(t, bring(t, jobs.New(), zipped(want)))); diff != "" {
			t.Error(diff)
		}
	}
}

func TestImportLeavesItsBaseAlone(t *testing.T) {
	files := []string{edgesCSV, sitesCSV, datedJobs, datedOutages, outagesCSV, jobsCSV}
	for _, base := range []model.Scenario{bring(t, nil, "1 2\n2 3\n"), bring(t, nil, datedJobs, datedOutages)} {
		before := asJSON(t, base)
		for _, text := range files {
			if bring(t, base, text); asJSON(t, base) != before {
				t.Fatalf("%q changed its base", text)
			}
		}
	}
}

func TestAScriptIsKeptOnlyIfItFitsTheNewNetwork(t *testing.T) {
	base := discovery.New()
	base.Seed, base.Requests.Count, base.Notes = 9, 0, []string{"Mine."}
	base.Script = []discovery.Step{{Do: discovery.DoRequest, Router: "2", Resource: 1}}
	kept := bring(t, base, "1 2\n2 3\n").(*discovery.Scenario)
	dropped := bring(t, kept, edgesCSV).(*discovery.Scenario)
	if len(kept.Script) != 1 || kept.Requests.Count != 0 || len(dropped.Script) != 0 || dropped.Requests.Count == 0 || dropped.Seed != 9 {
		t.Errorf("kept %+v\ndropped %+v", kept, dropped)
	}
	if !slices.Equal(dropped.Notes, base.Notes) || len(dropped.Imports) != 1 || dropped.Imports[0].Kept != 2 {
		t.Errorf("notes %q, imports %+v", dropped.Notes, dropped.Imports)
	}
}

func TestRoles(t *testing.T) {
	for _, c := range []struct {
		base       model.Scenario
		role       Role
		text, want string
	}{
		{jobs.New(), Topology, edgesCSV, "a topology is for the discovery model, and this scenario's model is jobs"},
		{discovery.New(), Sites, sitesCSV, "is for the jobs model"},
		{nil, Topology, jobsCSV, "this is a workload, not a topology"},
		{nil, Scenario, "p edge 2 1\ne 1 2", "this is a topology, not a scenario"},
		{nil, Scenario, "model: jobs", "line 1: not valid JSON"},
		{nil, Workload, edgesCSV, "this is a topology, not a workload"},
		{nil, Outages, "a,b\n1,2\n", "needs a column for site, start and end"},
		{nil, "layout", edgesCSV, `cannot have the role "layout"`},
	} {
		if _, err := Import(c.base, c.role, "", []byte(c.text), model.Limits{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestARowThatLooksLikeACommentIsPointedOut(t *testing.T) {
	opened, err := Import(nil, Any, "", []byte("# Mine\n"+edgesCSV+"#1,Cork\n"), model.Limits{})
	if want := "starts with # or % needs quotes, on line 5"; err != nil || !strings.Contains(strings.Join(opened.Notices, " "), want) {
		t.Errorf("got %q, %v", opened.Notices, err)
	}
}

func TestAUnitOrAGapThatChangesNothingIsNoRefusal(t *testing.T) {
	for _, text := range []string{
		`graph { delay_unit=ms; a -- b [delay=5, unit=Gbps] }`,
		`graph { delay_unit=us; a -- b }`,
		`graph { time_unit=s; a -- b [delay="5ms"]; b -- c [delay_ms=5] }`,
		`graph { node [unit=s]; a -- b [delay=5] }`,
		`{"graph": {"delay_unit": null}, "nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 1, "target": 2, "delay": 5}]}`,
		"source,target,delay_ms,time_unit\na,b,5,s\n",
		"source,target,delay,delay_unit,unit\na,b,5,ms,Mbit/sec\nb,c,,,\n",
		"source,target\na,b\n\nb,node\n\nc,d\nrouter,switch\n",
	} {
		if _, err := Import(nil, Any, "", []byte(text), model.Limits{}); err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// refusals maps files to what their refusal says, under smallLimits.
var refusals = map[string]string{
	" \n":                                  "the file is empty",
	"PK\x03\x04\x00":                       "a spreadsheet or a zip archive",
	"\x7fELF\x00":                          "not a text file",
	`{"a": 1}`:                             "neither a scenario",
	"*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n": "a Pajek network",
	"model,strategy,seed,jobs\njobs,act,1,5\n":                      "Gridhop's own results",
	"%%MatrixMarket matrix array real general\n2 2\n":               "dense Matrix Market",
	"%%MatrixMarket matrix coordinate real general\n2 3 1\n1 2 1\n": "line 2: a network's matrix is square",
	"%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n": "may be cut off",
	"0 5 2\n5 0 0\n2 0 0\n":                                         "adjacency matrix",
	"1,10,20\n2,20,30\n3,30,1\n10,1,2\n":                            "which columns hold the ends",
	"4 4 3\n1 2 1\n2 3 1\n4 3 1\n":                                  "counts of routers and links",
	",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n":                           "adjacency matrix",
	"1,1,2,2\n2,1,3,2\n1,2,3,1\n":                                   "which columns hold the ends",
	"source,target\n1.0,2\n2.0,3\n":                                 `"2.0" and "2" may be one router`,
	"submit,runtime_min,cpus\n1,5,1\n":                              "times must be in seconds",
	"submit,runtime,cpus\n2024-03-01,0.0011574074,1\n":              "fractions of a day",
	"Submit|Elapsed|NCPUS|JobName\n1|5|4|x\n1|5|4|batch\n":          "line 3: this is a step of a job",
	"from,to,delay\na,b,3 days\n":                                   `line 2: "delay" must be a time`,
	"graph { subgraph s {" + strings.Repeat("a ", 999) + "}" + strings.Repeat(" b -- subgraph s {}", 99): "more uses of nodes than the limit",
	"from,\"to\na,b\n":                                   "line 1: a quote is not closed",
	"graph { r-1 -- r-2 }":                               "in quotes if it holds a hyphen",
	"graph [ node [ id 1 label \"Z\xfcrich\" ] ]":        "is not UTF-8",
	"<?xml version='1.0' encoding='martian'?><graphml/>": `"martian", is not one`,
	"submit,runtime,runtime,cpus\n1,2,3,4\n":             `two columns are called "runtime"`,
	"submit,runtime,cpus\n1,2:30,4\n":                    "hours, minutes and seconds",
	sitesCSV + "east,512,0,93\n":                         "line 4: this row has 4 cells, and the table 3 columns",
	outagesCSV + "north,2024-01-01,2024-01-02\n":         "some times are dates",
	"site,start,end,state\nlyon,1,2,1\n":                 "the state must be down or up",
	"Hello\n":                                            "not a format that Gridhop reads",
	zipped(edgesCSV)[:30]:                                "cut off or damaged",
	zipped(strings.Repeat("\n", 1<<20)):                  "unpacks to more than the limit",
	strings.Repeat("\n", 1<<20):                          "bytes is over the limit",

	"source,target\na,b\n\nNode,Label\na,Alpha\n":                                                                           "line 4: this looks like the header of a second table",
	"a b\nb c\n# Routers\nid city\na Cork\n":                                                                                "line 4: this looks like the header of a second table",
	`graph [ DelayUnit "us" node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 delay 500 ] ]`:                             "a latency's unit is read only",
	"source,target,unit,delay,delay_unit\na,b,Gbps,5,ms\nb,c,Gbps,5,us\n":                                                   "a latency's unit is read only",
	"source,target,delay,unit\na,b,5,microsec\n":                                                                            "a latency's unit is read only",
	`{"graph": [["delay_unit", "us"]], "nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 0, "target": 1, "delay": 5}]}`: "a latency's unit is read only",
	`graph { units=s; a -- b [delay=5] }`:                                                                                   "a latency's unit is read only",
	`graph { a -- b [delay=5, unit=us] }`:                                                                                   "a latency's unit is read only",
	`{"graph": {"time_unit": "min"}, "nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 1, "target": 2, "delay": 5}]}`:   "a latency's unit is read only",
	`<graphml><graph><data key="latency_unit">s</data><node id="a"/><node id="b"/><edge source="a" target="b"><data key="latency">5</data></edge></graph></graphml>`: "a latency's unit is read only",

	"p edge 1000000000 1":                       "line 1: 1000000000 routers is over the limit",
	"p edge 2 1\n\ne 1 3":                       "line 3: router 3 is past the 2 that line 1 states",
	"p edge 2 1\ne 0 1":                         `line 2: a router is a whole number from 1, not "0"`,
	"p edge 2 2\ne 1 2\ne 1":                    "line 3: a link needs two",
	"1 2\n2 3\n4\n":                             "line 1 has 2 cells and line 3 has 1",
	"from,to\na,b\nc,\n":                        "line 3: a link needs two routers",
	"1 2 3 4 5\n2 3\n3 4\n":                     "one link in each row",
	"1 2\n2 3\n" + strings.Repeat("3 ", 40_000): "line 3: this row is longer than the limit",
	"0,1,1\n1,0,0\n1,0,0\n":                     "adjacency matrix",
	"from,to\na,b\n\"c,d\n":                     "line 3: a quote is not closed",
	"from,to\nZ\xfcrich,Bern\n":                 "line 2: \"Z\\xfcrich\" is not UTF-8",
	strings.Repeat("1 2\n2 1\n", 1001):          "line 2001: there are more links than the limit",

	"graph [\nnode [ id 1 ]\nnode [ id 1 ] ]":               `line 3: two nodes have the id "1"`,
	"graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]": `line 3: an edge names "2"`,
	"graph [\nnode [ id 1 label \"a":                        "line 2: a list or a string is not closed",
	"graph [ node [ id 1 resources 0 ] ]":                   "must list types from 1",
	"graph [ " + strings.Repeat("a [ ", 5000):               "nested more than",
	"graph [ ]": "holds no routers",

	"<gexf/>":                                     "this is GEXF, which Gridhop does not read",
	"<graphml>\n<graph>\n<node id='a'":            "line 3: not valid XML: it ends early",
	"<graphml><graph>\n<edge source='a'/>":        "line 2: an edge needs a source and a target",
	"<graphml>" + strings.Repeat("<a>", 5000):     "nested more than",
	"graph {\na -- b\nb -- -- c }":                "line 3: not valid DOT",
	"graph {\na -> b }":                           "line 2: an undirected graph",
	"graph " + strings.Repeat("{", 5000):          "nested more than",
	"graph { " + fan(50) + " -- " + fan(50) + "}": "2500 links is over the limit",
	"{\"nodes\": [\n1], \"links\": []}":           "line 2: nodes and links must each be a list of objects",
	`{"nodes": []}`:                               `needs "links" or "edges"`,
	strings.Repeat("[", 5000):                     "nested more than",

	sitesCSV + "North,1,1\n":                           `line 4: the site "North" is also on line 2`,
	sitesCSV + "east,1,89\n":                           "line 4: the availability must be from 0 to 1",
	sitesCSV + "east,1.024,1\n":                        "line 4: the processors must be a whole number",
	"job,submit,runtime,cpus\n1,5,5,1\nTotal,5,5,1\n":  "line 3: this row is a total",
	outagesCSV + "Total,500,900\n":                     "this row is a total",
	"site;start;end\nlyon;3.600;3.900\n":               "line 2: the start must be written without a point",
	sitesCSV + "Total,500\n":                           "line 4: this row is a total",
	sitesCSV + "east,0,1\n":                            "line 4: the processors must be from 1",
	"site,cpu total,availability\na,1,1\n":             `Its first row is "site", "cpu total", "availability"`,
	jobsCSV + "9,soon,1\n":                             `line 4: the runtime must be a plain number, not "soon"`,
	jobsCSV + "9,\"1,200\",1\n":                        "line 4: the runtime must be written without a comma",
	"submit,runtime (min),cpus\n1,2,3\n":               "line 1: times must be in seconds",
	"submit,runtime,cpus\n1,0,3\n":                     "no job can be run",
	swf(0, 5, 1) + swf(1, 5, 1) + "3 9 0":              "line 3: a record has 18 columns",
	outagesCSV + "north,01/02/2024,02/02/2024\n":       "line 4: the start must be seconds, or a date such as",
	outagesCSV + "north,1700000000000,1700000001000\n": "line 4: the start must be in seconds",
	outagesCSV + strings.Repeat("north,1,2\n", 999):    "line 1002: there are more records than the limit",
}

func fan(routers int) string {
	members := "{"
	for i := range routers {
		members += " n" + strings.Repeat("x", i)
	}
	return members + "}"
}

func smallLimits() model.Limits {
	limits := model.PageLimits()
	limits.FileBytes, limits.Routers, limits.Links, limits.Records = 100_000, 500, 2000, 1000
	return limits
}

func TestRefusalsGiveTheLineAndTheCause(t *testing.T) {
	for text, want := range refusals {
		_, err := Import(nil, Any, "mine.txt", []byte(text), smallLimits())
		if err == nil || !strings.HasPrefix(err.Error(), "mine.txt: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

// fuzzReader checks that a file is either refused in one line, or gives a scenario that starts and can be saved and opened again.
func fuzzReader(f *testing.F, role Role, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	base := bring(f, nil, datedJobs, datedOutages)
	if role == Topology {
		base = nil
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		opened, err := Import(base, role, "", data, smallLimits())
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Fatalf("more than one line: %q", err)
			}
			return
		}
		saved := asJSON(t, opened.Scenario)
		again, err := scenario.Parse([]byte(saved), model.Limits{})
		if err != nil {
			t.Fatalf("%v in %s", err, saved)
		}
		started, err := again.Scenario.Start(model.Options{Limits: model.PageLimits()})
		if err != nil && !strings.Contains(err.Error(), "over the limit") {
			t.Fatalf("%v in %s", err, saved)
		}
		if simulation, ok := started.(*discovery.Simulation); ok && err == nil {
			simulation.Network().Layout()
		}
	})
}

func fuzzNetwork(f *testing.F, format string) {
	var seeds []string
	for _, form := range forms {
		if strings.HasPrefix(form.name, format) {
			seeds = append(seeds, form.text)
		}
	}
	fuzzReader(f, Topology, seeds...)
}

func FuzzGML(f *testing.F)          { fuzzNetwork(f, "GML") }
func FuzzGraphML(f *testing.F)      { fuzzNetwork(f, "GraphML") }
func FuzzDOT(f *testing.F)          { fuzzNetwork(f, "DOT") }
func FuzzMatrixMarket(f *testing.F) { fuzzNetwork(f, "Matrix") }
func FuzzDIMACS(f *testing.F)       { fuzzNetwork(f, "DIMACS") }
func FuzzEdgeList(f *testing.F)     { fuzzNetwork(f, "edges") }
func FuzzNodeLink(f *testing.F)     { fuzzNetwork(f, "JSON") }
func FuzzWorkload(f *testing.F)     { fuzzReader(f, Workload, jobsCSV, datedJobs, untidySWF) }
func FuzzOutages(f *testing.F)      { fuzzReader(f, Outages, outagesCSV, datedOutages, untidyFTA) }
func FuzzSites(f *testing.F)        { fuzzReader(f, Sites, sitesCSV, "Name;CPUs;Uptime (%)\nlyon;4;89,1\n") }
