package program_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"pgregory.net/rapid"

	"gridhop/assets"
	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/program"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/internal/must"
	"gridhop/internal/property"
)

var native = model.NativeLimits()

func TestMain(m *testing.M) { property.Main(m) }

func open(preset, assignments string) model.Scenario {
	s := must.Get(scenario.OpenPreset(preset))
	for assignment := range strings.FieldsSeq(assignments) {
		path, value, _ := strings.Cut(assignment, "=")
		s = must.Get(scenario.With(s, path, setting.Literal(value), native))
	}
	return s
}

func with(s model.Scenario, source string) model.Scenario {
	return must.Get(scenario.WithProgram(s, "mine", source, native))
}

func figures(s model.Scenario) any { return must.Get(engine.Run(s, model.Options{})).Figures() }

func onRequest(body string) string {
	return "def on_request(me, request):\n    " + strings.ReplaceAll(body, "\n", "\n    ") + "\n"
}

var vectors = string(must.Get(os.ReadFile("../../scripts/peers/vector.star")))

const likeVectors = " strategy=distance-vector distanceVector.announce=at-once distanceVector.infinity=64"

func TestCopiesOfBuiltInStrategiesGiveTheirFigures(t *testing.T) {
	oneCopy, walk := must.Get(assets.Program("one-copy")), must.Get(assets.Program("walk"))
	for _, c := range []struct{ source, preset, assignments string }{
		{vectors, "first-look", likeVectors},
		{vectors, "cold-start", likeVectors},
		{vectors, "count-to-infinity", likeVectors},
		{vectors, "scarce", "requests.count=300 requests.hopTime=0.1" + likeVectors},
		{vectors, "rerouting-202", "requests.hopTime=1 topology.jitter=0.5 churn.linkRate=0.1 churn.routerRate=0.1" + likeVectors},
		{walk, "rerouting-402", "strategy=random-walk"},
		{oneCopy, "amje-heavy", "strategy=act"},
		{oneCopy, "amje-medium", "strategy=act workload.deadlines=false checkpoint.interval=60"},
		{oneCopy, "desktop-grid", "strategy=act"},
	} {
		s := open(c.preset, c.assignments)
		if diff := cmp.Diff(figures(s), figures(with(s, c.source))); diff != "" {
			t.Errorf("%s %s: %s", c.preset, c.assignments, diff)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	schedule := func(body string) string {
		return "def schedule(grid):\n    for job in grid.waiting:\n        " + body + "\n"
	}
	for _, c := range []struct{ preset, source, want string }{
		{"first-look", "", `program "mine": a program for this model needs def on_request(me, request)`},
		{"first-look", "def on_request(me):\n    pass", "line 1: this must be def on_request(me, request)"},
		{"first-look", onRequest("pass") + "def on_mesage(me, a, b):\n    pass", `line 3: nothing calls this function: unknown handler "on_mesage"; did you mean "on_message"?`},
		{"first-look", onRequest("pass") + "def onStart(me):\n    pass", `did you mean "on_start"?`},
		{"first-look", "import random", "line 1: got import, want primary expression; there is no import"},
		{"first-look", onRequest("me.neighbours.sort()"), "line 2: Starlark has no .sort; write xs = sorted(xs)"},
		{"first-look", onRequest("x = 1\nwalk(x)"), "line 3: undefined: walk"},
		{"first-look", onRequest("me.neighbour"), `line 2: me has no "neighbour" (did you mean .neighbours?) (at time 1, router`},
		{"first-look", onRequest("me.forward(request, 3)"), `line 2: me.forward: got 3, but needs a router's id, such as "1"`},
		{"first-look", onRequest("me.forward(request)"), "this must be called as me.forward(request, to)"},
		{"first-look", onRequest("me.deliver(request)"), "line 2: me.deliver: request 1 needs type"},
		{"first-look", onRequest("me.random(0)"), "needs a whole number from 1"},
		{"first-look", onRequest("me.after(-1, 0)"), "needs a delay of 0 or more"},
		{"first-look", onRequest("x = 1 + None"), "line 2: unknown binary op: int + NoneType"},
		{"first-look", onRequest("me.memory['f'] = lambda: me"), "only data can be kept in memory or sent"},
		{"first-look", "SEEN = []\n" + onRequest("SEEN.append(1)"), "line 3: append: cannot append to frozen list"},
		{"first-look", "load('x', 'y')\n" + onRequest("pass"), "line 1: a program cannot load another"},
		{"first-look", "while True: pass\n" + onRequest("pass"), "line 1: one call took more than"},
		{"first-look", onRequest("x = 1" + strings.Repeat("+1", 20000)), "line 2: this is nested or chained more than"},
		{"first-look", onRequest("x = '" + strings.Repeat("(", 50) + "' # [\ny = " + strings.Repeat("[", 50)), "line 3: brackets are nested more than"},
		{"amje-light", onRequest("pass"), "nothing calls this function"},
		{"amje-light", schedule("grid.start(job, grid.sites[0])"), "line 3: grid.start: got site bordeaux, but needs a list of sites, such as [site]; it last looked at job 1 (at time"},
		{"amje-heavy", schedule("grid.start(job, grid.sites[:1])"), `program "mine", line 3: it starts job`},
		{"amje-light", schedule("grid.memory.setdefault(0, job).runtime"), "job 1 has ended"},
	} {
		if _, err := engine.Run(with(open(c.preset, ""), c.source), model.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.200s\ngot  %v\nwant %s", c.source, err, c.want)
		}
	}
}

// said runs a program on a line of three routers, where c asks for what a holds, and returns what it prints.
func said(source string) (lines []string, err error) {
	s := with(open("count-to-infinity", `script=[{"at":1,"do":"request","router":"c","resource":1}]`), source)
	run, err := s.Start(model.Options{})
	if err != nil {
		return nil, err
	}
	run.(*discovery.Simulation).Observe(func(e discovery.Event) {
		if e.Kind == discovery.Said {
			lines = append(lines, e.Text)
		}
	})
	run.Advance(sim.Never, math.MaxInt)
	_, err = run.Result()
	return lines, err
}

func TestWhatAProgramSees(t *testing.T) {
	got := must.Get(said(`
def on_start(me):
    if me.types: print(me.types, me.routers)
def on_request(me, request):
    print(me.id, me.now, me.neighbours, request.origin, request.sender, request.hops, request.data)
    request.data[me.id] = 1
    if me.holds(request.type):
        me.deliver(request)
    elif me.id == "b":
        note = [me.latency("a")]
        me.send("c", note)
        note.append("too late")
        me.after(tag = request, delay = 2.5)
    else:
        me.forward(request, "b")
def on_message(me, sender, message):
    message.append(sender)
    me.say(message)
def on_timer(me, tag):
    print(tag in me.waiting, me.waiting[0].data)
    me.forward(tag, "a")
    print(me.waiting, math.pow(2, 10), math.floor(-1.5), math.sqrt(16), math.log(1), sum([1, 2.5]))
`))
	want := []string{
		`(router a, before time 0) [1] ["a", "b", "c"]`,
		`c 1.0 ["b"] c None 0 {}`,
		`b 2.0 ["a", "c"] c c 1 {"c": 1}`,
		`[1.0, "b"]`,
		`True {"c": 1, "b": 1}`,
		`[] 1024 -2 4.0 0.0 3.5`,
		`a 5.5 ["b"] c b 2 {"c": 1, "b": 1}`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// Plain Starlark is the naive twin of the rewritten.
func TestMeteringChangesNoMeaning(t *testing.T) {
	values := rapid.SampledFrom([]string{
		"0", "3", "-2", "2.5", "(1 << 70)", "None", "True", `"ab"`, `"%s"`, "[1, 2]", "[]", "(1,)", "{1: 2}", "set([1, 3])", "range(3)",
		"sorted([3, 1], key = lambda x: -x)", "sorted([1, 2], reverse = True)", "max(1, 2)", "{i % 2: [i][i - i] for i in range(3)}", "[i for i in range(4) if i for j in [i]][1:]", `"a b".split()`,
	})
	arithmetic := strings.Fields("+ - * / // % & | ^ << >>")
	rapid.Check(t, func(t *rapid.T) {
		x, y := values.Draw(t, "x"), values.Draw(t, "y")
		op := rapid.SampledFrom(append([]string{"==", "!=", "<", ">", "<=", ">=", "in", "not in", "and", "or"}, arithmetic...)).Draw(t, "op")
		body := fmt.Sprintf("print(%s %s %s)", x, op, y)
		if rapid.Bool().Draw(t, "in place") {
			body = fmt.Sprintf("b = [%s]\nb[0] %s= %s\nprint(b)", x, rapid.SampledFrom(arithmetic).Draw(t, "op"), y)
		}
		var want []string
		thread := &starlark.Thread{Print: func(_ *starlark.Thread, text string) { want = append(want, text) }}
		_, plainErr := starlark.ExecFileOptions(&syntax.FileOptions{Set: true}, thread, "", onRequest(body)+"on_request(0, 0)", nil)
		got, err := said(onRequest(body))
		if (err == nil) != (plainErr == nil) || !cmp.Equal(want, got) {
			t.Fatalf("%s: got %q, %v; want %q, %v", body, got, err, want, plainErr)
		}
	})
}

func TestACloneRunsOnAsTheOriginalDoes(t *testing.T) {
	aliased := "SHARED = [1]\ndef on_start(me):\n    me.memory.update(a = [], shared = SHARED)\n    me.memory['b'] = me.memory['a']\n" +
		onRequest("me.memory['a'].append(request)\nif me.holds(request.type): me.deliver(request)\nelse: me.forward(request, me.routers[(len(me.memory['b']) + int(me.id)) % 42])")
	programs := []scenario.Example{{Model: "discovery", Source: vectors}, {Model: "discovery", Source: aliased}}
	for _, example := range append(programs, must.Get(scenario.Examples())...) {
		s := open("amje-medium", "workload.count=200")
		if example.Model == "discovery" {
			s = open("first-look", "requests.count=100 requests.hopTime=0.3")
		}
		s = with(s, example.Source)
		want, run := figures(s), must.Get(s.Start(model.Options{}))
		for run.Next() != sim.Never {
			run.Advance(sim.Never, 211)
			clone := run.Clone()
			run.Advance(sim.Never, 50) // this must not reach the clone
			run = clone
		}
		if diff := cmp.Diff(want, must.Get(run.Result()).Figures()); diff != "" {
			t.Errorf("%s: %s", example.Name, diff)
		}
	}
}

func TestTheDiscoveryExamplesFindWhatIsThere(t *testing.T) {
	for _, example := range must.Get(scenario.Examples()) {
		for _, hopTime := range []string{"0", "1 topology.jitter=0.3"} {
			if example.Model != "discovery" {
				continue
			}
			s := with(open("first-look", "requests.count=200 offline.rate=0 resources.types=8 requests.hopTime="+hopTime), example.Source)
			if summary := figures(s).(discovery.Summary); summary.Satisfied != 200 {
				t.Errorf("%s at hop time %s satisfies %d", example.Name, hopTime, summary.Satisfied)
			}
		}
	}
}

func TestTheManualNamesAllThatAProgramCanUse(t *testing.T) {
	manual := string(must.Get(os.ReadFile("../../docs/programs.md")))
	for _, section := range append(program.Reference("discovery"), program.Reference("jobs")...) {
		for _, entry := range section.Entries {
			if !strings.Contains(manual, "`"+entry.Name+"`") && !strings.Contains(manual, "`"+entry.Name+"("+strings.Join(entry.Parameters, ", ")+")`") {
				t.Errorf("docs/programs.md lacks %s of %s", entry.Name, section.Name)
			}
		}
	}
}

func BenchmarkDistanceVector(b *testing.B) {
	s := with(open("rerouting-1002", "requests.hopTime=1 topology.jitter=0.5 offline.rate=1 offline.meanDowntime=50 requests.count=50000"), vectors)
	messages := 0
	for b.Loop() {
		summary := figures(s).(discovery.Summary)
		messages += summary.Messages + summary.SetupMessages
	}
	b.ReportMetric(float64(messages)/b.Elapsed().Seconds(), "messages/s")
}
