package experiment

import (
	"errors"
	"slices"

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

func papers() []paper { return []paper{reroutingPaper(), amjePaper()} }

// PaperSweeps names the presets that Reproduce needs.
func PaperSweeps() (names []string) {
	add := func(name string) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, p := range papers() {
		add(p.sweep)
		for _, c := range p.claims {
			add(c.sweep)
		}
		add(p.assumptions)
	}
	return names
}

// OpenPapers returns the sweeps of PaperSweeps. Each change goes to those whose model has
// the setting. One of an assumption fixes it, and the others are still sampled.
func OpenPapers(changes Point) (sweeps []Sweep, err error) {
	for _, name := range PaperSweeps() {
		sweep, err := OpenPreset(name)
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

func changeWhereKnown(sweeps []Sweep, change Assignment) (err error) {
	if !slices.ContainsFunc(sweeps, func(s Sweep) bool { return s.knows(change.Path) }) {
		var names []string
		for _, m := range scenario.Models() {
			names = append(names, groupsOf(m.New())...)
		}
		return errors.New(setting.Unknown("setting", append(setting.Steps(change.Path), "")[0], slices.Compact(slices.Sorted(slices.Values(names)))))
	}
	for i, sweep := range sweeps {
		if !sweep.knows(change.Path) {
			continue
		}
		sweeps[i] = sweep.Fix(change.Path)
		if sweeps[i].Overrides(change.Path) {
			return setting.Refuse(change.Path, "is varied by the paper's own experiment, so it cannot be set; gridhop sweep can change it")
		}
		if sweeps[i].Scenario, err = (Point{change}).applyTo(sweep.Scenario, model.NativeLimits()); err != nil {
			return err
		}
	}
	return nil
}

// knows tells whether a path starts as one of the scenario's do.
func (s Sweep) knows(path string) bool {
	return slices.ContainsFunc(groupsOf(s.Scenario), func(group string) bool { return contains(group, path) })
}

func groupsOf(s model.Scenario) (names []string) {
	for _, f := range setting.Describe(s).Fields {
		names = append(names, f.Name)
	}
	return names
}

// UnmetInAll is Experiment.Unmet over those experiments whose model has the setting.
func UnmetInAll(experiments []*Experiment, path string) (condition string) {
	for _, e := range experiments {
		if !e.Sweep.knows(path) {
			continue
		}
		condition = e.Unmet(path)
		if condition == "" {
			break
		}
	}
	return condition
}
