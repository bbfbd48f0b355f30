package formats

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// remark adds to the account, which stays in the scenario.
func (f *file) remark(format string, args ...any) {
	f.account.Remarks = append(f.account.Remarks, fmt.Sprintf(format, args...))
}

// notice tells only the person importing. It is for what depends on how the file was saved, or on what was open before.
func (f *file) notice(format string, args ...any) {
	f.notices = append(f.notices, fmt.Sprintf(format, args...))
}

func (f *file) skip(reason string, line int) {
	const linesKept = 100
	i := slices.IndexFunc(f.account.Skipped, func(s model.Skipped) bool { return s.Reason == reason })
	if i < 0 {
		i, f.account.Skipped = len(f.account.Skipped), append(f.account.Skipped, model.Skipped{Reason: reason})
	}
	skipped := &f.account.Skipped[i]
	skipped.Count++
	if len(skipped.Lines) < linesKept {
		skipped.Lines = append(skipped.Lines, line)
	}
}

// derive records that a setting's value was fitted to the file, and returns it.
func (f *file) derive(path string, value float64) float64 {
	f.account.Derived = append(f.account.Derived, model.Derived{Setting: path, Value: value})
	return value
}

// wasDerived tells whether a setting still has the value that the last file of this role gave it.
func (f *file) wasDerived(path string, present float64) bool {
	if f.base == nil {
		return false
	}
	earlier := importOf(f.base.Head(), f.role)
	return earlier != nil && slices.Contains(earlier.Derived, model.Derived{Setting: path, Value: present})
}

func importOf(head *model.Header, role Role) *model.Import {
	i := slices.IndexFunc(head.Imports, func(earlier model.Import) bool { return Role(earlier.Role) == role })
	if i < 0 {
		return nil
	}
	return &head.Imports[i]
}

// keepAccount puts the file's account in place of the last one of its role.
func (f *file) keepAccount(head *model.Header) {
	if f.role == Scenario {
		return
	}
	f.account.Role = string(f.role)
	head.Imports = slices.DeleteFunc(slices.Clone(head.Imports), func(earlier model.Import) bool { return earlier.Role == f.account.Role })
	head.Imports = append(head.Imports, f.account)
	slices.SortFunc(head.Imports, func(a, b model.Import) int { return cmp.Compare(Role(a.Role).rank(), Role(b.Role).rank()) })
}

// Account tells in sentences what a file gave, and how the scenario now uses it.
type Account struct {
	Role  Role     `json:"role"`
	Lines []string `json:"lines"`
}

// Accounts returns that of each file that was brought into a scenario.
func Accounts(s model.Scenario, limits model.Limits) []Account {
	accounts := []Account{}
	for _, kept := range s.Head().Imports {
		lines := append([]string{}, kept.Remarks...)
		for _, skipped := range kept.Skipped {
			lines = append(lines, "Skipped "+skippedInWords(skipped)+".")
		}
		lines = append(lines, derivedInWords(s, kept)...)
		if grid, ok := s.(*jobs.Scenario); ok {
			lines = append(lines, useInWords(grid, Role(kept.Role), limits)...)
		}
		accounts = append(accounts, Account{Role(kept.Role), lines})
	}
	return accounts
}

// Notices returns all that there is to tell of files that have just been brought into a scenario, a line for each.
func Notices(s model.Scenario, outcomes []Outcome, limits model.Limits) (notices []string) {
	accounts := Accounts(s, limits)
	for _, outcome := range outcomes {
		if lines := outcome.Lines(accounts); len(lines) > 0 {
			notices = append(notices, strings.Join(lines, " "))
		}
	}
	return notices
}

// Lines returns the file's own account from among the scenario's, and then its notices.
func (o Outcome) Lines(accounts []Account) []string {
	i := slices.IndexFunc(accounts, func(a Account) bool { return a.Role == o.Role })
	if i < 0 || len(accounts[i].Lines) == 0 {
		return o.Notices
	}
	lines := slices.Concat(accounts[i].Lines, o.Notices)
	lines[0] = "Imported " + string(o.Role) + ": " + lines[0]
	return lines
}

func skippedInWords(s model.Skipped) string {
	const linesShown = 10
	var lines []string
	for _, line := range s.Lines[:min(len(s.Lines), linesShown)] {
		lines = append(lines, strconv.Itoa(line))
	}
	if s.Count > len(lines) {
		lines = append(lines, strconv.Itoa(s.Count-len(lines))+" more")
	}
	if s.Count == 1 {
		return fmt.Sprintf("1 record %s, on line %s", s.Reason, model.Join(lines, "and"))
	}
	return fmt.Sprintf("%d records %s, on lines %s", s.Count, s.Reason, model.Join(lines, "and"))
}

func derivedInWords(s model.Scenario, kept model.Import) []string {
	var settings []string
	for _, derived := range kept.Derived {
		if setting.Unmet(s, derived.Setting) == "" {
			settings = append(settings, derived.Setting+" to "+strconv.FormatFloat(derived.Value, 'f', -1, 64))
		}
	}
	switch {
	case settings == nil:
		return nil
	case Role(kept.Role) == Topology:
		return []string{"For resources and outages that suit its size, with resources that return, the import set " + model.Join(settings, "and") + "."}
	}
	return []string{"For failures that suit the length of its jobs, the import set " + model.Join(settings, "and") + "."}
}
