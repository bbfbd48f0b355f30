package setting

import "slices"

// Choice is one allowed value of a Text setting.
type Choice struct {
	Name  string `json:"name"`
	Label string `json:"label"`
	Help  string `json:"help"`
}

// Chooser is a string type that allows only some values.
type Chooser interface{ Choices() []Choice }

// option is anything that embeds a Choice, such as a strategy.
type option interface{ choice() Choice }

func (c Choice) choice() Choice { return c }

// ChoicesOf returns the Choice that each option embeds.
func ChoicesOf[T option](options []T) []Choice {
	choices := make([]Choice, len(options))
	for i, o := range options {
		choices[i] = o.choice()
	}
	return choices
}

// Named returns the option of a name that has passed Check.
func Named[T option](options []T, name string) T {
	return options[slices.IndexFunc(options, func(o T) bool { return o.choice().Name == name })]
}
