package program

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// conversion matches a key, flags with a width, a precision and a letter. Anything else after % is refused by its letter.
var conversion = regexp.MustCompile(`(?s)%(\([^)]*\))?([-+ #0]*\d{0,3})(\.\d{0,3})?(.?)`)

// interpolate is Python's % on text. Starlark's own lacks flags, widths and precisions.
func interpolate(format string, given starlark.Value) (_ starlark.Value, err error) {
	values, isTuple := given.(starlark.Tuple)
	if !isTuple {
		values = starlark.Tuple{given}
	}
	text := conversion.ReplaceAllStringFunc(format, func(match string) (text string) {
		part, value := conversion.FindStringSubmatch(match), given
		switch key := strings.Trim(part[1], "()"); {
		case err != nil || match == "%%":
			return "%"
		case key != "":
			found := false
			if dict, isDict := given.(*starlark.Dict); isDict {
				value, found, _ = dict.Get(starlark.String(key))
			}
			if !found {
				err = fmt.Errorf("the format needs a dict with the key %q", key)
				return ""
			}
		case len(values) == 0:
			err = errors.New("not enough arguments for format string")
			return ""
		default:
			value, values = values[0], values[1:]
		}
		text, err = convert(value, part[2], part[3], part[4])
		return text
	})
	if err == nil && len(values) > 0 && given.Type() != "dict" {
		err = errors.New("too many arguments for format string")
	}
	return starlark.String(text), err
}

// convert leaves the refusals to Starlark, and the layout to Go, whose flags are Python's.
func convert(v starlark.Value, width, precision, letter string) (string, error) {
	if letter != "s" && letter != "r" {
		v = asNumber(v)
	}
	plain, err := starlark.Binary(syntax.PERCENT, starlark.String("%"+letter), starlark.Tuple{v})
	if err != nil {
		return "", err
	}
	switch x, _ := starlark.AsFloat(v); {
	case strings.ContainsAny(letter, "dioxX"):
		whole, _ := starlark.NumberToInt(v)
		return fmt.Sprintf("%"+width+precision+strings.Replace(letter, "i", "d", 1), whole.BigInt()), nil
	case !strings.ContainsAny(letter, "eEfFgG"):
	case math.IsInf(x, 0) || math.IsNaN(x):
		plain, precision = starlark.String(strings.TrimPrefix(starlark.Float(x).String(), "+")), ""
	default:
		return fmt.Sprintf("%"+width+cmp.Or(precision, ".6")+letter, x), nil
	}
	return fmt.Sprintf("%"+strings.TrimLeft(width, "0")+precision+"s", string(plain.(starlark.String))), nil
}
