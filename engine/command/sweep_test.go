package command

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/internal/must"
)

// TestMain lets a link named gridhop to this binary serve as the command, for tests that need a process.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "gridhop" {
		Main(Options{})
	}
	m.Run()
}

// inScratchFolder moves to an empty folder, with gridhop on the path.
func inScratchFolder(t *testing.T) {
	bin := t.TempDir()
	if err := os.Symlink(must.Get(os.Executable()), filepath.Join(bin, "gridhop")); err != nil {
		t.Skip("no symbolic links:", err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Chdir(t.TempDir())
}

func smallSweep(more ...string) []string {
	return append(strings.Fields("sweep --preset amje-light --set workload.count=50 --vary strategy=amje,act --vary amje.threshold=game,2/3 --seeds 5"), more...)
}

func TestEveryWayOfGivingASweepPrintsTheSameBytes(t *testing.T) {
	want := succeed(t, "", smallSweep()...)
	sweep := must.Get(experiment.Parse([]byte(want), model.Limits{})).Sweep
	const document = `{"seeds": 5, "scenario": {"model": "jobs", "workload": {"count": 50}}, "axes": [
		[{"strategy": "amje"}, {"strategy": "act"}], [{"amje.threshold": "game"}, {"amje.threshold": 0.66666666666666660}]]}`
	for _, c := range []struct {
		input string
		args  []string
	}{
		{"", smallSweep("--workers", "1")},
		{"", smallSweep("--workers", "7")},
		{"", smallSweep("--shard", "1/1")},
		{"", []string{"sweep", "--link", "http://localhost/#" + must.Get(sweep.Fragment(model.Limits{}))}},
		{document, []string{"sweep", "-"}},
		{strings.Replace(document, "act", "hajes", 1), []string{"sweep", "-", "--vary", "strategy=amje,act"}},
		{want, []string{"sweep", "-"}},
		{want, []string{"merge", "-"}},
		{`{"model": "jobs"}`, slices.Replace(smallSweep(), 1, 3, "-")},
	} {
		if succeed(t, c.input, c.args...) != want {
			t.Errorf("%.100q prints other bytes", c.args)
		}
	}
}

func TestSweepOutputs(t *testing.T) {
	result := succeed(t, "", smallSweep()...)
	for format, want := range map[string]string{"csv": "\njobs,act,game,5,50,", "table": "Paired differences from strategy=amje"} {
		direct := succeed(t, "", smallSweep("--format", format)...)
		if !strings.Contains(direct, want) || succeed(t, result, "merge", "-", "--format", format) != direct {
			t.Errorf("the %s lacks %q, or merge prints another:\n%s", format, want, direct)
		}
	}
	if list := succeed(t, "", "sweep", "--list"); !strings.Contains(list, "amje-paper") {
		t.Error(list)
	}
}

func TestAMistypedSweepIsNotRunAsItsScenario(t *testing.T) {
	status, _, notices := gridhop(`{"scenario": {"model": "jobs"}, "axis": []}`, "sweep", "-")
	if status != 2 || !strings.Contains(notices, `did you mean "axes"`) {
		t.Errorf("exited %d with %q", status, notices)
	}
}

func TestBadSweepsExit2WithOneLineAndLeaveNoFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for arguments, want := range map[string]string{
		"":                                                              "give a scenario",
		"--preset treshold":                                             `did you mean "threshold"`,
		"--preset threshold --link x":                                   "only one of",
		"--link #sweep=1.eJx":                                           "cut off",
		"--preset storm --vary strategy":                                "expected PATH=V1,V2",
		"--preset storm --vary offline.rate=1,x":                        "offline.rate: must be",
		"--preset storm --vary offline.rate=0.6..1":                     "use --range",
		"--preset storm --vary warmup=1 --vary warmup=2":                "given twice",
		"--preset amje-paper --set strategy=act":                        "no effect",
		"--preset storm --seeds 0":                                      "seeds: must be",
		"--preset storm --seeds 1000001":                                "over the limit",
		"--preset storm --workers 0":                                    "at least 1",
		"--preset storm --shard 0/2":                                    "I from 1 to N",
		"--preset storm --shard 1/2 --format csv":                       "--shard writes JSON",
		"--preset storm --show hops":                                    "unknown measure",
		"--preset rerouting-example --set script[0].router=x --seeds 1": "(at seed=1)",
	} {
		status, out, notices := gridhop("", append([]string{"sweep", "--out", "out.json"}, strings.Fields(arguments)...)...)
		if status != 2 || out != "" || strings.Count(notices, "\n") != 1 || !strings.Contains(notices, want) {
			t.Errorf("sweep %s exited %d with %q, want 2 with %q", arguments, status, notices, want)
		}
	}
	if left := must.Get(os.ReadDir(".")); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

// stopOnceItHas starts the command, and signals it when its journal has so many lines.
func stopOnceItHas(t *testing.T, lines int, signal os.Signal, args []string) (notices string) {
	var stderr strings.Builder
	process := exec.CommandContext(t.Context(), "gridhop", args...)
	process.Stderr = &stderr
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan error, 1)
	go func() { exited <- process.Wait() }()
	for kept := []byte{}; bytes.Count(kept, []byte("\n")) < lines; kept, _ = os.ReadFile("out.json.partial") {
		select {
		case err := <-exited:
			t.Fatalf("it ended before it could be stopped (%v): %s", err, &stderr)
		case <-time.After(time.Millisecond):
		}
	}
	if err := process.Process.Signal(signal); err != nil || <-exited == nil {
		t.Fatalf("it was not stopped (%v)", err)
	}
	return stderr.String()
}

func TestAStoppedSweepResumesToTheSameBytes(t *testing.T) {
	inScratchFolder(t)
	plain := strings.Fields("sweep --preset amje-light --vary strategy=amje,act --seeds 400")
	args := append(slices.Clone(plain), "--out", "out.json")

	stopOnceItHas(t, 10, os.Kill, args)
	journal := must.Get(os.ReadFile("out.json.partial"))
	if err := os.WriteFile("out.json.partial", journal[:len(journal)-20], 0o600); err != nil { // as if it died within a line
		t.Fatal(err)
	}
	if status, _, notices := gridhop("", append(args, "--set", "seed=2")...); status != 2 || !strings.Contains(notices, "another sweep") {
		t.Errorf("another sweep exited %d with %q", status, notices)
	}
	notices := stopOnceItHas(t, bytes.Count(journal, []byte("\n"))+10, os.Interrupt, args)
	if _, err := os.Stat("out.json"); err == nil || !strings.Contains(notices, "the same command resumes") {
		t.Errorf("an interrupt left an output file, or said %q", notices)
	}

	if status, _, notices := gridhop("", args...); status != 0 || !regexp.MustCompile(`^Resuming with \d\d+ finished runs`).MatchString(notices) {
		t.Errorf("resuming exited %d with %q", status, notices)
	}
	if string(must.Get(os.ReadFile("out.json"))) != succeed(t, "", plain...) || len(must.Get(os.ReadDir("."))) != 1 {
		t.Error("the resumed sweep has other bytes, or left a file behind")
	}
}

// blockAfter returns the first block of code under a heading of docs/experiments.md.
func blockAfter(heading string) string {
	_, section, _ := strings.Cut(string(must.Get(os.ReadFile("../../docs/experiments.md"))), heading+"\n")
	return regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindStringSubmatch(section)[1]
}

func TestTheDocsRecipeForGNUParallel(t *testing.T) {
	if _, err := exec.LookPath("parallel"); err != nil {
		t.Skip("GNU Parallel is not installed")
	}
	document, recipe := blockAfter("## The sweep document"), blockAfter("### GNU Parallel")
	inScratchFolder(t)
	t.Setenv("PARALLEL_HOME", t.TempDir())
	if err := os.WriteFile("sweep.json", []byte(document), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command("bash", "-ec", recipe).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if string(must.Get(os.ReadFile("result.json"))) != succeed(t, "", "sweep", "sweep.json") {
		t.Error("the merged shards differ from the plain sweep")
	}
}
