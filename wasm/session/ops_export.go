package session

import (
	"errors"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/sim"
)

// export gives each pane's whole run, wherever playback stands: the bytes that the command prints.
func (s *Session) export(a struct{ Detail bool }, r Request) (reply Reply[none], err error) {
	if s.view.Stopped {
		return reply, errors.New("the program is stopped, so there is no result yet; press Run the program")
	}
	for _, pane := range s.panes {
		result, err := runToEnd(pane.scenario, a.Detail, r.Pause, pane.timeline.end())
		if err != nil {
			return reply, err
		}
		file, err := engine.JSON(result)
		if err != nil {
			return reply, err
		}
		reply.Buffers = append(reply.Buffers, file)
	}
	return reply, nil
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
