package challenge

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

// ProgramOf returns the program that a scenario or link hands in: its strategy, or else its only program.
func ProgramOf(opened scenario.Opened, err error) (string, error) {
	if err != nil {
		return "", err
	}
	programs := opened.Scenario.Head().Programs
	if source, chosen := programs[opened.Scenario.StrategyName()]; chosen {
		return source, nil
	}
	if len(programs) > 1 {
		return "", errors.New("it holds several programs, and none is its strategy")
	}
	for _, only := range programs {
		return only, nil
	}
	return "", errors.New("it holds no program; run the program, and then copy the link")
}

// Handed is one row of a roster.
type Handed struct{ Name, Link string }

// Program unpacks the row's link.
func (h Handed) Program(limits model.Limits) (string, error) {
	if h.Link == "" {
		return "", errors.New("no link was handed in")
	}
	return ProgramOf(scenario.ParseLink(h.Link, limits))
}

// ErrNoRoster is ParseRoster's answer to a text that is something else.
var ErrNoRoster = errors.New("a list of submissions needs a header with the columns name and link")

// ParseRoster reads a table with the columns name and link, among any others. Without those
// headings it must have just the two. No row is refused: a bad one has a bad link.
func ParseRoster(text string) ([]Handed, error) {
	const mostTitleRows = 10
	for _, separator := range ",;\t" {
		rows := splitRows(text, separator)
		for i, row := range rows[:min(len(rows), mostTitleRows)] {
			names, links := columns(row, "name"), columns(row, "link")
			switch {
			case len(names) == 1 && len(links) == 1:
				return handed(rows[i+1:], names[0], links[0])
			case len(names) > 0 && len(links) > 0:
				return nil, errors.New("more than one column is headed name, or link; rename those that are not meant")
			case len(row) == 2 && !strings.ContainsAny(row[0], ",;\t") && scenario.LinkFields(row[1]).Has("s") && strings.Contains(row[1], "#"):
				return handed(slices.Concat(slices.DeleteFunc(rows[:i:i], isHeading), rows[i:]), 0, 1)
			}
		}
	}
	return nil, ErrNoRoster
}

// splitRows reads CSV. A line with a stray quote is split as it stands, so that it cannot swallow those after it.
func splitRows(text string, separator rune) (rows [][]string) {
	for text != "" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
		if row, err := reader.Read(); err == nil {
			rows, text = append(rows, row), text[reader.InputOffset():]
			continue
		}
		line, rest, _ := strings.Cut(text, "\n")
		rows, text = append(rows, strings.Split(strings.ReplaceAll(line, `"`, ""), string(separator))), rest
	}
	return rows
}

// isHeading tells a title, or a header in other words, from a student whose link is missing or damaged.
func isHeading(row []string) bool {
	return len(row) < 2 || row[1] != "" && !strings.ContainsAny(row[1], "#/")
}

func columns(row []string, heading string) (found []int) {
	for i, cell := range row {
		if strings.EqualFold(strings.TrimSpace(cell), heading) {
			found = append(found, i)
		}
	}
	return found
}

func handed(rows [][]string, name, link int) (roster []Handed, err error) {
	for _, row := range rows {
		row = append(row, make([]string, max(name, link)+1)...)
		if !utf8.ValidString(row[name]) {
			return nil, fmt.Errorf("the name %s is not in UTF-8; save the file as CSV UTF-8", setting.Quote(row[name]))
		}
		if one := (Handed{strings.TrimSpace(row[name]), strings.TrimSpace(row[link])}); one != (Handed{}) {
			roster = append(roster, one)
		}
	}
	return roster, nil
}
