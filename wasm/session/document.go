package session

import (
	"fmt"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
)

// documentOf writes a scenario as the page keeps it, for Undo, reloads and files. The page has no other copy,
// so a change whose document could not be opened again is refused while the one before is still there.
func documentOf(s model.Scenario) ([]byte, error) {
	document, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	if _, err := scenario.Parse(document, limits); err != nil {
		return nil, fmt.Errorf("the scenario could not be saved and opened again: %w", err)
	}
	return document, nil
}

// runnable returns what the panes run. While programs are stopped, each gives way to one that does nothing.
func runnable(s model.Scenario, view View) (model.Scenario, error) {
	if !view.Stopped {
		return s, nil
	}
	programs := map[string]string{}
	for name := range s.Head().Programs {
		programs[name] = idleProgram(s.Head().Model)
	}
	data, _ := json.Marshal(programs) // texts always marshal
	return scenario.With(s, "programs", data, limits)
}

// withOwnPrograms undoes runnable, in a copy that has just been made of a pane's scenario.
func (s *Session) withOwnPrograms(fresh model.Scenario) model.Scenario {
	fresh.Head().Programs = s.scenario.Head().Programs
	return fresh
}

// fragment is the link to the open scenario. It resolves the pane's, since resolving a program runs its top level.
func (s *Session) fragment() (string, error) {
	resolved, err := s.panes[0].scenario.Resolve(limits)
	if err != nil {
		return "", err
	}
	return scenario.FragmentOfResolved(s.withOwnPrograms(resolved), limits)
}
