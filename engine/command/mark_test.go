package command

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridhop/internal/must"
)

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAProgramWorksWhereverAStrategyDoes(t *testing.T) {
	source := succeed(t, "", "examples", "two-copies")
	// Windows saves it with a byte-order mark and its own line ends.
	given := []string{"--preset", "amje-light", "--set", "workload.count=50", "--program", saved(t, "mine.star", "\ufeff"+strings.ReplaceAll(source, "\n", "\r\n"))}
	want := succeed(t, "", append([]string{"run"}, given...)...)
	link := succeed(t, "", append([]string{"link"}, given...)...)
	if !strings.Contains(want, `"strategy": "mine"`) || succeed(t, want, "run", "-") != want || succeed(t, "", "run", "--link", link) != want {
		t.Errorf("the result or its link runs otherwise: %s", want)
	}
	sweep := append([]string{"sweep", "--seeds", "2", "--vary", "strategy=mine,act"}, given...)
	first, second := succeed(t, "", append(sweep, "--shard", "1/2")...), succeed(t, "", append(sweep, "--shard", "2/2")...)
	if succeed(t, "", "merge", saved(t, "1.json", first), saved(t, "2.json", second)) != succeed(t, "", sweep...) {
		t.Error("the merged shards differ from the whole sweep")
	}
}

func TestFaultsOfProgramsExitWith2(t *testing.T) {
	for _, c := range [][3]string{
		{"mine.star", "def schedule(grid):\n    1 // 0", `program "mine", line 2: floored division by zero (at time`},
		{"mine.star", "def schedule(grid)\n    pass", "line 1"},
		{"act.star", "def schedule(grid): pass", `"act" is the name of a built-in strategy; give yours another, such as "my-act"`},
	} {
		if status, _, said := gridhop("", "run", "--preset", "amje-light", "--program", saved(t, c[0], c[1])); status != 2 || !strings.Contains(said, c[2]) {
			t.Errorf("%q exits %d: %s", c[1], status, said)
		}
	}
}

func TestMarkingAClassGivesARowForEach(t *testing.T) {
	walk := saved(t, "walk.star", succeed(t, "", "examples", "walk"))
	// Only the program is taken, so this easy scenario is no help.
	cheat := succeed(t, "", "link", "--preset", "first-look", "--set", "requests.count=0", "--program", saved(t, "idle.star", "def on_request(me, request): me.fail(request)"))
	roster := "Name;Link\ncheat;" + cheat + "cut;" + cheat[:80] + "\nabsent;\nplain;" + succeed(t, "", "link", "--preset", "first-look")
	good := succeed(t, "", "link", "--preset", "first-look", "--program", walk)
	for i := range 88 {
		roster += fmt.Sprintf("student %d;%s", i, good)
	}
	args := []string{"mark", "deliver-every-request", "--seed", "99", saved(t, "class.csv", roster), "missing.star", walk,
		saved(t, "result.json", succeed(t, "", "run", "--link", good))}
	for i, body := range []string{
		"while True: pass", "x = [0] * 900000000", "x = list(range(2000000000))", "x = 'a'\n  for i in range(60): x += x",
		"for n in me.neighbours * 2: me.forward(request, n)",
	} {
		args = append(args, saved(t, fmt.Sprint("runaway", i, ".star"), "def on_request(me, request):\n  "+body))
	}
	rows := must.Get(csv.NewReader(strings.NewReader(succeed(t, "", args...))).ReadAll())
	if got := strings.Join(rows[0], ","); len(rows) != 101 || got != "name,passed,grid.failed,tree.failed,error" {
		t.Fatalf("%d rows under %s", len(rows)-1, got)
	}
	for _, row := range rows[1:] {
		passes := strings.HasPrefix(row[0], "student") || row[0] == "walk" || row[0] == "result"
		if row[1] != fmt.Sprint(passes) || (row[4] == "") != (passes || row[0] == "cheat") {
			t.Errorf("got the row %q", row)
		}
	}
	if got := succeed(t, "", "mark", "deliver-every-request", good, "--format", "json"); !strings.Contains(got, "\"link 1\",\n    \"passed\": true") {
		t.Errorf("got %s", got)
	}
}
