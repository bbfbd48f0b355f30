package formats

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridhop/engine/setting"
)

const (
	// firstUnixTime is in 1973. A trace whose times start later than this is taken to be in Unix time.
	firstUnixTime = 1e8
	// longestTrace, in seconds, is half of what a scenario allows, which leaves room to align two traces.
	longestTrace = 2e9
	tooLate      = "more than 63 years into the trace"
)

// originOf returns the Unix time at which a trace starts, given its earliest time, or 0 if it is not dated.
func originOf(first float64) float64 {
	if first < firstUnixTime {
		return 0
	}
	return math.Floor(first)
}

// timesSeen sums up a table's instants, since only together do they show their unit.
type timesSeen struct {
	first, last float64
	dates       bool
	uneven      bool    // some number is no multiple of 10
	undated     bool    // some number could not be a date such as 20240131
	longest     float64 // of the durations in numbers
	dayFraction string  // one of those with more decimals than a clock gives
}

// instant reads seconds, or an ISO date as Unix time.
func (c *cells) instant(meaning string) float64 {
	const year5000 = 1e11 // so a later time must be in milliseconds
	text := c.get(meaning)
	if len(text) > 1 && strings.ContainsAny(text[1:], "-/:") && isWord(text) && !isMissing(text) {
		return c.date(meaning)
	}
	seconds := c.number(meaning, text)
	if seconds >= year5000 {
		c.refuse(meaning, "in seconds")
	}
	if seconds >= 0 {
		c.times.first, c.times.last = min(c.times.first, seconds), max(c.times.last, seconds)
		c.times.uneven = c.times.uneven || seconds != 10*math.Floor(seconds/10)
		c.times.undated = c.times.undated || !compactDate.MatchString(text)
	}
	return seconds
}

var compactDate = regexp.MustCompile(`^(19[7-9]|20\d)\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$`)

var dateLayouts = func() (layouts []string) {
	for _, clock := range []string{"15:04:05", "15:04", "3:04:05PM"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", "UTC"} {
			layouts = append(layouts, "2006-01-02T"+clock+zone)
		}
	}
	return slices.Insert(layouts, 1, time.DateOnly)
}()

func (c *cells) date(meaning string) float64 {
	text := strings.Replace(strings.ReplaceAll(strings.ToUpper(c.get(meaning)), "/", "-"), " ", "T", 1)
	text = strings.ReplaceAll(text, " ", "")
	for _, layout := range dateLayouts {
		date, err := time.Parse(layout, text)
		if err == nil && date.Unix() >= firstUnixTime && date.Year() < 5000 {
			c.times.dates = true
			return float64(date.UnixMicro()) / 1e6
		}
	}
	c.refuse(meaning, "seconds, or a date such as 2024-01-31 09:30:00")
	return unknown
}

// clockFace matches 2:00:00, Slurm's 1-02:00:00 and Python's "1 day, 2:00:00".
var clockFace = regexp.MustCompile(`^(?:(\d+)(?:-| days?,? ))?(\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$`)

// duration reads seconds, or days, hours, minutes and seconds.
func (c *cells) duration(meaning string) (seconds float64) {
	text := c.get(meaning)
	if !strings.Contains(text, ":") {
		seconds = c.number(meaning, text)
		c.times.longest = max(c.times.longest, seconds)
		if decimals(text) > 6 {
			c.times.dayFraction = text
		}
		return seconds
	}
	parts := clockFace.FindStringSubmatch(text)
	if parts == nil {
		c.refuse(meaning, "seconds, or hours, minutes and seconds such as 0:01:40 or 1-02:00:00 (a spreadsheet's [HH]:MM:SS)")
		return unknown
	}
	for i, unit := range [...]float64{86400, 3600, 60, 1} {
		count, _ := strconv.ParseFloat(parts[i+1], 64) // only the days can be missing, and are then 0
		seconds += float64(count * unit)
	}
	return seconds
}

// checkTimes refuses times that are not all seconds on one clock.
func (c *cells) checkTimes() error {
	const ifSeconds = `or, if they are seconds, put "(s)" after a column's name`
	statesSeconds := false
	for _, meaning := range [...]string{"submit", "runtime", "deadline", "start", "end", "duration"} {
		heading := c.under(meaning, c.header)
		unit := unitOf(heading)
		if unit == "" {
			continue
		}
		if !slices.Contains([]string{"s", "sec", "secs", "seconds", "utc", "hhmmss", "hmmss"}, columnName(unit)) {
			return atLine(c.header.line, fmt.Errorf("times must be in seconds, and this column is %s", setting.Quote(heading)))
		}
		statesSeconds = true
	}
	// A spreadsheet numbers the days of 1982 to 2064 like this. Seconds seldom all fall within an hour there.
	seen := c.times
	likeDays := seen.first >= 30_000 && seen.last <= 60_000 && seen.last-seen.first <= 3660 && seen.uneven
	switch {
	case seen.dates && seen.first < firstUnixTime:
		return errors.New("some times are dates and others are seconds; write them all one way")
	case seen.dates && seen.dayFraction != "" && seen.longest < 60 && !statesSeconds:
		return fmt.Errorf(`lengths such as %s look like a spreadsheet's fractions of a day; format them as [HH]:MM:SS, %s`, setting.Quote(seen.dayFraction), ifSeconds)
	case seen.last > 0 && !seen.undated && !statesSeconds && c.header.cells != nil:
		return fmt.Errorf(`times such as %.0f look like dates without dashes; write them as 2024-01-31, %s`, seen.first, ifSeconds)
	case likeDays && !statesSeconds && c.header.cells != nil:
		return fmt.Errorf(`times such as %v look like a spreadsheet's day numbers; format them as dates such as 2024-01-31 09:30:00, %s`, seen.first, ifSeconds)
	}
	return nil
}
