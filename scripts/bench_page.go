package main

import "github.com/goccy/go-json"

// page has web/bench/page.js measure the page in Chromium.
func (b *bench) page() {
	chromium, err := installChromium()
	if b.err = err; err != nil {
		return
	}
	runs := []struct{ Name, Scenario string }{
		{"table hops", hopsScenario("rerouting", 10_000_000)},
		{"random-walk hops", hopsScenario("random-walk", 10_000_000)},
		{"messages", messagesScenario(500_000)},
		{"jobs", jobsScenario(5_000_000)},
	}
	input, _ := json.Marshal(runs) // only strings
	u := b.measure(2, string(input), "env", "CHROMIUM="+chromium, "GRIDHOP="+b.gridhop, "node", "web/bench/page.js")
	var measured struct {
		RunSeconds []float64
		Others     []struct {
			Work, Note, Unit string
			Value, Target    float64
		}
	}
	if b.err == nil {
		b.err = json.Unmarshal([]byte(u.out), &measured)
	}
	for i, seconds := range measured.RunSeconds {
		native := medians(3, b.cpuOf(runs[i].Scenario))[0]
		b.atMost("The engine in a worker, "+runs[i].Name, figure(seconds, " s"), "native "+figure(native, " s"), seconds/native, 3, "x")
	}
	for _, m := range measured.Others {
		b.atMost(m.Work, m.Note, "", m.Value, m.Target, m.Unit)
	}
}
