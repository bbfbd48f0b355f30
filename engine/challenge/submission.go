package challenge

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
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

// ParseRoster reads a table with the columns name and link, among any others. Without a header they are
// the first two. It tells whether the text is one. No row is refused: a bad one has a bad link.
func ParseRoster(text string) (roster []Handed, isRoster bool) {
	const mostTitleRows = 10
	for _, separator := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
		rows, _ := reader.ReadAll() // with those options it has nothing to refuse
		for i, row := range rows[:min(len(rows), mostTitleRows)] {
			name, link := column(row, "name"), column(row, "link")
			switch {
			case name >= 0 && link >= 0:
				return handed(rows[i+1:], name, link), true
			case len(row) == 2 && !strings.ContainsAny(row[0], ",;\t") && scenario.LinkFields(row[1]).Has("s") && strings.Contains(row[1], "#"):
				return handed(rows, 0, 1), true
			}
		}
	}
	return nil, false
}

func column(row []string, heading string) int {
	return slices.IndexFunc(row, func(cell string) bool { return strings.EqualFold(strings.TrimSpace(cell), heading) })
}

func handed(rows [][]string, name, link int) (roster []Handed) {
	for _, row := range rows {
		row = append(row, make([]string, max(name, link)+1)...)
		if one := (Handed{strings.TrimSpace(row[name]), strings.TrimSpace(row[link])}); one != (Handed{}) {
			roster = append(roster, one)
		}
	}
	return roster
}
