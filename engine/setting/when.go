package setting

import (
	"reflect"
	"slices"
	"strings"

	"github.com/goccy/go-json"
)

// Condition says in words when the field applies, such as "kind is grid or torus", or "" if it always does.
func (f *Field) Condition() string {
	return strings.NewReplacer("=", " is ", ",", " or ").Replace(f.When)
}

// Conditional is settings with conditions that a when tag cannot state.
type Conditional interface {
	// Unmet is like the function of that name, for a path in Steps.
	Unmet(steps []string) string
}

// Unmet returns the Condition that keeps the setting at path from applying, or "" if there is none.
func Unmet(settings any, path string) string {
	group, value := Describe(settings), reflect.ValueOf(settings).Elem()
	inScope := map[string]reflect.Value{} // a sibling hides one of its name further out
	for _, step := range Steps(path) {
		i, err := group.find(step)
		if err != nil { // a list's item, or a leaf's part
			break
		}
		for _, sibling := range group.Fields {
			inScope[sibling.Name] = value.FieldByIndex(sibling.index)
		}
		group, value = group.Fields[i], inScope[step]
		if name, allowed, ok := strings.Cut(group.When, "="); ok {
			actual, _ := json.Marshal(inScope[name].Interface()) // checked settings always marshal
			if !slices.Contains(strings.Split(allowed, ","), strings.Trim(string(actual), `"`)) {
				return group.Condition()
			}
		}
	}
	if conditional, ok := settings.(Conditional); ok {
		return conditional.Unmet(Steps(path))
	}
	return ""
}
