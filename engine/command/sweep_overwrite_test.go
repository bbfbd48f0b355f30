package command

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"gridhop/internal/must"
)

func TestAnOutputNeverLosesTheRunsOfASweep(t *testing.T) {
	const base = "sweep --preset amje-light --set workload.count=20 "
	const sweep = base + "--vary strategy=amje,act --vary workload.processors=[1,2],[1,3] --seeds 4 "
	t.Chdir(t.TempDir())
	succeed(t, "", strings.Fields(sweep+"--out whole.json")...)
	succeed(t, "", strings.Fields(sweep+"--seeds 2 --out fewer.json")...)
	for _, c := range []struct {
		first, second string
		refused       bool
	}{
		{sweep, sweep + "--shard 1/4", true},
		{sweep, sweep + "--seeds 3", true},
		{sweep, sweep + "--set seed=2", true},
		{sweep, sweep + "--set warmup=1", true},
		{sweep, sweep + "--format csv", true},
		{sweep, base + "--seeds 99", true},
		{sweep, "merge fewer.json", true},
		{sweep, "merge whole.json --format table", true},
		{sweep, "run --preset amje-light", true},
		{sweep, "reproduce", true},
		{sweep + "--shard 1/2", sweep + "--shard 2/2", true},
		{sweep + "--shard 1/2", sweep + "--shard 1/4", true},
		{sweep + "--shard 1/2", base + "--shard 1/2", true},
		{sweep + "--format csv", sweep + "--format csv --seeds 3", true},
		{sweep + "--format csv", sweep + "--seeds 16 --shard 1/2", true},
		{sweep, sweep, false},
		{sweep, sweep + "--seeds 5", false},
		{sweep, base + "--vary workload.processors=[1,3],[1,2] --vary strategy=hajes,act,amje --seeds 4", false},
		{sweep + "--shard 1/4", sweep + "--shard 1/2", false},
		{sweep + "--shard 1/2", "merge whole.json", false},
		{sweep + "--format csv", "merge whole.json --format csv", false},
		{sweep + "--format table", sweep + "--seeds 2", false},
		{"run --preset amje-light --format csv", "run --preset amje-heavy", false},
	} {
		os.Remove("out")
		succeed(t, "", strings.Fields(c.first+" --out out")...)
		before := must.Get(os.ReadFile("out"))
		status, _, notices := gridhop("", strings.Fields(c.second+" --out out")...)
		refused := status == 2 && strings.Contains(notices, "out holds runs") && bytes.Equal(before, must.Get(os.ReadFile("out")))
		if refused != c.refused || !refused && status != 0 {
			t.Errorf("%s\nafter %s\nexited %d: %s", c.second, c.first, status, notices)
		}
	}
}

func TestRunsOfAnEarlierRevisionAreNotReplacedByTodays(t *testing.T) {
	saved := must.Get(os.ReadFile("../testdata/v2/sweep-result.json"))
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old.json", saved, 0o600); err != nil {
		t.Fatal(err)
	}
	if status, _, notices := gridhop(string(saved), "sweep", "-", "--out", "old.json"); status != 2 || !strings.Contains(notices, "holds runs") {
		t.Errorf("exited %d: %s", status, notices)
	}
}
