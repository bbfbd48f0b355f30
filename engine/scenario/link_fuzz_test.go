package scenario_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"strings"
	"testing"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
)

// FuzzLink tries each input as a link, and also packed into one, since few mutations get past zlib's checksum.
func FuzzLink(f *testing.F) {
	presets, err := scenario.Presets()
	if err != nil {
		f.Fatal(err)
	}
	for _, preset := range presets {
		f.Add(string(preset.Scenario))
	}
	f.Add("https://example.org/#preset=" + presets[0].Name)
	f.Add(`{"revision": 2, "scenario": {"model": "discovery", "topology": {"kind": "small-world", "routers": 9, "degree": 3, "rewiring": 1, "connected": false}}}`)
	var zipped bytes.Buffer
	writer := zlib.NewWriter(&zipped)
	pack := func(text string) string {
		zipped.Reset()
		writer.Reset(&zipped)
		_, _ = writer.Write([]byte(text))
		_ = writer.Close()
		return "#s=1." + base64.RawURLEncoding.EncodeToString(zipped.Bytes())
	}
	f.Add(pack(`{"model": "jobs"}`))
	f.Fuzz(func(t *testing.T, text string) {
		checkFuzzedLink(t, text)
		checkFuzzedLink(t, pack(text))
	})
}

// checkFuzzedLink wants a one-line refusal, or a scenario that takes its first steps and whose own link leads back to it.
func checkFuzzedLink(t *testing.T, link string) {
	limits := model.PageLimits()
	limits.Routers, limits.Links, limits.TableCells, limits.Records = 2000, 10_000, 100_000, 2000
	opened, err := scenario.ParseLink(link, limits)
	var simulation model.Simulation
	if err == nil {
		simulation, err = opened.Scenario.Start(model.Options{Limits: limits})
	}
	if err != nil {
		if strings.Contains(err.Error(), "\n") {
			t.Fatalf("more than one line: %q", err)
		}
		return
	}
	simulation.Advance(simulation.Next(), 20)
	first, err := scenario.Fragment(opened.Scenario, limits)
	if err != nil {
		t.Fatal(err)
	}
	if opened, err = scenario.ParseLink(first, limits); err != nil {
		t.Fatal(err)
	}
	if second, err := scenario.Fragment(opened.Scenario, limits); second != first {
		t.Fatalf("the link changed from %s to %s (%v)", first, second, err)
	}
}
