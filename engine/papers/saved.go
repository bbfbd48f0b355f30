package papers

import (
	"errors"
	"slices"

	"github.com/goccy/go-json"

	"gridhop/engine"
	"gridhop/engine/experiment"
	"gridhop/engine/figure"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// Parse reads a saved Reproduction. It returns nil for any other document.
func Parse(data []byte, limits model.Limits) (*Reproduction, []string, error) {
	data, notices, err := scenario.OpenDocument(data, limits)
	if err != nil || setting.Member(data, "papers") == nil {
		return nil, nil, err
	}
	var r Reproduction
	if json.Unmarshal(data, &r) != nil || len(r.Papers) == 0 || slices.ContainsFunc(r.Papers, Rerun.isDamaged) {
		return nil, nil, errors.New(`its "papers" are not as gridhop reproduce writes them, so the file may be damaged`)
	}
	return &r, notices, nil
}

func (r Rerun) isDamaged() bool {
	return len(r.Claims) == 0 || len(r.Figures) == 0 || slices.ContainsFunc(r.Charts(), figure.Figure.IsRagged) ||
		slices.ContainsFunc(r.Sensitivity, func(v Variant) bool { return len(v.Claims) != len(r.Claims) })
}

// IsUnfinished tells whether any claim still waits for its runs.
func (r Reproduction) IsUnfinished() bool {
	return slices.ContainsFunc(r.Papers, func(p Rerun) bool {
		return slices.ContainsFunc(p.Claims, func(j Judgement) bool { return j.Verdict == NotRun })
	})
}

// Save returns the file of a reproduction. An unfinished one has its experiments' runs too, for Resume.
func (r Reproduction) Save(experiments []*experiment.Experiment) ([]byte, error) {
	for i := 0; r.IsUnfinished() && i < len(experiments); i++ {
		runs, err := json.Marshal(struct {
			model.Stamp
			Runs []experiment.Run `json:"runs"`
		}{r.Stamp, experiments[i].Finished()})
		if err != nil {
			return nil, err
		}
		r.Progress = append(r.Progress, runs)
	}
	return engine.JSON(r)
}

// Resume gives the runs of a saved reproduction to the experiments of Sweeps.
func (r Reproduction) Resume(experiments []*experiment.Experiment) error {
	for i, runs := range r.Progress[:min(len(r.Progress), len(experiments))] {
		if err := experiments[i].Restore(runs); err != nil {
			return err
		}
	}
	return nil
}
