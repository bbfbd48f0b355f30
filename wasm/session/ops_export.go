package session

import (
	"gridhop/engine"
	"gridhop/engine/formats"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// export gives the whole run, wherever playback stands: the bytes that the command prints.
func (s *Session) export(a struct{ Detail bool }, r Request) (Reply, error) {
	result, err := runToEnd(s.scenario, a.Detail, r.Pause, s.panes[0].timeline.end())
	if err != nil {
		return Reply{}, err
	}
	return asFile(engine.JSON(result))
}

// runToEnd is engine.Run with pauses. It reports progress towards the expected end.
func runToEnd(s model.Scenario, detail bool, pause Pause, expectedEnd sim.Time) (model.Result, error) {
	run, err := s.Start(model.Options{Detail: detail, Limits: limits})
	if err != nil {
		return nil, err
	}
	if _, err := advance(run, sim.Never, int(sim.Never), pause, expectedEnd); err != nil {
		return nil, err
	}
	return run.Result()
}

func (s *Session) exportGraphML(struct{}, Request) (Reply, error) {
	return asFile(formats.GraphML(s.scenario, limits))
}

func asFile(data []byte, err error) (Reply, error) { return Reply{Buffers: [][]byte{data}}, err }
