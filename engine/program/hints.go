package program

import (
	"regexp"
	"strings"

	"go.starlark.net/syntax"
)

// hints are for the Python that Starlark lacks. The first whose pattern is on the faulty line is added to the error.
var hints = []struct{ pattern, advice string }{
	{`^\s*(import|from)\b`, "there is no import: math is there already, and chance comes from random(n) of me or grid"},
	{`^\s*(global|nonlocal)\b`, "globals cannot change: keep what changes in the memory of me or grid"},
	{`^\s*class\b`, "there are no classes: use dicts"},
	{`^\s*(try|except|raise|assert)\b`, "there are no exceptions: fail(text) stops the run"},
	{`^\s*del\b`, "there is no del: use pop"},
	{`\bis\b`, "write == or != in place of is"},
	{`\bf["']`, `there are no f-strings: write "%s" % value`},
	{`[\w)\]]\s*\*\*`, "write math.pow(x, y) in place of **"},
	{`\bround\(`, "write math.floor(x + 0.5) in place of round"},
	{`\w\([^[]*\bfor\b`, "put a comprehension in square brackets: min([x for x in xs])"},
	{`\{[^:]+\}`, "write a set as set([1, 2])"},
	{`^\s*(def|if|elif|else|for|while)\b[^:]*$`, "the line needs a colon at its end"},
}

// missingMethods are refused before the run, as no value has them.
var missingMethods = map[string]string{
	"sort":    "write xs = sorted(xs)",
	"reverse": "write xs = reversed(xs)",
	"copy":    "write list(xs) or dict(d)",
}

var comment = regexp.MustCompile(`#.*`)

// withHint adds advice to an error from before the run, if there is any for its line.
func withHint(err error, source string) error {
	if err == nil {
		return nil
	}
	line, cause := lineAndCause(err)
	lines := strings.Split(source, "\n")
	if line < 1 || line > len(lines) {
		return err
	}
	for _, hint := range hints {
		if regexp.MustCompile(hint.pattern).MatchString(comment.ReplaceAllString(lines[line-1], "")) {
			return syntax.Error{Pos: syntax.MakePosition(nil, int32(line), 0), Msg: cause + "; " + hint.advice}
		}
	}
	return err
}
