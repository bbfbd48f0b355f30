package command

import (
	"bytes"
	"io"
	"os"
	"strings"
	"testing"

	"gridhop/engine/discovery"
	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/internal/must"
)

func sampledSweep(more string) []string {
	return strings.Fields("sweep --preset amje-light --set workload.count=50 --seeds 2 --samples 32 --vary strategy=act,hajes " +
		"--range failures.availabilityScale=1/2..1 --range market.wholesalePrice=1..100:log " + more)
}

func TestRangesOfFlagsAndOfAFileAgree(t *testing.T) {
	const document = `{"scenario": {"model": "jobs", "workload": {"count": 50}}, "seeds": 2, "samples": 32,
		"axes": [[{"strategy": "act"}, {"strategy": "hajes"}]], "ranges": [
		{"path": "failures.availabilityScale", "from": 0.5, "to": 1}, {"path": "market.wholesalePrice", "from": 1, "to": 100, "scale": "log"}]}`
	want := succeed(t, "", sampledSweep("")...)
	if succeed(t, document, "sweep", "-") != want || succeed(t, want, "merge", "-") != want {
		t.Error("the results differ")
	}
	table := succeed(t, want, "merge", "-", "--format", "table")
	if !strings.Contains(strings.Join(strings.Fields(table), " "), "act rejectionRate failures.availabilityScale ") {
		t.Errorf("the table does not say what rejections depend on:\n%s", table)
	}
	fixed := succeed(t, document, strings.Fields("sweep - --set market.wholesalePrice=9 --vary failures.availabilityScale=1,0.9")...)
	if strings.Contains(fixed, `"ranges"`) || !strings.Contains(fixed, `"wholesalePrice": 9,`) {
		t.Error("--set and --vary did not replace the ranges")
	}
}

func TestSweepAndMergePlotTheSameBytes(t *testing.T) {
	t.Chdir(t.TempDir())
	for ending, start := range map[string]string{".pdf": "%PDF", ".SVG": "<?xml", ".png": "\x89PNG"} {
		succeed(t, "", sampledSweep("--out result.json --plot a"+ending)...)
		succeed(t, "", "merge", "result.json", "--plot", "b"+ending)
		if a := must.Get(os.ReadFile("a" + ending)); !bytes.HasPrefix(a, []byte(start)) || !bytes.Equal(a, must.Get(os.ReadFile("b"+ending))) {
			t.Errorf("the %s files differ, or are not of that format", ending)
		}
	}
	succeed(t, "", "merge", "result.json", "--plot", "c.svg", "--show", "rejectionRate", "--against", "market.wholesalePrice")
	if svg := string(must.Get(os.ReadFile("c.svg"))); !strings.Contains(svg, ">Wholesale price") || strings.Contains(svg, "response") {
		t.Error("the plot is not of the measure and range that were chosen")
	}
}

func TestAPresetsResultPlotsAsThePresetDoes(t *testing.T) {
	for preset, want := range map[string]string{
		"when-tables-pay --set requests.count=20":         ">Messages",
		"replicate-or-checkpoint --set workload.count=20": "Checkpoint interval young<",
	} {
		t.Chdir(t.TempDir())
		succeed(t, "", strings.Fields("sweep --seeds 2 --out result.json --plot a.svg --preset "+preset)...)
		succeed(t, "", "merge", "result.json", "--plot", "b.svg")
		if a := must.Get(os.ReadFile("a.svg")); !bytes.Contains(a, []byte(want)) || !bytes.Equal(a, must.Get(os.ReadFile("b.svg"))) {
			t.Errorf("%s: the plots differ, or lack %q", preset, want)
		}
	}
}

func TestAProgramThatASweepWouldNotRunIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("mine.star", []byte(succeed(t, "", "examples", "two-copies")), 0o600); err != nil {
		t.Fatal(err)
	}
	args := strings.Fields("sweep --preset equation-one --set workload.count=20 --seeds 2 --format csv --program mine.star")
	var problem bytes.Buffer
	if execute(args, console{out: io.Discard, err: &problem}) != 2 || !strings.Contains(problem.String(), "--vary strategy=mine") {
		t.Errorf("got %q", &problem)
	}
	if rows := succeed(t, "", append(args, "--vary", "strategy=mine,act")...); !strings.Contains(rows, "mine") {
		t.Errorf("the program has no row in %s", rows)
	}
}

func TestBadPlotsAndRangesAreRefusedBeforeAnythingIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	const scenario = `{"model": "jobs"}`
	if err := os.WriteFile("input.svg", []byte(scenario), 0o600); err != nil {
		t.Fatal(err)
	}
	for args, want := range map[string]string{
		"--plot a.jpg":                                            "must end in .pdf, .svg or .png",
		"--plot none/a.pdf":                                       "--plot: there is no folder",
		"--plot a.svg --out ./a.svg":                              "the same file",
		"--plot input.svg":                                        "--plot: input.svg is also an input",
		"--plot a.pdf --shard 1/2":                                "to merge instead",
		"--against workload.count":                                "no range of",
		"--range workload.perDay=1..x":                            "expected two numbers",
		"--range workload.perDay=1...5":                           "expected two numbers",
		"--range workload.perDay=1-5":                             "needs two ends",
		"--range workload.perDay=1..5:e":                          "unknown scale",
		"--samples 8":                                             "no ranges",
		"--range workload.perDay=1..5 --set workload.perDay=2":    "would have no effect",
		"--range workload.perDay=1..5 --vary workload.perDay=2,3": "another --range or --vary",
		"--plot a.pdf --vary warmup=0,1 --vary workload.count=1,2,3,4,5,6,7,8,9,10,11": "only 10 series",
	} {
		var out, problem bytes.Buffer
		status := execute(strings.Fields("sweep input.svg "+args), console{out: &out, err: &problem})
		if status != 2 || out.Len() > 0 || !strings.Contains(problem.String(), want) {
			t.Errorf("%s: status %d, %q; want %q", args, status, &problem, want)
		}
	}
	if len(must.Get(os.ReadDir("."))) != 1 || string(must.Get(os.ReadFile("input.svg"))) != scenario {
		t.Error("a file was left behind or changed")
	}
}

func TestAStrategyInGoKeepsItsLabelInAnyProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	mine := discovery.Definition{Name: "mine", Label: "Gives up", New: func(discovery.Setup) discovery.Protocol { return quitter{} }}
	var problem bytes.Buffer
	outside := console{out: io.Discard, err: &problem, Options: Options{Strategies: scenario.Extras{Discovery: []discovery.Definition{mine}}}}
	if execute(strings.Fields("sweep --preset first-look --seeds 2 --vary strategy=mine,repair --out r.json --plot a.svg"), outside) != 0 {
		t.Fatal(&problem)
	}
	result := must.Get(os.ReadFile("r.json"))
	if succeed(t, "", "merge", "r.json", "--plot", "b.svg") != string(result) {
		t.Error("merge prints other bytes")
	}
	if a := must.Get(os.ReadFile("a.svg")); !bytes.Contains(a, []byte(">Gives up<")) || !bytes.Equal(a, must.Get(os.ReadFile("b.svg"))) {
		t.Error("the plots differ, or lack the label")
	}
	if e, _, err := experiment.Open(result, model.PageLimits()); err != nil || figure.Legends(e)[0].Points[0] != "Gives up" {
		t.Error("the page cannot show it:", err)
	}
	if _, _, err := experiment.Open(bytes.Replace(result, []byte(`"seeds": 2`), []byte(`"seeds": 3`), 1), model.PageLimits()); err == nil {
		t.Error("the page would try to run it")
	}
}

type quitter struct{ discovery.Quiet }

func (quitter) OnRequest(me *discovery.Router, r *discovery.Request) {
	me.Fail(r, discovery.Unreachable)
}

func (q quitter) Clone() discovery.Protocol { return q }
