package model

import "fmt"

// BuildName names a build for people, given its commit, or "" if that is unknown, and whether the tree had changes.
func BuildName(commit string, modified bool) string {
	name := "of an unknown commit"
	if commit != "" {
		name = fmt.Sprintf("%.12s", commit)
	}
	if modified {
		name += " with changes"
	}
	return fmt.Sprintf("%s (format %d, models of revision %d)", name, Version, Revision)
}
