package formats

import (
	"slices"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

func jobsReader(read func(*file, *jobs.Scenario) error) func(*file) (model.Scenario, error) {
	return func(f *file) (model.Scenario, error) {
		s, err := startFrom(f, jobs.New())
		if err != nil {
			return nil, err
		}
		return s, read(f, s)
	}
}

// dropSteps removes the script's steps of the kinds that the file now supplies, so that what runs is what the account says.
func (f *file) dropSteps(s *jobs.Scenario, kinds ...jobs.Action) {
	script := slices.DeleteFunc(slices.Clone(s.Script), func(step jobs.Step) bool { return slices.Contains(kinds, step.Do) })
	if len(script) < len(s.Script) {
		f.notice("The file takes the place of %s in the script.", model.Count(len(s.Script)-len(script), "step"))
		s.Script = script
	}
}

// replaceSites keeps the script's steps for the sites that stay, in any letter case.
func (f *file) replaceSites(s *jobs.Scenario, sites []jobs.Site) {
	ids := map[string]string{"": ""} // The step of a job or zone names no site.
	zones := map[string]bool{}
	for _, site := range sites {
		ids[strings.ToLower(site.ID)] = site.ID
		zones[site.Zone] = true
	}
	script := make([]jobs.Step, 0, len(s.Script))
	for _, step := range s.Script {
		id, stays := ids[strings.ToLower(step.Site)]
		if step.Do.OnZone() {
			stays = zones[step.Zone]
		}
		if stays {
			step.Site = id
			script = append(script, step)
		}
	}
	if len(script) < len(s.Script) {
		f.notice("The script loses %s for sites that are gone.", model.Count(len(s.Script)-len(script), "step"))
	}
	s.Sites, s.Script = sites, script
}

// allowed returns the range of a field of a settings struct, so that no limit is written twice.
func allowed(settings any, name string) (least, most float64) {
	fields := setting.Describe(settings).Fields
	field := fields[slices.IndexFunc(fields, func(f *setting.Field) bool { return f.Name == name })]
	return *field.Min, *field.Max
}
