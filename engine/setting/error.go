package setting

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Error is a refusal of one setting.
type Error struct {
	Path   string // such as "script[2].router"
	Reason string
}

func (e *Error) Error() string {
	if e.Path == "" {
		return e.Reason
	}
	return e.Path + ": " + e.Reason
}

// Refuse returns an Error for the setting at path.
func Refuse(path, format string, args ...any) error {
	return &Error{path, fmt.Sprintf(format, args...)}
}

// Within puts a field's name, or "[3]", before the path of a refusal from below it.
func Within(parent string, err error) error {
	refusal, ok := errors.AsType[*Error](err)
	switch {
	case !ok:
		return err
	case refusal.Path != "" && refusal.Path[0] != '[':
		parent += "."
	}
	return &Error{parent + refusal.Path, refusal.Reason}
}

// Index returns the path of a list's item.
func Index(list string, i int) string { return list + "[" + strconv.Itoa(i) + "]" }

// Quote makes a user's text safe and short enough for a one-line message.
func Quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

// Unknown says that name is not a known one of what, and gives the nearest and all that are.
func Unknown(what, name string, known []string) string {
	typed := strings.ToLower(name[:min(len(name), 100)])
	nearest, least := "", 0
	for i, candidate := range known {
		if distance := levenshtein.ComputeDistance(typed, strings.ToLower(candidate)); i == 0 || distance < least {
			nearest, least = candidate, distance
		}
	}
	return fmt.Sprintf("unknown %s %s; did you mean %q? Allowed: %s", what, Quote(name), nearest, strings.Join(known, ", "))
}

// Allowed says in words what values the field takes.
func (f *Field) Allowed() string {
	switch f.Kind {
	case Integer:
		return "a whole number" + f.rangeInWords()
	case Number:
		return "a number" + f.rangeInWords()
	case Boolean:
		return "true or false"
	case Pair:
		return "a list of two, each " + f.Item.Allowed()
	case Tuple:
		var parts []string
		for _, part := range f.Fields {
			if part.Optional {
				parts = append(parts, "perhaps "+part.Allowed())
			} else {
				parts = append(parts, part.Allowed())
			}
		}
		return "a list of " + strings.Join(parts, ", then ")
	case List:
		return "a list"
	case Map:
		return "an object of names, each with " + f.Item.Allowed()
	case Group:
		return "an object"
	case Either:
		return f.Fields[0].Allowed() + ", or " + f.Fields[1].Allowed()
	}
	switch len(f.Choices) {
	case 0:
		return "text in quotes"
	case 1:
		return strconv.Quote(f.Choices[0].Name)
	}
	return "one of " + strings.Join(f.choiceNames(), ", ")
}

func (f *Field) rangeInWords() string {
	if f.Min == nil {
		return ""
	}
	return " from " + strconv.FormatFloat(*f.Min, 'f', -1, 64) + " to " + strconv.FormatFloat(*f.Max, 'f', -1, 64)
}

func (f *Field) choiceNames() []string {
	names := make([]string, len(f.Choices))
	for i, choice := range f.Choices {
		names[i] = choice.Name
	}
	return names
}

func (f *Field) mustBe(got any) error { return Refuse("", "must be %s, not %v", f.Allowed(), got) }

// Needed refuses a field of a script step that is missing though the action needs it, or given though it does not.
func Needed(name string, given, needed bool, action string) error {
	switch {
	case needed && !given:
		return Refuse(name, "is missing; %q needs it", action)
	case given && !needed:
		return Refuse(name, "does not go with %q", action)
	}
	return nil
}
