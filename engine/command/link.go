package command

import (
	"fmt"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

type linkCommand struct {
	source
	Base string `placeholder:"URL" default:"http://localhost:8080/" help:"Where the page is served (${default})."`
}

func (l linkCommand) Run(c console) error {
	s, err := l.load(c)
	if err != nil {
		return err
	}
	// A link is for the page, so refuse now what the page would refuse later.
	limits := model.PageLimits()
	if _, err := s.Resolve(limits); err != nil {
		return err
	}
	scenario.Extras{}.AddTo(s)
	if model.CheckStrategy(s.StrategyName(), s.Strategies()) != nil {
		return fmt.Errorf("the page has no strategy %s, so a link could not open", setting.Quote(s.StrategyName()))
	}
	if _, err := s.Start(model.Options{Limits: limits}); err != nil {
		return err
	}
	fragment, err := scenario.Fragment(s, limits)
	if err != nil {
		return err
	}
	base, _, _ := strings.Cut(l.Base, "#")
	return destination{}.write(c, []byte(base+"#"+fragment+"\n"))
}
