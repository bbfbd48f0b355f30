// Package setting reads, checks and describes settings from the tags on their
// structs, so that a default, limit, unit or help text is written once.
//
//	json     the name, or "-" for no setting; with omitempty or omitzero, the zero value means "left out"
//	default  a JSON value, or bare text; a field with neither this nor omit... is required
//	min max  the range of a number, or of each number in a pair or list
//	label    what the page calls it; unit and help go with it
//	quantity what figures call its number, if the label speaks of its levels
//	usual    the range of its slider, "low,high"
//	levels   named values, "light=100,heavy=500"
//	when     the values of a sibling, or of its group's sibling, under which it applies, "kind=grid,torus"
//	open     "true" if the choices of a text are only the built-in ones, so that whoever uses it must check it
//	longest  the most bytes of a text, or of each text in a map, if that is not MaxText
//	clears   a sibling that the page leaves out again when this one changes
package setting

import (
	"reflect"
	"strconv"
	"strings"
	"sync"

	"github.com/goccy/go-json"

	"gridhop/engine/sim"
)

// Kind is the shape of a setting's value.
type Kind string

// The kinds. A Pair is a list of exactly two, and a Tuple a list of its Fields in order.
// Either is one of its Fields, told apart by JSON type. A Map has Items under names of the user's own.
// Free is any value, or one that its type reads for itself.
const (
	Integer Kind = "integer"
	Number  Kind = "number"
	Boolean Kind = "boolean"
	Text    Kind = "text"
	Pair    Kind = "pair"
	Tuple   Kind = "tuple"
	List    Kind = "list"
	Map     Kind = "map"
	Group   Kind = "group"
	Either  Kind = "either"
	Free    Kind = "free"
)

// Alternatives marks a struct of which one field is set, and the others are zero.
// Its MarshalJSON writes that field alone.
type Alternatives interface {
	json.Marshaler
	Alternatives()
}

// Positional marks a struct that is written as a list of its fields, without the optional
// ones at its end that are not set. Its MarshalJSON writes that list.
type Positional interface {
	json.Marshaler
	Positional()
}

// Level is a named value of a number.
type Level struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// Field describes a setting and all below it.
type Field struct {
	Name     string          `json:"name,omitempty"`
	Kind     Kind            `json:"kind"`
	Label    string          `json:"label,omitempty"`
	Quantity string          `json:"-"`
	Unit     string          `json:"unit,omitempty"`
	Help     string          `json:"help,omitempty"`
	Default  json.RawMessage `json:"default,omitempty"`
	Optional bool            `json:"optional,omitempty"`
	Min      *float64        `json:"min,omitempty"`
	Max      *float64        `json:"max,omitempty"`
	Usual    []float64       `json:"usual,omitempty"`
	Levels   []Level         `json:"levels,omitempty"`
	Choices  []Choice        `json:"choices,omitempty"`
	When     string          `json:"when,omitempty"`
	Clears   string          `json:"clears,omitempty"`
	Fields   []*Field        `json:"fields,omitempty"`
	Item     *Field          `json:"item,omitempty"`

	index   []int
	isTime  bool
	isOpen  bool
	longest int
	zero    reflect.Value // of a Group: its defaults, to copy
}

var described sync.Map // reflect.Type to *Field, as a sweep checks thousands of scenarios

// Describe returns the description of the struct that settings points to. Callers must not change it.
func Describe(settings any) *Field {
	t := reflect.TypeOf(settings).Elem()
	field, ok := described.Load(t)
	if !ok {
		field, _ = described.LoadOrStore(t, describe(t, ""))
	}
	return field.(*Field)
}

// New returns settings that hold their defaults.
func New[T any]() *T {
	settings := new(T)
	reflect.ValueOf(settings).Elem().Set(Describe(settings).zero)
	return settings
}

// Required tells whether a document must give the field.
func (f *Field) Required() bool { return f.Default == nil && !f.Optional && f.Kind != Group }

func describe(t reflect.Type, tag reflect.StructTag) *Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	f := &Field{isTime: t == reflect.TypeFor[sim.Time]()}
	if _, readsItself := reflect.New(t).Interface().(json.Unmarshaler); readsItself && !f.isTime || t.Kind() == reflect.Interface {
		return &Field{Kind: Free}
	}
	sample := reflect.Zero(t).Interface()
	switch t.Kind() {
	case reflect.Bool:
		f.Kind = Boolean
	case reflect.String:
		f.Kind, f.longest = Text, MaxText
		if text, ok := tag.Lookup("longest"); ok {
			f.longest = int(tagNumber(text))
		}
		if chooser, ok := sample.(Chooser); ok {
			f.Choices = chooser.Choices()
		}
	case reflect.Array:
		f.Kind, f.Item = Pair, describe(t.Elem(), tag)
	case reflect.Slice:
		f.Kind, f.Item = List, describe(t.Elem(), tag)
	case reflect.Map:
		f.Kind, f.Item = Map, describe(t.Elem(), tag)
	case reflect.Struct:
		f.Kind = Group
		switch sample.(type) {
		case Alternatives:
			f.Kind = Either
		case Positional:
			f.Kind = Tuple
		}
		f.describeFields(t)
	default:
		f.describeNumber(t, tag)
	}
	return f
}

func (f *Field) describeNumber(t reflect.Type, tag reflect.StructTag) {
	f.Kind = Integer
	if f.isTime || t.Kind() == reflect.Float64 {
		f.Kind = Number
	}
	if text, ok := tag.Lookup("min"); ok {
		f.Min, f.Max = new(tagNumber(text)), new(tagNumber(tag.Get("max")))
	}
	if low, high, ok := strings.Cut(tag.Get("usual"), ","); ok {
		f.Usual = []float64{tagNumber(low), tagNumber(high)}
	}
	for level := range strings.SplitSeq(tag.Get("levels"), ",") {
		if name, value, ok := strings.Cut(level, "="); ok {
			f.Levels = append(f.Levels, Level{name, tagNumber(value)})
		}
	}
}

func (f *Field) describeFields(t reflect.Type) {
	f.zero = reflect.New(t).Elem()
	for _, member := range reflect.VisibleFields(t) {
		if member.Anonymous || !member.IsExported() || member.Tag.Get("json") == "-" {
			continue
		}
		tag := member.Tag
		child := describe(member.Type, tag)
		var options string
		child.Name, options, _ = strings.Cut(tag.Get("json"), ",")
		child.index, child.Optional = member.Index, strings.HasPrefix(options, "omit")
		child.Label, child.Quantity, child.Unit, child.Help = tag.Get("label"), tag.Get("quantity"), tag.Get("unit"), tag.Get("help")
		child.When, child.Clears, child.isOpen = tag.Get("when"), tag.Get("clears"), tag.Get("open") == "true"
		child.describeDefault(tag, f.zero.FieldByIndex(member.Index))
		f.Fields = append(f.Fields, child)
	}
}

func (f *Field) describeDefault(tag reflect.StructTag, into reflect.Value) {
	if text, ok := tag.Lookup("default"); ok {
		f.Default = Literal(text)
		if err := decodeValue(f.Default, f, into, len(text)); err != nil {
			panic("setting: bad default for " + f.Name + ": " + err.Error())
		}
	} else if f.Kind == Group && into.Kind() == reflect.Struct {
		into.Set(f.zero)
	}
}

func tagNumber(text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		panic("setting: bad number in a tag: " + err.Error())
	}
	return number
}
