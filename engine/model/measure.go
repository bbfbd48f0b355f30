package model

import (
	"reflect"
	"strings"
)

// Measure is one figure of a summary. Its Value is nil for a mean of nothing.
type Measure struct {
	Name  string   `json:"name"`
	Label string   `json:"label"`
	Unit  string   `json:"unit"`
	Value *float64 `json:"value"`
}

// MeasuresOf lists the fields of a summary struct that have a label tag: each an
// int, a float64 or a *float64. Those of a nested struct get dotted names.
func MeasuresOf(summary any) []Measure { return appendMeasures(nil, "", reflect.ValueOf(summary)) }

func appendMeasures(measures []Measure, prefix string, summary reflect.Value) []Measure {
	for field, value := range summary.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		label, labelled := field.Tag.Lookup("label")
		if value.Kind() == reflect.Struct {
			measures = appendMeasures(measures, prefix+name+".", value)
		} else if labelled {
			measure := Measure{Name: prefix + name, Label: label, Unit: field.Tag.Get("unit")}
			if value = reflect.Indirect(value); value.IsValid() {
				measure.Value = new(value.Convert(reflect.TypeFor[float64]()).Float())
			}
			measures = append(measures, measure)
		}
	}
	return measures
}
