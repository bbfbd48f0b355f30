package setting

import (
	"math"
	"reflect"
	"slices"

	"gridhop/engine/sim"
)

// MaxText bounds any one text, in bytes.
const MaxText = 1000

// Check refuses the first value of settings that its tags do not allow.
// Decode checks as it reads; this is for settings made in Go.
func Check(settings any) error { return Describe(settings).check(reflect.ValueOf(settings)) }

func (f *Field) check(value reflect.Value) error {
	if f.Optional && value.IsZero() {
		return nil
	}
	value = reflect.Indirect(value)
	switch f.Kind {
	case Integer, Number:
		if number := f.number(value); !f.allowsNumber(number) {
			return f.mustBe(number)
		}
	case Text:
		return f.checkText(value.String())
	case Pair, List:
		for i := range value.Len() {
			if err := f.Item.check(value.Index(i)); err != nil {
				return Within(Index("", i), err)
			}
		}
	case Map:
		return f.checkMap(value)
	case Group, Tuple:
		for _, child := range f.Fields {
			if err := child.check(value.FieldByIndex(child.index)); err != nil {
				return Within(child.Name, err)
			}
		}
	case Either:
		chosen := f.chosen(value)
		return chosen.check(value.FieldByIndex(chosen.index))
	}
	return nil
}

// chosen returns the alternative that is set: the second if it is not zero, else the first.
func (f *Field) chosen(value reflect.Value) *Field {
	if value.FieldByIndex(f.Fields[1].index).IsZero() {
		return f.Fields[0]
	}
	return f.Fields[1]
}

func (f *Field) number(value reflect.Value) float64 {
	switch {
	case f.isTime:
		return sim.Time(value.Int()).Units()
	case f.Kind == Integer:
		return float64(value.Int())
	}
	return value.Float()
}

func (f *Field) allowsNumber(number float64) bool {
	if f.Kind == Integer && number != math.Trunc(number) {
		return false
	}
	return f.Min == nil || *f.Min <= number && number <= *f.Max
}

func (f *Field) checkText(text string) error {
	if len(text) > f.longest {
		return Refuse("", "is longer than the limit of %d bytes", f.longest)
	}
	if f.Choices != nil && !f.isOpen && !slices.ContainsFunc(f.Choices, func(c Choice) bool { return c.Name == text }) {
		return &Error{Reason: Unknown("value", text, f.choiceNames())}
	}
	return nil
}
