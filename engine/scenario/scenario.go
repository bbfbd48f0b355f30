// Package scenario reads and writes scenarios of either model, as JSON and as links.
package scenario

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/goccy/go-json"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Models lists those that a scenario can name.
func Models() []*model.Description { return []*model.Description{discovery.Model(), jobs.Model()} }

// Opened is a scenario, and anything that its reader should be told.
type Opened struct {
	Scenario model.Scenario
	Notices  []string
}

var errSweep = errors.New("this is a sweep, not one scenario; open it with gridhop sweep or in the Experiments view")

// Parse reads a scenario, or a document that holds one under "scenario", such as a result.
// It checks each value; Resolve and Start check them against each other.
func Parse(data []byte, limits model.Limits) (Opened, error) {
	limits = limits.OrNative()
	data, notices, err := OpenDocument(data, limits)
	if err != nil {
		return Opened{}, err
	}
	switch kind := KindOf(data); {
	case kind == Sweep:
		return Opened{}, errSweep
	case kind != "":
		return Opened{}, fmt.Errorf("this is a %s, not one scenario; open it in the page", kind)
	case setting.Member(data, "model") == nil && setting.Member(data, "scenario") != nil:
		data = setting.Member(data, "scenario")
	}
	s, err := Decode(data, limits)
	return Opened{s, notices}, err
}

// OpenDocument turns a saved file of Gridhop's own into checked UTF-8 JSON. It
// refuses a newer version, and gives a notice for another revision.
func OpenDocument(data []byte, limits model.Limits) (document []byte, notices []string, err error) {
	if err := limits.Bound("", "bytes", float64(len(data)), limits.FileBytes); err != nil {
		return nil, nil, err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, nil, err
	}
	if err := setting.CheckSyntax(data); err != nil {
		return nil, nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, nil, errors.New(`expected a JSON object, such as {"model": "discovery"}`)
	}
	if revision, err := strconv.Atoi(string(setting.Member(data, "revision"))); err == nil && revision != model.Revision {
		notices = []string{fmt.Sprintf("This was saved with revision %d of the models and this Gridhop has revision %d, so its figures may differ.", revision, model.Revision)}
	}
	return data, notices, checkVersion(string(setting.Member(data, "version")))
}

func checkVersion(text string) error {
	if version, _ := strconv.ParseFloat(text, 64); version > model.Version {
		return setting.Refuse("version", "%v is newer than this Gridhop, which reads version %d; use a newer Gridhop", version, model.Version)
	}
	return nil
}

// Decode reads a bare scenario from JSON that has passed setting.CheckSyntax.
func Decode(data []byte, limits model.Limits) (model.Scenario, error) {
	var name string
	err := json.Unmarshal(setting.Member(data, "model"), &name)
	var names []string
	for _, m := range Models() {
		if m.Name == name {
			s := m.New()
			err := cmp.Or(checkVersion(string(setting.Member(data, "version"))), setting.Decode(data, s, limits.Items()))
			migrate(s)
			return s, cmp.Or(err, interpret(s))
		}
		names = append(names, m.Name)
	}
	if err != nil {
		return nil, setting.Refuse("model", "is missing or is not text; give one of %q", names)
	}
	return nil, &setting.Error{Path: "model", Reason: setting.Unknown("model", name, names)}
}

// migrate brings a scenario to the present version. Version 2 only adds settings, whose defaults leave a run
// as it was. What version 1 imported stays in the script, where jobs are given no deadlines.
func migrate(s model.Scenario) { s.Head().Version = model.Version }

// With returns a copy of s with the setting at path replaced. It leaves s as it is.
func With(s model.Scenario, path string, value json.RawMessage, limits model.Limits) (model.Scenario, error) {
	changed, err := setting.With(s, path, value, limits.OrNative().Items())
	if err == nil && changed.Head().Model != s.Head().Model {
		err = setting.Refuse("model", "cannot be changed; start from a scenario or preset of that model")
	}
	if err == nil {
		err = interpret(changed)
	}
	if err == nil && path == "strategy" {
		err = model.CheckStrategy(changed.StrategyName(), changed.Strategies())
	}
	return changed, err
}

// Schema returns the JSON Schema of a scenario.
func Schema() *setting.Schema { return Extras{}.Schema() }
