package command

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goccy/go-json"

	"gridhop/internal/must"
)

func goIn(t *testing.T, folder string, args ...string) {
	t.Helper()
	tool := exec.CommandContext(t.Context(), "go", args...)
	tool.Dir = folder
	if out, err := tool.CombinedOutput(); err != nil {
		t.Fatalf("go %q in %s: %v\n%s", args, folder, err, out)
	}
}

func TestAProgramInAnotherModuleGetsTheWholeCommand(t *testing.T) {
	scratch := t.TempDir()
	program := filepath.Join(scratch, "outside.exe")
	goIn(t, "../../docs/outside", "build", "-o", program)
	outside := func(line string) (string, error) {
		run := exec.CommandContext(t.Context(), program, strings.Fields(line)...)
		run.Dir = scratch
		out, err := run.CombinedOutput()
		return string(out), err
	}
	for _, own := range []struct{ preset, rival string }{{"table-costs", "random-walk"}, {"amje-medium", "act"}} {
		result := must.Get(outside("run --set strategy=example --preset " + own.preset))
		if err := os.WriteFile(filepath.Join(scratch, "result.json"), []byte(result), 0o600); err != nil {
			t.Fatal(err)
		}
		if must.Get(outside("run result.json")) != result {
			t.Errorf("%s: the result reruns to other bytes", own.preset)
		}
		if status, _, notices := gridhop(result, "run", "-"); status != 2 || !strings.Contains(notices, `unknown value "example"`) {
			t.Errorf("%s: gridhop itself exits %d: %s", own.preset, status, notices)
		}
		if out, err := outside("link result.json"); err == nil || !strings.Contains(out, "the page has no strategy") {
			t.Errorf("%s: link gives %s", own.preset, out)
		}

		sweep := "sweep result.json --seeds 3 --vary strategy=example," + own.rival
		first, second := own.preset+"-1.json", own.preset+"-2.json" // one sweep's runs may not replace another's
		must.Get(outside(sweep + " --shard 1/2 --out " + first))
		must.Get(outside(sweep + " --shard 2/2 --out " + second))
		whole := must.Get(outside(sweep))
		if must.Get(outside("merge "+second+" "+first)) != whole {
			t.Errorf("%s: the shards merge to other bytes", own.preset)
		}
		var figures struct {
			Runs []struct{ Summary json.RawMessage }
		}
		if json.Unmarshal([]byte(whole), &figures) != nil || string(figures.Runs[0].Summary) == string(figures.Runs[3].Summary) {
			t.Errorf("%s: example runs as %s does", own.preset, own.rival)
		}
	}
	if count := strings.Count(must.Get(outside("schema")), `"example"`); count != 2 {
		t.Errorf("the schema names example %d times", count)
	}
}
