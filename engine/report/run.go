package report

import (
	"reflect"
	"strings"

	"gridhop/engine/model"
)

// Summary lists a result's measures, one in each row.
func Summary(result model.Result) Table {
	table := Table{Columns: []string{"Measure", "Value", "Unit"}}
	for _, m := range result.Measures() {
		table.Rows = append(table.Rows, []any{m.Label, m.Value, m.Unit})
	}
	return table
}

// Row gives a result as one row, so that the rows of several runs can be stacked.
func Row(s model.Scenario, result model.Result) Table {
	table := Table{[]string{"model", "strategy", "seed"}, [][]any{{s.Head().Model, s.StrategyName(), s.Head().Seed}}}
	for _, m := range result.Measures() {
		table.Columns, table.Rows[0] = append(table.Columns, m.Name), append(table.Rows[0], m.Value)
	}
	return table
}

// Detail gives a result with detail as one row for each request or job: the
// list in the result that is named as its first measure is.
func Detail(result model.Result) Table {
	var table Table
	for field, list := range reflect.ValueOf(result).Elem().Fields() {
		if jsonName(field) != result.Measures()[0].Name {
			continue
		}
		for column := range field.Type.Elem().Fields() {
			table.Columns = append(table.Columns, jsonName(column))
		}
		table.Rows = make([][]any, list.Len())
		for i := range table.Rows {
			for _, cell := range list.Index(i).Fields() {
				table.Rows[i] = append(table.Rows[i], cell.Interface())
			}
		}
	}
	return table
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
