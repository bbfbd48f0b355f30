package report

import "gridhop/engine/setting"

// Settings lists every setting under a group, with its default and what it allows.
func Settings(group *setting.Field) Table {
	table := Table{Columns: []string{"Setting", "Default", "Allowed", "Meaning"}}
	table.addSettings("", group)
	return table
}

func (t *Table) addSettings(prefix string, group *setting.Field) {
	for _, f := range group.Fields {
		path := prefix + f.Name
		if f.Kind == setting.Group {
			t.addSettings(path+".", f)
			continue
		}
		allowed := f.Allowed()
		if f.Unit != "" {
			allowed += " (" + f.Unit + ")"
		}
		t.Rows = append(t.Rows, []any{path, defaultInWords(f), allowed, meaning(f)})
		for _, list := range append([]*setting.Field{f}, f.Fields...) {
			if list.Kind == setting.List {
				t.addSettings(path+"[i].", list.Item)
			}
		}
	}
}

func defaultInWords(f *setting.Field) string {
	switch {
	case f.Required():
		return "required"
	case f.Optional:
		return "left out"
	case len(f.Default) > 30:
		return "built in"
	}
	return string(f.Default)
}

func meaning(f *setting.Field) string {
	if f.When != "" {
		return f.Help + " Only when " + f.Condition() + "."
	}
	return f.Help
}
