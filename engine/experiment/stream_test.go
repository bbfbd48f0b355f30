package experiment

import (
	"bytes"
	"testing"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/internal/must"
)

func TestAStreamedResultHasTheBytesOfOneThatIsHeld(t *testing.T) {
	for _, strategies := range []string{"repair", "repair,flooding"} {
		sweep := Of(discovery.New()).With(Vary("requests.count", "0,20")).With(Vary("strategy", strategies))
		sweep.Seeds = 2
		e := must.Get(New(sweep, model.NativeLimits()))
		for run := range e.Runs() + 1 {
			for _, shard := range []Shard{{}, {1, 2}} {
				if got, want := must.Get(e.JSON(shard)), must.Get(engine.JSON(e.Result(shard))); !bytes.Equal(got, want) {
					t.Fatalf("after %d runs, got\n%s\nwant\n%s", run, got, want)
				}
			}
			if run < e.Runs() && e.Keep(must.Get(e.Run(run))) != nil {
				t.Fatal("a run was not kept")
			}
		}
	}
}

func TestRunsThatSkipTheirRecordsGiveTheSameBytes(t *testing.T) {
	for _, document := range []string{small, sampled} {
		e := must.Get(open(document))
		for run := range e.Runs() {
			if err := e.Add(must.Get(e.Simulate(run))); err != nil {
				t.Fatal(err)
			}
		}
		if !bytes.Equal(must.Get(e.JSON(Shard{})), must.Get(finished(document).JSON(Shard{}))) {
			t.Errorf("other bytes for %s", document)
		}
	}
}
