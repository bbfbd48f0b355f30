package command

import (
	"bytes"
	"compress/gzip"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"gridhop/internal/must"
)

func save(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func checkRefused(t *testing.T, want string, args ...string) {
	t.Helper()
	if status, _, notices := gridhop("", args...); status != 2 || !strings.Contains(notices, want) {
		t.Errorf("%q exited %d with %q, want 2 with %q", args, status, notices, want)
	}
}

func TestAnInputIsReplacedOnlyByWhatCanRebuildIt(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"jobs.csv": "submit,runtime,cpus\n0,5,1\n", "s.json": `{"model": "discovery"}`, "w.json": succeed(t, "", smallSweep()...),
		"old.json": `{"revision": 1, "scenario": {"model": "jobs"}}`,
	}
	for name, text := range files {
		save(t, name, text)
	}
	for _, command := range []string{
		"run --workload jobs.csv --format csv --out ./jobs.csv", "run --workload jobs.csv --out jobs.csv", "run s.json --set seed=2 --out s.json",
		"graphml s.json --out s.json", "merge w.json --format table --out w.json", "sweep w.json --shard 1/2 --out w.json", "run old.json --out old.json",
	} {
		checkRefused(t, "is also an input", strings.Fields(command)...)
	}
	for name, text := range files {
		if string(must.Get(os.ReadFile(name))) != text {
			t.Errorf("%s has changed", name)
		}
	}
	succeed(t, "", "run", "s.json", "--out", "s.json")
	succeed(t, "", "merge", "w.json", "--out", "w.json")
	if left := must.Get(os.ReadDir(".")); len(left) != len(files) {
		t.Errorf("left %v", left)
	}
}

func TestAFileHasOneWriter(t *testing.T) {
	t.Chdir(t.TempDir())
	held := must.Get(lockFile("out.json"))
	checkRefused(t, "another gridhop is writing", smallSweep("--out", "out.json")...)
	checkRefused(t, "another gridhop is writing", "run", "--preset", "storm", "--out", "out.json")
	held.release()

	succeed(t, "", smallSweep("--shard", "1/2", "--out", "out.json")...)
	succeed(t, "", smallSweep("--shard", "1/2", "--out", "out.json")...)
	checkRefused(t, "out.json holds runs", smallSweep("--shard", "2/2", "--out", "out.json")...)
	if err := os.Chmod("out.json", 0o400); err != nil {
		t.Fatal(err)
	}
	checkRefused(t, "read-only", "run", "--preset", "storm", "--out", "out.json")
}

func TestAFileThatTheShellOpenedGrows(t *testing.T) {
	inScratchFolder(t)
	const run = "gridhop run --preset rerouting-example --format csv --out "
	out, err := exec.Command("bash", "-ec", "echo first > log; "+run+"/dev/stdout >> log; "+run+"/dev/fd/3 3>> log; cat log").CombinedOutput()
	if err != nil || !bytes.HasPrefix(out, []byte("first\n")) || bytes.Count(out, []byte("\n")) != 5 {
		t.Errorf("%s, %v", out, err)
	}
}

func TestSweepsMayBeGzipped(t *testing.T) {
	want := succeed(t, "", smallSweep()...)
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	must.Get(writer.Write([]byte(want)))
	writer.Close()
	for _, command := range []string{"sweep", "merge"} {
		if succeed(t, packed.String(), command, "-") != want {
			t.Errorf("%s prints other bytes", command)
		}
	}
}

func TestColumnsCanBeNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "links.csv", "City 1,\"City, second\"\nKiel,Bonn\nBonn,Ulm\n")
	save(t, "sites.csv", "Site,CPU count\nlyon,8\n")
	save(t, "jobs.csv", "4,0,60\n")
	checkRefused(t, "--columns 'source=City 1,target=City, second'", "run", "--topology", "links.csv")
	if got := succeed(t, "", "run", "--topology", "links.csv", "--columns", "source=City 1,target=City, second"); !strings.Contains(got, "3 routers and 2 links") {
		t.Error(got)
	}
	both := []string{"run", "--sites", "sites.csv", "--workload", "jobs.csv", "--format", "csv"}
	checkRefused(t, "jobs.csv: a workload needs", both...)
	checkRefused(t, "write sites.processors or workload.processors", append(both, "--columns", "processors=1")...)
	checkRefused(t, `did you mean "runtime"`, append(both, "--columns", "runtme=1")...)
	got := succeed(t, "", append(both, "--no-header", "--columns", "sites.processors=CPU count", "--columns", "workload.processors=1,submit=2,runtime=3")...)
	if !strings.Contains(got, "\njobs,amje,1,1,1,0,0,60,") {
		t.Error(got)
	}
}

func TestWhatAKilledRunLeavesIsRemovedByTheNext(t *testing.T) {
	inScratchFolder(t)
	long := exec.Command("gridhop", strings.Fields("run --preset rerouting-202 --set requests.count=1000000 --detail --format csv --out out.csv")...)
	if err := long.Start(); err != nil {
		t.Fatal(err)
	}
	for len(must.Get(filepath.Glob("out.csv*"))) == 0 {
		time.Sleep(time.Millisecond)
	}
	if err := long.Process.Kill(); err != nil || long.Wait() == nil {
		t.Fatal("the run ended before it was killed:", err)
	}
	succeed(t, "", "run", "--preset", "storm", "--out", "out.csv")
	if left := must.Get(os.ReadDir(".")); len(left) != 1 {
		t.Errorf("left %v", left)
	}
}

func TestALimitOnVirtualMemoryPrintsNoWarning(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux is known to enforce the limit")
	}
	inScratchFolder(t)
	out, err := exec.Command("bash", "-ec", "ulimit -v 3000000; gridhop --version 2>&1 >/dev/null").CombinedOutput()
	if err != nil || len(out) > 0 {
		t.Errorf("%s, %v", out, err)
	}
}

func TestAChallengeWithAMistypedFieldIsNotTakenForASweep(t *testing.T) {
	t.Chdir(t.TempDir())
	save(t, "c.json", `{"title": "Mine", "seeds": 3, "statement": "Go.", "scenario": []}`)
	for _, command := range []string{"link", "mark"} {
		checkRefused(t, `unknown field "scenario"; did you mean "scenarios"?`, command, "c.json")
	}
	for _, command := range []string{"run", "sweep"} {
		checkRefused(t, "this is a challenge", command, "c.json")
	}
}
