package session

import (
	"gridhop/engine/formats"
	"gridhop/engine/scenario"
)

// importFile reads a file into the open scenario, or in its place.
func (s *Session) importFile(name string, data []byte) (scenario.Opened, error) {
	return formats.Import(s.scenario, "", name, data, limits)
}
