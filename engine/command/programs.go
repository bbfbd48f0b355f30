package command

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gridhop/engine/formats"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/scenario"
	"gridhop/engine/setting"
)

func stem(file string) string {
	if file == "-" {
		return "program"
	}
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}

func (c console) readText(file string) (string, error) {
	data, err := c.read(file)
	if err != nil {
		return "", err
	}
	text, err := formats.Text(data, model.NativeLimits())
	if err != nil {
		return "", fmt.Errorf("%s: %w", inWords(file), err)
	}
	return text, nil
}

// addPrograms adds those of --program, and chooses the last.
func (s source) addPrograms(c console, current model.Scenario) (model.Scenario, error) {
	fileOf := map[string]string{}
	for _, file := range s.Program {
		name := stem(file)
		if earlier, taken := fileOf[name]; taken {
			return nil, fmt.Errorf("--program: %s and %s would both be named %s; rename one", earlier, file, setting.Quote(name))
		}
		fileOf[name] = file
		text, err := c.readText(file)
		if err == nil {
			current, err = scenario.WithProgram(current, name, text, model.NativeLimits())
		}
		if err != nil {
			return nil, err
		}
	}
	return current, nil
}

type examplesCommand struct {
	Name string `arg:"" optional:"" help:"The example to print."`
}

func (e examplesCommand) Run(c console) error {
	examples, err := scenario.Examples()
	if err != nil {
		return err
	}
	table := report.Table{Columns: []string{"Name", "Model", "Title"}}
	var names []string
	for _, example := range examples {
		if example.Name == e.Name {
			return destination{}.write(c, []byte(example.Source))
		}
		table.Rows, names = append(table.Rows, []any{example.Name, example.Model, example.Title}), append(names, example.Name)
	}
	if e.Name != "" {
		return errors.New(setting.Unknown("example", e.Name, names))
	}
	return destination{}.write(c, table.Text())
}
