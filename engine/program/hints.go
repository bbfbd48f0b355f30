package program

import (
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"go.starlark.net/syntax"
)

// hints are for the Python that Starlark lacks. The first whose pattern fits is added to the error. A pattern is tried on
// Starlark's message, as its errors have no kinds. For a fault of syntax, a second line has the statement's tokens, with a
// space after each and "" for any text. The last of them is the one at fault.
var hints = []struct{ pattern, advice string }{
	{`\b(import|from) $|^undefined: (heapq|collections|itertools|time)\b`, "there is no import: math is there already, and chance comes from random(n) of me or grid"},
	{`\n(global|nonlocal) $|^cannot reassign global|^(\w+: )?cannot [\w ]+ frozen`, "globals cannot change, nor can me.routers: keep what changes in the memory of me or grid"},
	{`^local variable \w+ referenced`, "a name that a function assigns to is its own, even if there is one outside: keep what lasts in the memory of me or grid"},
	{`\nclass $`, "there are no classes: use dicts"},
	{`\b(try|except|raise|assert \S+) $`, "there are no exceptions: fail(text) stops the run"},
	{`\bdel $`, "there is no del: use pop"},
	{`\byield $`, "there are no generators: return a list"},
	{` is $`, "write == or != in place of is"},
	{`\nelse if $`, "write elif in place of else if"},
	{`\nelse $`, "else must line up with its if; a loop cannot have one"},
	{`\bf "" $`, `there are no f-strings: write "%s" % value`},
	{` "" "" $`, "join texts with +"},
	{`[\w)\]] \*\* $`, "write math.pow(x, y) in place of **"},
	{`\ndef [^:]*(\( [^)]*:|\) ->) $|\n[\w .]+ : $`, "there are no type hints: leave them out"},
	{`\{ [^:]*(,|}|for) $`, "write a set as set([1, 2]), or set([x for x in xs])"},
	{`^got for\b.*\n.*\( .*for $`, "put a comprehension in square brackets: min([x for x in xs])"},
	{`^\S+ does not associate`, "write a < b and b < c in place of a < b < c"},
	{`\n(if|elif|while) .*[^:] = $`, "write == to compare"},
	{`\n.* = .* = $|:= $`, "make one assignment in each statement"},
	{`[\n,[(] ?\* $`, "a star unpacks only the arguments of a call: use + or slices, such as xs[1:]"},
	{`(& &|\| \||!) $`, "write and, or and not in words"},
	{`^got newline, want ':'`, "the line needs a colon at its end"},
	{`\{ (.* )?\*\* $`, "write a | b to join dicts"},
	{`(\+ \+|- -) ⏎ $`, "write x += 1 or x -= 1"},

	{`^undefined: (random|randint|choice|shuffle)\b`, "chance comes from random(n) of me or grid: write xs[me.random(len(xs))] for a choice"},
	{`^undefined: (true|false|null|none)\b`, "write True, False and None"},
	{`^undefined: round\b`, `write math.floor(x + 0.5) in place of round, or "%.2f" % x to print`},
	{`^undefined: (pow|sqrt|exp|log|floor|ceil|inf)\b`, "write math. before it"},
	{`^undefined: isinstance\b`, "write type(x) == list in place of isinstance"},
	{`^undefined: (map|filter|next|iter)\b`, "use a comprehension: [f(x) for x in xs if x]"},
	{`^undefined: (deque|defaultdict|Counter|frozenset)\b`, "there are only lists, tuples, dicts and sets: use xs.pop(0), d.get(key, 0) or d.setdefault(key, [])"},
	{`^(\w+: )?cannot [\w ]+ during iteration`, "loop over a copy: for key in list(d)"},
	{`^(\w+: )?string value is not iterable|^\w+: for parameter \S+ got string, want iterable`, "write text.elems() for its letters"},
	{`^invalid call of non-function`, "leave out the brackets, or rename a variable that hides a function, such as type"},
	{`^unknown binary op: (bool \S+ (int|float|bool)|(int|float) \S+ bool)`, "write int(b) to count True as 1"},
	{`^unknown binary op: (list [-&|^] \w+|set \S+ list)`, "only sets can do that: write set(xs)"},
	{`^list has no \.count\b`, "write len([x for x in xs if x == value])"},
	{`^enumerate: unexpected keyword`, "write enumerate(xs, 1)"},
	{`^math has no "log|called as math\.log`, "write math.log(x) / math.log(base)"},
	{`^can't assign to slice`, "make a new list: xs = xs[:i] + ys"},
	{`^set has no \.(\w+_update|isdisjoint)`, "use an operator, such as a -= b or a & b"},
	{`^format spec features`, `write "%.2f" % value`},
}

// missingMethods are refused before the run, as no value has them.
var missingMethods = map[string]string{
	"sort":    "write xs = sorted(xs)",
	"reverse": "write xs = reversed(xs)",
	"copy":    "write list(xs), dict(d) or set(s)",
}

// withHint adds advice to an error, if there is any. It is given the source if the error is the parser's.
func withHint(err error, source string) error {
	if err == nil {
		return nil
	}
	line, cause := lineAndCause(err)
	if strings.HasPrefix(cause, "fail: ") { // the words are the program's own
		return err
	}
	subject := shorten(cause, longestCause)
	if fault, isSyntax := errors.AsType[syntax.Error](err); isSyntax && source != "" {
		subject += "\n" + statementUpTo(fault, source)
	}
	for _, hint := range hints {
		if regexp.MustCompile(hint.pattern).MatchString(subject) {
			return syntax.Error{Pos: syntax.MakePosition(nil, int32(line), 0), Msg: cause + "; " + hint.advice}
		}
	}
	return err
}

func statementUpTo(fault syntax.Error, source string) string {
	// The parser gives the start of a token that cannot begin an expression, and the end of any other.
	if strings.HasSuffix(fault.Msg, "want primary expression") || strings.HasPrefix(fault.Msg, "unexpected input") {
		fault.Pos.Col++
	}
	var words []string
	for _, t := range tokens(source) {
		if t.line > fault.Pos.Line || t.line == fault.Pos.Line && t.column >= fault.Pos.Col {
			break
		}
		if len(words) > 0 && words[len(words)-1] == "⏎" {
			words = words[:0]
		}
		words = append(words, t.word)
	}
	return strings.Join(words, " ") + " "
}

type token struct {
	word         string
	line, column int32
	depth        int // of brackets
}

var tokenPattern = regexp.MustCompile(`(?s)"""(\\.|.)*?"""|'''(\\.|.)*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'|#[^\n]*|\\\r?\n|[ \t\r]+|[\pL\w]+|\*\*|->|[-+*/%<>=!:]=|.`)

// tokens returns all but spaces and comments. Starlark's own scanner is not to be had without its parser.
func tokens(source string) (all []token) {
	next := token{line: 1, column: 1}
	for _, text := range tokenPattern.FindAllString(source+"\n", -1) {
		t := next
		next.column += int32(utf8.RuneCountInString(text))
		if i := strings.LastIndexByte(text, '\n'); i >= 0 {
			next.line, next.column = t.line+int32(strings.Count(text, "\n")), int32(utf8.RuneCountInString(text[i:]))
		}
		switch t.word = text; text[0] {
		case '(', '[', '{':
			next.depth++
		case ')', ']', '}':
			next.depth--
		case '"', '\'':
			t.word = `""`
		case '\n':
			t.word = "⏎"
		}
		if !strings.ContainsAny(text[:1], " \t\r#\\") && (text != "\n" || t.depth == 0) {
			all = append(all, t)
		}
	}
	return all
}
