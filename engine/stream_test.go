package engine_test

import (
	"bytes"
	"errors"
	"testing"

	"gridhop/engine"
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
