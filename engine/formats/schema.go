package formats

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Meaning is what a column of a table can hold.
type Meaning struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	// known lists the headings that have this meaning, best first, as columnName gives them.
	known []string
}

// schema is one role's kind of table.
type schema struct {
	role     Role
	meanings []Meaning
	// needs lists the sets of meanings that are enough, the plainest first.
	needs [][]string
	// unlike lists headings that speak for another role, when the role is not given.
	unlike []string
}

var (
	siteHeadings   = strings.Fields("site siteid sitename cluster clustername")
	nodeHeadings   = strings.Fields("nodeid node host hostname machine nodename")
	submitHeadings = strings.Fields("submittime submit submissiontime submitted subtime arrival arrivaltime at")
	startHeadings  = strings.Fields("start starttime startingtime")
	stateHeadings  = strings.Fields("state status nodestate nodestatus sitestate sitestatus hoststate hoststatus available isup")
	kindHeadings   = strings.Fields("eventtype event type")
	endHeadings    = strings.Fields("end endtime finish finishtime")
	// Batsim's allocated_processors lists which ones a job had, not how many, so its count of those requested comes first.
	processorHeadings = strings.Fields("processors nprocs ncpus alloccpus numberofallocatedprocessors requestednumberofprocessors " +
		"requestednumberofresources allocatedprocessors procs cpus cores cpu reqcpus")
)

// schemas are tried in order.
var schemas = []*schema{
	{
		role: Workload,
		meanings: []Meaning{
			{"submit", "Submit time", submitHeadings},
			{"runtime", "Runtime", strings.Fields("runtime executiontime elapsedraw elapsed duration")},
			{"processors", "Processors", processorHeadings},
			{"deadline", "Deadline", []string{"deadline"}},
			{"start", "Start, if there is no runtime", startHeadings},
			{"end", "End, if there is no runtime", endHeadings},
			{"job", "Job's id, to skip steps and repeats", strings.Fields("jobid jobidraw jobnumber job id")},
			{"status", "State, to skip jobs that still run", []string{"status", "state"}},
			{"requested", "", strings.Fields("reqnprocs requestedprocessors requestednumberofprocessors reqprocs")},
			{"name", "", []string{"jobname"}},
			{"owner", "", strings.Fields("user uid group partition qos timelimit")},
			{"scope", "", strings.Fields("cluster workloadname taskid taskindex task")},
			{"after", "", strings.Fields("precedingjobnumber precedingjob dependency dependencies")},
		},
		needs: [][]string{{"submit", "runtime", "processors"}, {"submit", "start", "end", "processors"}},
	},
	{
		role: Topology,
		meanings: []Meaning{
			{"source", "One end of a link", endOfLink("source from src origin", "1 a", "v1")},
			{"target", "The other end", endOfLink("target to dst destination dest", "2 b", "v2")},
			{"latency", "Latency", latencyHeadings},
		},
		needs:  [][]string{{"source", "target"}},
		unlike: slices.Concat(siteHeadings, nodeHeadings, submitHeadings),
	},
	{
		role: Outages,
		meanings: []Meaning{
			{"site", "Site or node", slices.Concat(siteHeadings, nodeHeadings, []string{"id", "name"})},
			{"start", "Start", slices.Concat([]string{"eventstarttime"}, startHeadings, strings.Fields("timestart down downat begin from"))},
			{"end", "End", slices.Concat(strings.Fields("eventstoptime eventendtime"), endHeadings, strings.Fields("timeend stop stoptime up upat to until"))},
			{"duration", "Duration, if there is no end", strings.Fields("duration downtime length")},
			{"state", "Down or up, if not all are outages", slices.Concat(kindHeadings[:1], stateHeadings, kindHeadings[1:])},
			{"node", "Node, if a site has several", nodeHeadings},
			{"name", "", []string{"nodename"}},
			{"platform", "", []string{"platformid"}},
			{"component", "", []string{"componentid"}},
		},
		needs:  [][]string{{"site", "start", "end"}, {"site", "start", "duration"}},
		unlike: slices.Concat(submitHeadings, processorHeadings, []string{"job", "jobid"}),
	},
	{
		role: Sites,
		meanings: []Meaning{
			{"site", "Site", slices.Concat(siteHeadings, []string{"id", "name"})},
			{"processors", "Processors", processorHeadings},
			{"availability", "Availability", strings.Fields("availability avail uptime")},
			{"zone", "Zone", []string{"zone"}},
		},
		needs:  [][]string{{"site", "processors"}},
		unlike: slices.Concat(submitHeadings, startHeadings, strings.Fields("runtime walltime elapsed duration job jobid")),
	},
}

// endOfLink spells out headings such as "from", "From router" and "Site A".
func endOfLink(words, ordinals string, others ...string) (headings []string) {
	nouns := strings.Fields("id nodeid node router site vertex host switch device name endpoint")
	for _, noun := range append([]string{""}, nouns...) {
		for word := range strings.FieldsSeq(words) {
			headings = append(headings, word+noun)
		}
	}
	for _, noun := range nouns {
		for ordinal := range strings.FieldsSeq(ordinals) {
			headings = append(headings, noun+ordinal)
		}
	}
	return append(headings, others...)
}

func schemaOf(role Role) *schema {
	for _, s := range schemas {
		if s.role == role {
			return s
		}
	}
	return nil
}

// Meanings lists what File.Columns may name for a role. The others serve only formats that name them in their own way.
func Meanings(role Role) []Meaning {
	s := schemaOf(role)
	if s == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.meanings), func(m Meaning) bool { return m.Label == "" })
}

// missing returns the fewest meanings that would make the columns enough.
func (s *schema) missing(columns map[string]int) (fewest []string) {
	for i, need := range s.needs {
		lacking := slices.DeleteFunc(slices.Clone(need), func(name string) bool { _, has := columns[name]; return has })
		if i == 0 || len(lacking) < len(fewest) {
			fewest = lacking
		}
	}
	return fewest
}

// columnName drops case, punctuation and a unit, so that "Start_Time (s)" is "starttime".
func columnName(cell string) string {
	name, _ := cutUnit(cell)
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// cutUnit splits "Runtime (s)", "runtime_s", "Delay/ns" or "latencyUs" before its unit.
func cutUnit(heading string) (name, unit string) {
	if bracket := indexOrEnd(heading, "(["); bracket < len(heading) {
		return heading[:bracket], strings.Trim(heading[bracket:], "([ ])")
	}
	if parts := lastWord.FindStringSubmatch(heading); parts != nil && isTimeUnit(parts[2]+parts[4]) {
		return parts[1] + parts[3], parts[2] + parts[4]
	}
	return heading, ""
}

var lastWord = regexp.MustCompile(`^(?:(.+)[ _/](\pL+)|(.*\p{Ll})(\p{Lu}\p{Ll}+))$`)

// unitOf also knows a heading that is nothing but a unit, such as "Hours".
func unitOf(heading string) string {
	if isTimeUnit(heading) {
		return heading
	}
	_, unit := cutUnit(heading)
	return unit
}

func isTimeUnit(word string) bool {
	word = strings.ToLower(word)
	return milliseconds[word] > 0 || slices.Contains(strings.Fields("min mins minutes h hr hrs hours days"), word)
}

// find returns the place of the best of the headings in a row, or -1.
func (r row) find(headings []string) (column int) {
	column, best := -1, len(headings)
	for i, cell := range r.cells {
		rank := slices.Index(headings[:best], columnName(cell))
		if rank >= 0 {
			column, best = i, rank
		}
	}
	return column
}
