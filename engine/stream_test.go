package engine_test

import (
	"bytes"
	"errors"
	"reflect"
	"testing"

	"gridhop/engine"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/internal/must"
)

func TestStreamedDetailHasTheBytesOfDetailThatIsHeld(t *testing.T) {
	for preset, assignments := range map[string]string{
		"rerouting-example": "script=[]",
		"storm":             "strategy=flooding topology.jitter=0.9 requests.count=60 churn.linkRate=1",
		"first-look":        "strategy=learning requests.hopTime=1 requests.count=200 churn.routerRate=0.2",
		"amje-example":      "",
		"amje-heavy":        "workload.count=200",
	} {
		stream := engine.Stream{Scenario: with(must.Get(scenario.OpenPreset(preset)), assignments)}
		var got bytes.Buffer
		if err := stream.WriteDetail(&got, must.Get(stream.Result(nil))); err != nil || !bytes.Equal(got.Bytes(), detailed(stream.Scenario)) {
			t.Errorf("%s streams to other bytes: %v", preset, err)
		}
	}
}

func TestAStreamEndsAtItsReadersFirstError(t *testing.T) {
	full, calls, slices := errors.New("full"), 0, 0
	stream := engine.Stream{
		Scenario: with(must.Get(scenario.OpenPreset("first-look")), "requests.count=100000"),
		Progress: func(model.Simulation) { slices++ },
	}
	_, err := stream.List("requests", func(any) error { calls++; return full })
	if !errors.Is(err, full) || calls != 1 || slices != 0 {
		t.Errorf("%v after %d calls and %d more slices", err, calls, slices)
	}
}

func TestOneLongJobDoesNotHoldUpTheDetailOfAllOthers(t *testing.T) {
	s := with(jobs.New(), `strategy=act failures.distribution=none workload.count=70000 script=[{"at":0,"do":"job","processors":1,"runtime":1e8}]`)
	var listed []jobs.Job
	arrived, furthestAhead := 0, 0
	stream := engine.Stream{Scenario: s, Progress: func(run model.Simulation) { arrived, _ = run.Arrivals() }}
	must.Get(stream.List("jobs", func(entry any) error {
		if listed = append(listed, entry.(jobs.Job)); len(listed) > 10_000 { // by then the count is the second run's
			furthestAhead = max(furthestAhead, arrived-len(listed))
		}
		return nil
	}))
	kept := must.Get(engine.Run(s, model.Options{Detail: true})).(*jobs.Result).Jobs
	if !reflect.DeepEqual(listed, kept) || furthestAhead > 1000 {
		t.Errorf("%d of %d jobs were listed, up to %d behind the run", len(listed), len(kept), furthestAhead)
	}
}
