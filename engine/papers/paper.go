// Package papers reruns the experiments of the two papers, and judges their claims. docs/reproduction.md has the rules.
package papers

import (
	"errors"
	"slices"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// paper adds claims to preset sweeps. A sweep's first listed axis holds the paper's settings.
type paper struct {
	title, sweep string
	// assumptions, if any, is the same sweep with ranges of what the paper leaves open.
	assumptions string
	measures    []string
	claims      []claim
}

func all() []paper { return []paper{reroutingPaper(), amjePaper()} }

// Sweeps names the presets that Reproduce needs.
func Sweeps() (names []string) {
	add := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, p := range all() {
		add(p.sweep)
		for _, c := range p.claims {
			add(c.sweep)
		}
		add(p.assumptions)
	}
	return names
}

// Open returns the sweeps of Sweeps. Each change goes to those whose model has
// the setting. One of an assumption fixes it, and the others are still sampled.
func Open(changes experiment.Point) (sweeps []experiment.Sweep, err error) {
	for _, name := range Sweeps() {
		sweep, err := experiment.OpenPreset(name)
		if err != nil {
			return nil, err
		}
		sweeps = append(sweeps, sweep)
	}
	for _, change := range changes {
		if err := changeWhereKnown(sweeps, change); err != nil {
			return nil, err
		}
	}
	return sweeps, nil
}

func changeWhereKnown(sweeps []experiment.Sweep, change experiment.Assignment) (err error) {
	if !slices.ContainsFunc(sweeps, func(s experiment.Sweep) bool { return knows(s, change.Path) }) {
		var names []string
		for _, m := range scenario.Models() {
			names = append(names, groupsOf(m.New())...)
		}
		return errors.New(setting.Unknown("setting", append(setting.Steps(change.Path), "")[0], slices.Compact(slices.Sorted(slices.Values(names)))))
	}
	for i, sweep := range sweeps {
		if !knows(sweep, change.Path) {
			continue
		}
		sweeps[i] = sweep.Fix(change.Path)
		if sweeps[i].Overrides(change.Path) {
			return setting.Refuse(change.Path, "is varied by the paper's own experiment, so it cannot be set; gridhop sweep can change it")
		}
		if sweeps[i].Scenario, err = (experiment.Point{change}).ApplyTo(sweep.Scenario, model.NativeLimits()); err != nil {
			return err
		}
	}
	return nil
}

// knows tells whether a path starts as one of the scenario's do.
func knows(s experiment.Sweep, path string) bool {
	return slices.ContainsFunc(groupsOf(s.Scenario), func(group string) bool { return experiment.Contains(group, path) })
}

func groupsOf(s model.Scenario) (names []string) {
	for _, f := range setting.Describe(s).Fields {
		names = append(names, f.Name)
	}
	return names
}

// UnmetInAll is Experiment.Unmet over those experiments whose model has the setting.
func UnmetInAll(experiments []*experiment.Experiment, path string) (condition string) {
	for _, e := range experiments {
		if !knows(e.Sweep, path) {
			continue
		}
		condition = e.Unmet(path)
		if condition == "" {
			break
		}
	}
	return condition
}
