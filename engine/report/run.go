package report

import (
	"reflect"
	"strings"

	"gridhop/engine"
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

// Detail has a row for each entry of a list, such as the requests or the jobs.
func Detail(list model.ListDescription, entries engine.Entries) Rows {
	var rows Rows
	for column := range reflect.TypeOf(list.Entry).Fields() {
		name, _, _ := strings.Cut(column.Tag.Get("json"), ",")
		rows.Columns = append(rows.Columns, name)
	}
	rows.Each = func(each func([]any) error) error {
		row := make([]any, len(rows.Columns))
		return entries(func(entry any) error {
			for i := range row {
				row[i] = reflect.ValueOf(entry).Field(i).Interface()
			}
			return each(row)
		})
	}
	return rows
}
