package setting

import (
	"reflect"
	"slices"
	"strings"
	"unicode"
)

// The limits of a Map.
const (
	maxEntries   = 1000
	maxNameBytes = 100
)

func checkName(name string) error {
	if strings.TrimSpace(name) == "" || len(name) > maxNameBytes || strings.ContainsFunc(name, unicode.IsControl) {
		return Refuse("", "%s cannot be a name: give one line of 1 to %d bytes", Quote(name), maxNameBytes)
	}
	return nil
}

var errTooManyEntries = Refuse("", "has more than the limit of %d names", maxEntries)

func (f *Field) checkMap(value reflect.Value) error {
	if value.Len() > maxEntries {
		return errTooManyEntries
	}
	names := value.MapKeys()
	slices.SortFunc(names, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, name := range names {
		if err := checkName(name.String()); err != nil {
			return err
		}
		if err := f.Item.check(value.MapIndex(name)); err != nil {
			return Within(name.String(), err)
		}
	}
	return nil
}

func (r reader) entries(f *Field, into reflect.Value) error {
	into.Set(reflect.MakeMap(into.Type()))
	for r.PeekKind() == '"' {
		name, _ := r.ReadToken()
		if err := setEntry(into, name.String(), func(item reflect.Value) error { return r.value(f.Item, item) }); err != nil {
			return err
		}
	}
	return r.end()
}

// atEntry is at for a Map, which it copies. The entry need not exist yet.
func (f *Field) atEntry(value reflect.Value, steps []string, change func(*Field, reflect.Value) error) error {
	own := reflect.MakeMap(value.Type())
	for name, item := range value.Seq2() {
		own.SetMapIndex(name, item)
	}
	value.Set(own)
	return setEntry(own, strings.Join(steps, "."), func(item reflect.Value) error { return change(f.Item, item) })
}

func setEntry(into reflect.Value, name string, fill func(item reflect.Value) error) error {
	if err := checkName(name); err != nil {
		return err
	}
	item := reflect.New(into.Type().Elem()).Elem()
	if err := fill(item); err != nil {
		return Within(name, err)
	}
	into.SetMapIndex(reflect.ValueOf(name), item)
	if into.Len() > maxEntries {
		return errTooManyEntries
	}
	return nil
}
