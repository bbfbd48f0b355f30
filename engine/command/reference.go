package command

import (
	"gridhop/engine"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
)

type presetsCommand struct{}

func (presetsCommand) Run(c console) error {
	presets, err := scenario.Presets()
	if err != nil {
		return err
	}
	table := report.Table{Columns: []string{"Name", "Model", "About"}}
	for _, p := range presets {
		table.Rows = append(table.Rows, []any{p.Name, p.Model, p.About})
	}
	return destination{}.write(c, table.Text())
}

type settingsCommand struct {
	Markdown bool `hidden:"" help:"Print the tables of docs/scenario.md."`
}

func (s settingsCommand) Run(c console) error {
	var out []byte
	for _, m := range scenario.Models() {
		table := report.Settings(c.Strategies.Settings(m))
		if s.Markdown {
			out = append(append(out, "\n## Settings of `"+m.Name+"`\n\n"...), table.Markdown()...)
		} else {
			out = append(append(out, "\nModel "+m.Name+"\n\n"...), table.Paragraphs()...)
		}
	}
	return destination{}.write(c, out[1:])
}

type schemaCommand struct{}

func (schemaCommand) Run(c console) error {
	data, err := engine.JSON(c.Strategies.Schema())
	if err != nil {
		return err
	}
	return destination{}.write(c, data)
}
