package scenario

import (
	"gridhop/assets"
	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
)

// Example is a program to start from, in assets/programs/NAME.star.
type Example struct {
	Name   string `json:"name"`
	Model  string `json:"model"`
	Title  string `json:"title"`
	Source string `json:"source"`
}

// Examples lists them, the simplest of each model first.
func Examples() (examples []Example, err error) {
	examples = []Example{
		{Name: "walk", Model: discovery.Name, Title: "A random walk"},
		{Name: "expanding-ring", Model: discovery.Name, Title: "An expanding ring"},
		{Name: "matchmaker", Model: discovery.Name, Title: "A central matchmaker"},
		{Name: "chord", Model: discovery.Name, Title: "A Chord ring"},
		{Name: "one-copy", Model: jobs.Name, Title: "One copy"},
		{Name: "two-copies", Model: jobs.Name, Title: "Two copies"},
		{Name: "late-backup", Model: jobs.Name, Title: "A backup copy that starts late"},
	}
	for i := 0; i < len(examples) && err == nil; i++ {
		examples[i].Source, err = assets.Program(examples[i].Name)
	}
	return examples, err
}
