package scenario

import (
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// ErrLean is the refusal of what a build with the tag lean leaves out.
var ErrLean = errors.New("this needs the full engine")

// WithProgram returns a copy of s that has a program under a name, and has it as its strategy.
func WithProgram(s model.Scenario, name, source string, limits model.Limits) (model.Scenario, error) {
	_, replaces := s.Head().Programs[name]
	if !replaces && slices.ContainsFunc(s.Strategies(), func(c setting.Choice) bool { return c.Name == name }) {
		return nil, setting.Refuse("programs", "%s is the name of a built-in strategy; give yours another, such as %s", setting.Quote(name), strconv.Quote("my-"+name))
	}
	programs := map[string]string{}
	maps.Copy(programs, s.Head().Programs)
	programs[name] = source
	all, _ := json.Marshal(programs) // texts always marshal
	s, err := With(s, "programs", all, limits)
	if err != nil {
		return nil, err
	}
	chosen, _ := json.Marshal(name)
	return With(s, "strategy", chosen, limits)
}
