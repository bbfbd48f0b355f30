package program_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gridhop/assets"
	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/internal/must"
)

func testdata(name string) string { return string(must.Get(os.ReadFile("testdata/" + name))) }

// cases returns the lines of a file after its first, with a line break for each \n.
func cases(name string) (lines []string) {
	for _, line := range strings.Split(strings.TrimSpace(testdata(name)), "\n")[1:] {
		lines = append(lines, strings.ReplaceAll(line, `\n`, "\n"))
	}
	return lines
}

func failure(preset, assignments, source string) string {
	_, err := engine.Run(with(open(preset, assignments), source), model.Options{})
	return fmt.Sprint(err)
}

func TestAnHonestRunMayBeLongOrCrowded(t *testing.T) {
	t.Parallel()
	oneCopy, together := must.Get(assets.Program("one-copy")), strings.Repeat(`,{"at":0,"do":"job","processors":2,"runtime":10}`, 1000)
	for _, c := range []struct{ source, preset, assignments string }{
		{vectors, "rerouting-202", "requests.count=100000 offline.rate=0.02 offline.meanDowntime=50" + likeVectors},
		{oneCopy, "amje-light", "strategy=act workload.perDay=1"},
		{oneCopy, "desktop-grid", "strategy=act workload.count=0 failures.distribution=none script=[" + together[1:] + "]"},
	} {
		s := open(c.preset, c.assignments)
		if diff := cmp.Diff(figures(s), figures(with(s, c.source))); diff != "" {
			t.Errorf("%.80s: %s", c.assignments, diff)
		}
	}
}

func TestLinkStateRunsOnThePapersLargestNetwork(t *testing.T) {
	t.Parallel()
	s := with(open("rerouting-1002", "requests.count=20"), testdata("link-state.star"))
	// An advertisement goes both ways over every link, except back over the 1,001 by which it first arrives.
	if got := figures(s).(discovery.Summary); got.Satisfied != 20 || got.SetupMessages != 1002*(2*1970-1001) {
		t.Errorf("got %+v", got)
	}
}

func TestARunMayGoOnWhileItsClockAdvances(t *testing.T) {
	t.Parallel()
	// A text is paid for by its length, so this line takes 100,000 steps and next to no time.
	ballast := "    for i in range(10): '" + strings.Repeat("x", 80_000) + "'\n"
	heavy := func(name string) string {
		return strings.Replace(testdata(name), "def on_timer(me, tag):\n", "def on_timer(me, tag):\n"+ballast, 1)
	}
	polling := must.Get(assets.Program("one-copy")) + "    if grid.running: grid.wake(1)\n" + ballast
	walk := must.Get(assets.Program("walk"))
	if got := failure("rerouting-202", "offline.rate=0 resources.types=1000 requests.count=50", walk); got != "<nil>" {
		t.Errorf("long walks: %s", got)
	}
	for _, c := range [][3]string{
		{"first-look", "requests.count=2000 offline.rate=0", walk + ballast},
		{"rerouting-202", "requests.interval=10 requests.count=5", heavy("heartbeat.star")},
		{"first-look", "requests.count=1 requests.interval=200 offline.rate=0", heavy("gossip.star")},
		{"first-look", "requests.count=1 requests.interval=2 offline.rate=0 protocol.coldStart=true", strings.ReplaceAll(heavy("heartbeat.star"), "after(1,", "after(0.01,")},
		{"amje-light", `workload.count=0 failures.distribution=none script=[{"at":0,"do":"job","processors":1,"runtime":7000}]`, polling},
	} {
		if got := failure(c[0], c[1], c[2]); got != "<nil>" {
			t.Errorf("%s: %s", c[1], got)
		}
		// The bound on an instant is below this budget in all these scenarios.
		if got := failure(c[0], c[1]+" budget=600", c[2]); !strings.Contains(got, "its budget") {
			t.Errorf("%s takes no more steps than one instant may, so it shows nothing: %s", c[1], got)
		}
	}
}

func TestRunawaysAreStopped(t *testing.T) {
	t.Parallel()
	s := open("first-look", "")
	for _, line := range cases("runaways.txt") {
		cause, body, _ := strings.Cut(line, " | ")
		_, err := engine.Run(with(s, onRequest(body)), model.Options{})
		if fault, ok := errors.AsType[*model.ProgramError](err); !ok || !strings.Contains(fault.Cause.Error(), cause) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func TestStormsAreStopped(t *testing.T) {
	t.Parallel()
	protocol := func(timer, message string) string {
		return "def on_start(me): me.after(1, 0)\ndef on_timer(me, tag):\n " + timer + "\ndef on_message(me, sender, message):\n " + message + "\n" + onRequest("me.fail(request)")
	}
	const tellOne, tellAll = "me.send(me.neighbours[0], 0)", "for n in me.neighbours: me.send(n, 0)"
	const instant, memory = "one instant took more", "what is in flight take more"
	for _, c := range [][4]string{
		{"first-look", "", protocol(tellOne, tellOne), instant},
		{"first-look", "requests.hopTime=1 requests.count=5", protocol(tellOne, tellOne), instant},
		{"first-look", "", protocol("me.after(0, 0)", "pass"), instant},
		{"first-look", "", protocol("me.after(0.001, 0)", "pass"), instant},
		{"first-look", "", protocol(tellOne, "me.after(0.000001, 0)"), instant},
		{"first-look", "", protocol(tellAll, tellAll), memory},
		{"first-look", "requests.hopTime=1", protocol(tellAll, tellAll), memory},
		{"first-look", "", protocol("me.after(1, 0); me.after(2, 0)", "pass"), memory},
		{"amje-light", "", "def schedule(grid): grid.wake(0)", instant},
		{"amje-light", "", must.Get(assets.Program("one-copy")) + "    grid.wake(0.001)", instant},
	} {
		if got := failure(c[0], c[1], c[2]); !strings.Contains(got, c[3]) || !strings.Contains(got, "set allowance to 2") {
			t.Errorf("%s\n%s: got %s", c[2], c[1], got)
		}
	}
}

func TestEachBoundCanBeRaised(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ body, low, high, want string }{
		{"for i in range(1200000): pass", "", "allowance=2", "one call took more than 12 million steps"},
		{"for i in range(500000): pass\nif request.hops < 55: me.forward(request, me.neighbours[0])", "", "allowance=2", "one instant took more than 308 million steps"},
		{"if request.hops < 80:\n  for i in range(20000): pass\n  me.memory[request.hops] = [0] * 100000\n  me.forward(request, me.neighbours[0])\nelse:\n  me.fail(request)", "", "allowance=2", "more than 101 MiB"},
		{"for i in range(100000): pass", "budget=1", "budget=2", "its budget of 1 million steps"},
	} {
		if got := failure("first-look", "requests.count=1 "+c.low, onRequest(c.body)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s", c.body, got)
		}
		if got := failure("first-look", "requests.count=1 "+c.high, onRequest(c.body)); got != "<nil>" {
			t.Errorf("%s with %s: got %s", c.body, c.high, got)
		}
	}
}

func TestKeysThatDoNotCollideCostNoMore(t *testing.T) {
	body := "d = {i + 0.5: 0 for i in range(20000)}\ns = set([(i, 0.5) for i in range(5000)] + [0.5] * 5000)\nme.memory.update({i: 0 for i in range(20000)})"
	if got := failure("first-look", "requests.count=16", onRequest(body)); got != "<nil>" {
		t.Error(got)
	}
}
