package setting

import "github.com/goccy/go-json"

// Schema is the part of JSON Schema 2020-12 that settings need.
type Schema struct {
	Dialect              string             `json:"$schema,omitempty"`
	Title                string             `json:"title,omitempty"`
	Description          string             `json:"description,omitempty"`
	Type                 string             `json:"type,omitempty"`
	Default              json.RawMessage    `json:"default,omitempty"`
	Enum                 []string           `json:"enum,omitempty"`
	Minimum              *float64           `json:"minimum,omitempty"`
	Maximum              *float64           `json:"maximum,omitempty"`
	MinItems             int                `json:"minItems,omitempty"`
	MaxItems             int                `json:"maxItems,omitempty"`
	PrefixItems          []*Schema          `json:"prefixItems,omitempty"`
	Items                *Schema            `json:"items,omitempty"`
	Required             []string           `json:"required,omitempty"`
	Properties           map[string]*Schema `json:"properties,omitempty"`
	AdditionalProperties any                `json:"additionalProperties,omitempty"`
	OneOf                []*Schema          `json:"oneOf,omitempty"`
}

// Schema returns the field's JSON Schema.
func (f *Field) Schema() *Schema {
	s := &Schema{Title: f.Label, Description: f.Help, Default: f.Default, Minimum: f.Min, Maximum: f.Max}
	if f.Unit != "" {
		s.Description += " Unit: " + f.Unit + "."
	}
	switch f.Kind {
	case Text:
		s.Type, s.Enum = "string", f.choiceNames()
	case Pair:
		s.Type, s.Items, s.MinItems, s.MaxItems = "array", f.Item.Schema(), 2, 2
	case Tuple:
		s.Type, s.MaxItems = "array", len(f.Fields)
		for _, part := range f.Fields {
			s.PrefixItems = append(s.PrefixItems, part.Schema())
			if part.Required() {
				s.MinItems++
			}
		}
	case List:
		s.Type, s.Items = "array", f.Item.Schema()
	case Map:
		s.Type, s.AdditionalProperties = "object", f.Item.Schema()
	case Either:
		s.OneOf = []*Schema{f.Fields[0].Schema(), f.Fields[1].Schema()}
	case Group:
		s.Type, s.Properties, s.AdditionalProperties = "object", map[string]*Schema{}, false
		for _, child := range f.Fields {
			s.Properties[child.Name] = child.Schema()
			if child.Required() {
				s.Required = append(s.Required, child.Name)
			}
		}
	default:
		s.Type = string(f.Kind)
	}
	return s
}
