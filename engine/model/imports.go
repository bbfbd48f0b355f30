package model

// Import is the account of a file that was brought into a scenario. It does not affect the run.
type Import struct {
	Role    string    `json:"role" help:"What the file supplied: topology, sites, workload or outages."`
	Records int       `json:"records" min:"0" max:"2000000000" help:"How many links, sites, jobs or periods the file listed."`
	Kept    int       `json:"kept" min:"0" max:"2000000000" help:"How many links, sites, jobs or outages they made."`
	Skipped []Skipped `json:"skipped,omitempty" help:"The records that were left out."`
	Derived []Derived `json:"derived,omitempty" help:"The settings that were fitted to the file. The next such file fits them again, unless they have been changed."`
	Remarks []string  `json:"remarks,omitempty" help:"What else was done, for people to read."`
}

// Skipped is the records of a file that were left out for one reason.
type Skipped struct {
	Reason string `json:"reason" help:"Why, for people to read."`
	Count  int    `json:"count" min:"1" max:"2000000000" help:"How many."`
	Lines  []int  `json:"lines" min:"1" max:"4000000000" help:"The lines of the first 100."`
}

// Derived is a setting that an import worked out, and that nobody chose.
type Derived struct {
	Setting string  `json:"setting" help:"Its path."`
	Value   float64 `json:"value" help:"The value that it was given."`
}
