package command

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridhop/internal/must"
)

func TestReproduceOutputs(t *testing.T) {
	const quick = "reproduce --seeds 2 --samples 4 --set workload.count=50 --set requests.count=50 --set market.pay=one-copy --format"
	for format, wants := range map[string][]string{
		"json":  {`"market.pay": "one-copy"`, `"share": `, `"reason": "Its direction holds in `},
		"csv":   {"high,verdict,atDefaults,share,reason\n", " failures.forecast=grey,More revenue than ACT,"},
		"table": {"\n-- Claims\n", "    Reason: ", "requests.count=50 market.pay=one-copy.\n"},
	} {
		got := succeed(t, "", append(strings.Fields(quick), format)...)
		for _, want := range wants {
			if !strings.Contains(got, want) || strings.Contains(got, "all-replicas") {
				t.Errorf("the %s lacks %q, or still samples the pay", format, want)
			}
		}
	}
	name := filepath.Join(t.TempDir(), "papers.svg")
	succeed(t, "", append(strings.Fields(quick), "csv", "--plot", name)...)
	for _, want := range []string{">Mean hops<", ">More revenue than ACT<", ">The paper<"} {
		if !strings.Contains(string(must.Get(os.ReadFile(name))), want) {
			t.Errorf("the plot lacks %q", want)
		}
	}
}

func TestReproductionPageIsCurrent(t *testing.T) {
	checkGenerated(t, "reproduction.md", succeed(t, "", "reproduce", "--format", "markdown"))
}
