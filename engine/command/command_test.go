package command

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// gridhop runs the command in this process.
func gridhop(input string, args ...string) (status int, out, notices string) {
	var stdout, stderr bytes.Buffer
	status = execute(args, console{in: strings.NewReader(input), out: &stdout, err: &stderr})
	return status, stdout.String(), stderr.String()
}

func succeed(t *testing.T, input string, args ...string) string {
	t.Helper()
	status, out, notices := gridhop(input, args...)
	if status != 0 {
		t.Fatalf("gridhop %q exited %d: %s", args, status, notices)
	}
	return out
}

func TestEveryWayOfGivingAScenarioPrintsTheSameBytes(t *testing.T) {
	given := []string{"--preset", "rerouting-202", "--set", "seed=7", "--set", "strategy=repair"}
	want := succeed(t, "", append([]string{"run"}, given...)...)
	link := succeed(t, "", append([]string{"link", "--base", "https://example.org/class/#old"}, given...)...)
	if !strings.HasPrefix(link, "https://example.org/class/#s=2.") {
		t.Errorf("the link is %s", link)
	}
	file := filepath.Join(t.TempDir(), "result.json")
	succeed(t, want, "run", "-", "--out", file)
	for _, args := range [][]string{{"run", file}, {"run", "--link", link}} {
		if succeed(t, "", args...) != want {
			t.Errorf("%q prints other bytes", args)
		}
	}
}

func TestOutputs(t *testing.T) {
	for command, want := range map[string]string{
		"run --preset rerouting-example --format csv":          "\ndiscovery,rerouting,1,2,2,0,10,5,1,6,",
		"run --preset rerouting-example --format csv --detail": "\n3,11,8,satisfied,7,1,",
		"run --preset rerouting-example --format table":        "Total hops",
		"graphml --preset rerouting-example":                   "<graphml",
		"presets":                                              "rerouting-1002",
		"settings":                                             "offline.rate\n",
		"schema":                                               `"$schema"`,
		"run --help":                                           "--preset",
	} {
		if got := succeed(t, "", strings.Fields(command)...); !strings.Contains(got, want) {
			t.Errorf("gridhop %s lacks %q:\n%s", command, want, got)
		}
	}
}

func TestTopologyFile(t *testing.T) {
	got := succeed(t, "c a triangle\np min 3 3\na 1 2 0 5 1\na 2 3 0 5 1\na 3 1 0 5 1\n", "run", "--topology", "-")
	if !strings.Contains(got, "\"routers\": 3,\n    \"links\": 3,") {
		t.Error(got)
	}
}

func TestBadInputExits2WithOneLineAndKeepsTheOutputFile(t *testing.T) {
	file := filepath.Join(t.TempDir(), "kept.json")
	if err := os.WriteFile(file, []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	for arguments, want := range map[string]string{
		"":                                   "give a scenario",
		"missing.json":                       "missing.json",
		"- --preset storm":                   "only one of",
		"--preset strom":                     `did you mean "storm"`,
		"--preset storm --set seed":          "expected PATH=VALUE",
		"--preset storm --set seed=x":        "seed: must be",
		"--preset storm --set rate=1":        `did you mean "offline.rate"`,
		"--preset storm --set =1":            "path of a setting is missing",
		"--link #sweep=threshold":            "this is a sweep",
		"--preset storm --format xml":        "--format",
		"--preset storm --out no/where.json": "no folder",
		"--link http://localhost/#s=2.eJx":   "cut off",
	} {
		status, out, notices := gridhop("", append([]string{"run", "--out", file}, strings.Fields(arguments)...)...)
		if status != 2 || out != "" || strings.Count(notices, "\n") != 1 || !strings.Contains(notices, want) {
			t.Errorf("run %s exited %d with %q, want 2 with %q", arguments, status, notices, want)
		}
	}
	if kept, _ := os.ReadFile(file); string(kept) != "kept" {
		t.Errorf("the output file now holds %q", kept)
	}
}

func TestASettingWithoutEffectGetsANotice(t *testing.T) {
	for command, want := range map[string]string{
		"run --preset amje-example --set failures.shape=2":                                      "only when distribution is weibull",
		"run --preset amje-example --set failures.shape=.5 --set failures.distribution=weibull": "",
		"run --preset amje-example --set hajes.requiredAvailability=1":                          "only when strategy is hajes",
		"sweep --preset rerouting-example --vary requests.ttl=1,2":                              "only when strategy is flooding",
		"sweep --preset rerouting-example --set requests.ttl=1 --vary strategy=repair,flooding": "",
	} {
		status, _, notices := gridhop("", strings.Fields(command)...)
		if status != 0 || !strings.Contains(notices, want) || want == "" && notices != "" {
			t.Errorf("gridhop %s exited %d with %q, want %q", command, status, notices, want)
		}
	}
}

var update = flag.Bool("update", false, "rewrite the generated parts of the docs")

// checkGenerated holds a page of the docs to ending with text, which starts with a heading.
func checkGenerated(t *testing.T, name, text string) {
	t.Helper()
	path := "../../docs/" + name
	page, err := os.ReadFile(path)
	heading, _, _ := strings.Cut(text, "\n")
	if prose, _, _ := strings.Cut(string(page), heading); err == nil && *update {
		err = os.WriteFile(path, []byte(prose+text), 0o666)
	} else if err == nil && prose+text != string(page) {
		t.Errorf("docs/%s is out of date: run `go test ./engine/command -update`, and check its opening against what changes", name)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestScenarioReferenceIsCurrent(t *testing.T) {
	checkGenerated(t, "scenario.md", succeed(t, "", "settings", "--markdown"))
}
