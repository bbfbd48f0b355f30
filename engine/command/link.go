package command

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/challenge"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

type linkCommand struct {
	source
	Base string `placeholder:"URL" default:"http://localhost:8080/" help:"Where the page is served (${default})."`
}

func (l linkCommand) Run(c console) error {
	fragment, err := l.fragment(c)
	if err != nil {
		return err
	}
	base, _, _ := strings.Cut(l.Base, "#")
	return destination{}.write(c, []byte(base+"#"+fragment+"\n"))
}

// fragment is that of a lesson's or challenge's file, and else of a scenario.
func (l linkCommand) fragment(c console) (string, error) {
	if l.File == "" {
		return l.scenarioFragment(c)
	}
	data, err := c.read(l.File)
	if err != nil {
		return "", err
	}
	limits := model.PageLimits()
	document, _, _ := scenario.OpenDocument(data, limits)
	kind := scenario.KindOf(document)
	switch kind {
	case scenario.Lesson:
	case scenario.Challenge:
		_, err = challenge.Parse("", document, limits)
	default:
		c.in = bytes.NewReader(data) // standard input cannot be read twice
		return l.scenarioFragment(c)
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w", inWords(l.File), err)
	}
	if !l.changesNothing() {
		return "", errors.New("a lesson or a challenge takes no other options than --base; change its file")
	}
	packed, err := scenario.Pack(json.RawMessage(document), limits)
	return kind + "=" + packed, err
}

func (l linkCommand) scenarioFragment(c console) (string, error) {
	s, err := l.load(c)
	if err != nil {
		return "", err
	}
	// A link is for the page, so refuse now what the page would refuse later.
	limits := model.PageLimits()
	if _, err := s.Resolve(limits); err != nil {
		return "", err
	}
	scenario.Extras{}.AddTo(s)
	if model.CheckStrategy(s.StrategyName(), s.Strategies()) != nil {
		return "", fmt.Errorf("the page has no strategy %s, so a link could not open", setting.Quote(s.StrategyName()))
	}
	if _, err := s.Start(model.Options{Limits: limits}); err != nil {
		return "", err
	}
	return scenario.Fragment(s, limits)
}
