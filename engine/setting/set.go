package setting

import (
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/goccy/go-json"
)

// Literal turns a value as typed on a command line into JSON. JSON stays as it
// is, a fraction such as 1/3 or .5 becomes its number, and anything else is text.
func Literal(text string) json.RawMessage {
	if CheckSyntax([]byte(text)) == nil {
		return json.RawMessage(text)
	}
	var value any = text
	if top, bottom, divided := strings.Cut(text, "/"); divided || strings.Contains(text, ".") {
		if !divided {
			bottom = "1"
		}
		numerator, topErr := strconv.ParseFloat(top, 64)
		denominator, bottomErr := strconv.ParseFloat(bottom, 64)
		if ratio := numerator / denominator; topErr == nil && bottomErr == nil && math.Abs(ratio) <= math.MaxFloat64 {
			value = ratio
		}
	}
	literal, _ := json.Marshal(value) // text and finite numbers always marshal
	return literal
}

// Steps splits "sites[2].id" into "sites", "2" and "id".
func Steps(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' || r == '[' || r == ']' })
}

// With returns a copy of settings in which the value at path, such as
// "sites[2].availability" or "sites.2.availability", is replaced. The copy shares
// the lists that did not change, so nobody may write to those in place.
func With[T any](settings T, path string, value json.RawMessage, maxItems int) (T, error) {
	if err := CheckSyntax(value); err != nil {
		return settings, &Error{path, err.Error()}
	}
	original := reflect.ValueOf(settings).Elem()
	changed := reflect.New(original.Type())
	changed.Elem().Set(original)
	steps := Steps(path)
	if len(steps) == 0 {
		return settings, Refuse("", "the path of a setting is missing")
	}
	err := Describe(settings).at(changed.Elem(), steps, func(f *Field, target reflect.Value) error {
		return decodeValue(value, f, target, maxItems)
	})
	return changed.Interface().(T), err
}

// at follows steps down from value, copying each list and pointer on the way, and calls change there.
func (f *Field) at(value reflect.Value, steps []string, change func(*Field, reflect.Value) error) error {
	if len(steps) == 0 {
		return change(f, value)
	}
	value = unshare(value)
	switch f.Kind {
	case Either:
		chosen := f.chosen(value)
		return chosen.at(value.FieldByIndex(chosen.index), steps, change)
	case Group:
		i, err := f.find(steps[0])
		if err != nil {
			return err
		}
		return Within(steps[0], f.Fields[i].at(value.FieldByIndex(f.Fields[i].index), steps[1:], change))
	case Map:
		return f.atEntry(value, steps, change)
	case List, Pair, Tuple:
		i, err := strconv.Atoi(steps[0])
		if err != nil || i < 0 || i >= f.length(value) {
			return Refuse("", "has no item %s; it has %d, counted from 0", Quote(steps[0]), f.length(value))
		}
		item, place := f.item(value, i)
		return Within(Index("", i), item.at(place, steps[1:], change))
	}
	return Refuse("", "has no part %s; it is %s", Quote(steps[0]), f.Allowed())
}

// length counts the items of a List, Pair or Tuple.
func (f *Field) length(value reflect.Value) int {
	if f.Kind == Tuple {
		return len(f.Fields)
	}
	return value.Len()
}

func (f *Field) item(value reflect.Value, i int) (*Field, reflect.Value) {
	if f.Kind == Tuple {
		return f.Fields[i], value.FieldByIndex(f.Fields[i].index)
	}
	return f.Item, value.Index(i)
}

func unshare(value reflect.Value) reflect.Value {
	if value.Kind() == reflect.Pointer {
		own := reflect.New(value.Type().Elem())
		if !value.IsNil() {
			own.Elem().Set(value.Elem())
		}
		value.Set(own)
		value = own.Elem()
	}
	if value.Kind() == reflect.Slice {
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
	}
	return value
}
