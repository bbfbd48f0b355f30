package formats

import (
	"regexp"
	"strings"
)

var (
	rulerLine  = regexp.MustCompile(`(?m)^-{2,}( -{2,})+ *$`)
	dashes     = regexp.MustCompile(`-+`)
	quotedText = regexp.MustCompile(`"[^"]*"`)
	// R's write.table numbers the rows in quotes, and gives that column no heading.
	numberedByR = regexp.MustCompile(`\A".*".".*"\s*\n"\d+"`)
)

// newTable finds how a text's rows are split.
func newTable(text string) *table {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	if ruler := rulerLine.FindString(clip(text)); ruler != "" {
		return split(text, '\t', dashes.FindAllStringIndex(ruler, -1))
	}
	t := split(text, findSeparator(text), nil)
	if numberedByR.MatchString(text) && len(t.sample) > 1 && t.sample[1].span == t.sample[0].span+1 {
		return split(`""`+string(t.separator)+text, t.separator, nil)
	}
	if t.separator == ' ' || t.separator == '\t' {
		return t
	}
	// Names such as Lyon,+France may hold the separator. Only the right reading has the same routers at both ends of links.
	spaced := split(text, ' ', nil)
	if sharedNames(spaced.sample, 0, 1) > sharedNames(t.sample, 0, 1) {
		return spaced
	}
	return t
}

// findSeparator returns the separator that splits most of the first lines evenly, or else a space.
func findSeparator(text string) rune {
	var sample []string
	for _, line := range lines(text) {
		if len(sample) == sampleLines {
			break
		}
		if !isComment(line, ';') && !strings.HasPrefix(line, "; ") && strings.Trim(line, ",; \t") != "" {
			sample = append(sample, quotedText.ReplaceAllString(withoutAttributes(clip(line)), ""))
		}
	}
	best, bestScore := ' ', 0
	for _, separator := range "\t;|," {
		if score := evenLines(sample, string(separator)); score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// evenLines counts the most lines that a separator splits alike. It counts none unless
// the separator is in most of the later half, where there are no titles.
func evenLines(sample []string, separator string) (even int) {
	late, withCount := 0, map[int]int{}
	for i, line := range sample {
		first, _, found := strings.Cut(line, separator)
		if !found || (row{cells: strings.Fields(first)}).startsWithNumbers() { // in "1 2 0,5" the comma is a decimal one
			continue
		}
		count := strings.Count(line, separator)
		withCount[count]++
		even = max(even, withCount[count])
		if i >= len(sample)/2 {
			late++
		}
	}
	if 4*late < len(sample) {
		return 0
	}
	return even
}

func (r row) startsWithNumbers() bool { return isNumber(r.cell(0)) && isNumber(r.cell(1)) }
