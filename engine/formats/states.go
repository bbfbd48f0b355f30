package formats

import (
	"slices"
	"strings"

	"gridhop/engine/setting"
)

// state is what a record of outages says of its node.
type state int

const (
	down state = iota
	up
	neither
)

// After the plain words come Slurm's. A node that it powers down to save energy still takes jobs.
var (
	upWords = strings.Fields("up available online running ok healthy operational alive active working " +
		"idle allocated alloc mixed mix completing comp reserved resv planned plnd cloud powered_down powering_down powering_up")
	downWords = strings.Fields("down unavailable offline failed failure fault outage dead maintenance " +
		"maint drain drained draining drng fail failing failg not_responding inval invalid_reg reboot reboot_issued")
)

// stateOf reads a cell under a heading. Numbers are the Failure Trace Archive's.
// Under a heading such as "type", any other word is the kind of an outage.
func (f *file) stateOf(text, heading string) (state, error) {
	number, isNumeric := finite(text)
	if isNumeric && (f.table.header.cells == nil || heading == "eventtype") {
		if number != 0 && number != 1 {
			return neither, nil
		}
		return state(number), nil
	}
	// Slurm joins states with +, and adds signs, of which * means not responding and $ maintenance.
	plain := strings.TrimRight(text, "*~#!%$@^-")
	words := strings.Split(strings.ToLower(plain), "+")
	switch {
	case text == "" || strings.ContainsAny(text[len(plain):], "*$") || slices.ContainsFunc(words, func(word string) bool { return slices.Contains(downWords, word) }):
		return down, nil
	case !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(upWords, word) }):
		return up, nil
	case !isNumeric && slices.Contains(kindHeadings, heading):
		return down, nil
	}
	return neither, f.ask("the state must be down or up, not "+setting.Quote(text)+". If every row is an outage, leave that column unread", "state=")
}
