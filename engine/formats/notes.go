package formats

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gridhop/engine/model"
)

// A scenario's notes are all that an import knows of earlier ones. They depend
// on the data alone, never on how it was saved or on the order of the imports.

func notePrefix(role Role) string { return "Imported " + string(role) + ": " }

// note tells the person importing, and stays in the scenario.
func (f *file) note(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// notice tells only the person importing.
func (f *file) notice(format string, args ...any) {
	f.notices = append(f.notices, fmt.Sprintf(format, args...))
}

// findNote returns the rest of the role's first note that starts so.
func findNote(head *model.Header, role Role, start string) (rest string, found bool) {
	for _, note := range head.Notes {
		if rest, found = strings.CutPrefix(note, notePrefix(role)+start); found {
			return rest, true
		}
	}
	return "", false
}

func hasNote(head *model.Header, role Role, start string) bool {
	_, found := findNote(head, role, start)
	return found
}

// replaceNotes puts texts in place of the role's notes that start so.
func replaceNotes(head *model.Header, role Role, start string, texts ...string) {
	replaced := func(note string) bool { return strings.HasPrefix(note, notePrefix(role)+start) }
	at := max(0, slices.IndexFunc(head.Notes, replaced))
	notes := slices.DeleteFunc(slices.Clone(head.Notes), replaced)
	for i, text := range texts {
		notes = slices.Insert(notes, at+i, notePrefix(role)+text)
	}
	rank := func(note string) int {
		return slices.IndexFunc([]Role{Topology, Sites, Workload, Outages}, func(r Role) bool { return strings.HasPrefix(note, notePrefix(r)) })
	}
	slices.SortStableFunc(notes, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	head.Notes = notes
}

// skipped counts the records that are not run, by reason.
type skipped map[string]int

func (s skipped) String() string {
	var parts []string
	total := 0
	for _, reason := range slices.Sorted(maps.Keys(s)) {
		parts, total = append(parts, fmt.Sprintf("%d %s", s[reason], reason)), total+s[reason]
	}
	if total == 0 {
		return "none skipped"
	}
	return fmt.Sprintf("%d skipped (%s)", total, strings.Join(parts, "; "))
}
