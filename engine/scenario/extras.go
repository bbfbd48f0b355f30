package scenario

import (
	"slices"

	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// Extras are strategies from outside Gridhop. There is no registry: a scenario can name them once they are added to it.
type Extras struct {
	Discovery []discovery.Definition
	Jobs      []jobs.Definition
}

// AddTo lets a scenario, and every copy made of it afterwards, name the extras of its model. It does nothing to nil.
func (x Extras) AddTo(s model.Scenario) {
	if s != nil {
		s.Adopt(x.Discovery, x.Jobs)
	}
}

// Settings describes a scenario's settings, with every strategy that it could name.
func Settings(s model.Scenario) *setting.Field {
	root := *setting.Describe(s)
	root.Fields = slices.Clone(root.Fields)
	i := slices.IndexFunc(root.Fields, func(f *setting.Field) bool { return f.Name == "strategy" })
	root.Fields[i] = new(*root.Fields[i])
	root.Fields[i].Choices = s.Strategies()
	return &root
}

// Settings describes those of a model, with the extras among its strategies.
func (x Extras) Settings(m *model.Description) *setting.Field {
	s := m.New()
	x.AddTo(s)
	return Settings(s)
}

// Schema returns the JSON Schema of a scenario that may name the extras.
func (x Extras) Schema() *setting.Schema {
	schema := &setting.Schema{Dialect: "https://json-schema.org/draft/2020-12/schema", Title: "Gridhop scenario"}
	for _, m := range Models() {
		one := x.Settings(m).Schema()
		one.Title, one.Properties["model"].Enum = m.Label, []string{m.Name}
		schema.OneOf = append(schema.OneOf, one)
	}
	return schema
}
