package model

// Header holds the settings that every scenario has. A model's scenario embeds it.
type Header struct {
	Version   int               `json:"version" default:"2" min:"1" max:"2" help:"The version of the scenario format."`
	Model     string            `json:"model" help:"The model to simulate: discovery or jobs."`
	Seed      int               `json:"seed" default:"1" min:"0" max:"9007199254740991" label:"Seed" help:"Fixes every random draw. The same seed gives the same run anywhere."`
	Warmup    int               `json:"warmup" default:"0" min:"0" max:"1000000000" label:"Warm-up" help:"How many of the first requests or jobs the summary leaves out."`
	Programs  map[string]string `json:"programs,omitempty" longest:"100000" help:"Strategies of your own: names, each with its Starlark source. The strategy may be one of them."`
	Allowance int               `json:"allowance,omitempty" min:"1" max:"1000" usual:"1,16" label:"Allowance" help:"Multiplies the bounds on a program's calls, instants and memory. Left out, it is 1."`
	Budget    int               `json:"budget,omitempty" min:"1" max:"1000000000" unit:"million steps" help:"The most that a program may take in the whole run. Left out, there is no such bound."`
	Notes     []string          `json:"notes,omitempty" help:"Free text that does not affect the run."`
	Imports   []Import          `json:"imports,omitempty" help:"The account of each file that was brought in. It does not affect the run."`
}

// Head returns h, so that embedding a Header provides Scenario's method.
func (h *Header) Head() *Header { return h }
