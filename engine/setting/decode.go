package setting

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/goccy/go-json"
	"github.com/goccy/go-json/jsontext"

	"gridhop/engine/sim"
)

// Decode fills the struct that settings points to from JSON that has passed CheckSyntax,
// with defaults for what is left out. No list may be longer than maxItems.
func Decode(data []byte, settings any, maxItems int) error {
	return decodeValue(data, Describe(settings), reflect.ValueOf(settings).Elem(), maxItems)
}

// DecodeExactly is Decode for a document such as a lesson, whose reader checks what it
// needs. Any field may be left out or null, and a text may be of any length.
func DecodeExactly(data []byte, document any) error {
	const maxItems = 10_000
	return reader{jsontext.NewDecoder(bytes.NewBuffer(data)), maxItems, true}.value(Describe(document), reflect.ValueOf(document).Elem())
}

func decodeValue(data []byte, f *Field, into reflect.Value, maxItems int) error {
	return reader{jsontext.NewDecoder(bytes.NewBuffer(data)), maxItems, false}.value(f, into)
}

// reader walks tokens beside the description, so a refusal knows its path and a
// large list is never held twice.
type reader struct {
	*jsontext.Decoder
	maxItems   int
	isDocument bool
}

func (r reader) value(f *Field, into reflect.Value) error {
	if f.Kind == Free {
		value, _ := r.ReadValue() // the syntax has been checked
		return json.Unmarshal(value, into.Addr().Interface())
	}
	token, err := r.ReadToken()
	if err != nil || token.Kind() == 'n' && r.isDocument {
		return err
	}
	into.SetZero()
	if token.Kind() == 'n' && f.Optional {
		return nil
	}
	if token.Kind() == 'n' && f.Kind == List && !f.Required() { // as Go writes an empty list
		into.Set(reflect.MakeSlice(into.Type(), 0, 0))
		return nil
	}
	if into.Kind() == reflect.Pointer {
		into.Set(reflect.New(into.Type().Elem()))
		into = into.Elem()
	}
	for _, alternative := range f.Fields {
		if f.Kind == Either && alternative.startsWith(token.Kind()) {
			f, into = alternative, into.FieldByIndex(alternative.index)
		}
	}
	if !f.startsWith(token.Kind()) {
		return f.mustBe(tokenInWords(token))
	}
	switch f.Kind {
	case Group:
		return r.group(f, into)
	case Map:
		return r.entries(f, into)
	case List:
		return r.list(f, into)
	case Pair, Tuple:
		return r.fixedList(f, into)
	case Boolean:
		into.SetBool(token.Bool())
	case Text:
		into.SetString(token.String())
		if !r.isDocument {
			return f.checkText(into.String())
		}
	default:
		return f.setNumber(token, into)
	}
	return nil
}

func (f *Field) startsWith(token jsontext.Kind) bool {
	switch f.Kind {
	case Integer, Number:
		return token == '0'
	case Boolean:
		return token == 't' || token == 'f'
	case Text:
		return token == '"'
	case Pair, Tuple, List:
		return token == '['
	}
	return (f.Kind == Group || f.Kind == Map) && token == '{'
}

func tokenInWords(token jsontext.Token) string {
	switch token.Kind() {
	case '{':
		return "an object"
	case '[':
		return "a list"
	case '"':
		return "the text " + Quote(token.String())
	}
	text := token.String()
	return text[:min(len(text), 40)]
}

func (f *Field) setNumber(token jsontext.Token, into reflect.Value) error {
	number, err := token.Float()
	if err != nil || !f.allowsNumber(number) {
		return f.mustBe(tokenInWords(token))
	}
	switch {
	case f.isTime:
		into.SetInt(int64(sim.FromUnits(number)))
	case f.Kind == Integer:
		into.SetInt(int64(number))
	default:
		into.SetFloat(number + 0) // turns -0 into 0
	}
	return nil
}

func (r reader) group(f *Field, into reflect.Value) error {
	into.Set(f.zero)
	var given uint64
	for r.PeekKind() == '"' {
		name, _ := r.ReadToken()
		i, err := f.find(name.String())
		if err != nil {
			return err
		}
		child := f.Fields[i]
		if err := r.value(child, into.FieldByIndex(child.index)); err != nil {
			return Within(child.Name, err)
		}
		given |= 1 << i
	}
	for i, child := range f.Fields {
		if given&(1<<i) == 0 && child.Required() && !r.isDocument {
			return Refuse(child.Name, "is missing; give %s", child.Allowed())
		}
	}
	return r.end()
}

func (f *Field) find(name string) (int, error) {
	hasName := func(child *Field) bool { return child.Name == name }
	if i := slices.IndexFunc(f.Fields, hasName); i >= 0 {
		return i, nil
	}
	names := make([]string, len(f.Fields))
	for i, child := range f.Fields {
		names[i] = child.Name
	}
	quoted, reason := Quote(name), Unknown("field", name, names)
	for _, child := range f.Fields {
		if child.Kind == Group && slices.ContainsFunc(child.Fields, hasName) {
			reason = fmt.Sprintf("unknown field %s; did you mean %q?", quoted, child.Name+"."+name)
			break
		}
	}
	return 0, &Error{quoted[1 : len(quoted)-1], reason}
}

func (r reader) list(f *Field, into reflect.Value) error {
	into.Set(reflect.MakeSlice(into.Type(), 0, 0))
	for i := 0; r.PeekKind() != ']'; i++ {
		if i == r.maxItems {
			return Refuse("", "has more than the limit of %d items", r.maxItems)
		}
		into.Grow(1)
		into.SetLen(i + 1)
		if err := r.value(f.Item, into.Index(i)); err != nil {
			return Within(Index("", i), err)
		}
	}
	return r.end()
}

func (r reader) fixedList(f *Field, into reflect.Value) error {
	for i := range f.length(into) {
		item, place := f.item(into, i)
		if r.PeekKind() == ']' && item.Optional {
			break
		}
		if r.PeekKind() == ']' {
			return f.mustBe("a shorter list")
		}
		if err := r.value(item, place); err != nil {
			return Within(Index("", i), err)
		}
	}
	if r.PeekKind() != ']' {
		return f.mustBe("a longer list")
	}
	return r.end()
}

func (r reader) end() error {
	_, err := r.ReadToken()
	return err
}
