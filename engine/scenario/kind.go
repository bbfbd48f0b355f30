package scenario

import "gridhop/engine/setting"

// The kinds of document that are not one scenario or its result.
const (
	Sweep     = "sweep"
	Lesson    = "lesson"
	Challenge = "challenge"
)

// KindOf tells what a checked JSON document is meant to be, so that a mistyped field
// is refused by the right reader. It returns "" for a scenario and for anything else.
func KindOf(document []byte) (kind string) {
	for name := range setting.Members(document) {
		switch name {
		case "model":
			return ""
		case "steps":
			return Lesson
		case "scenarios", "statement", "starter":
			return Challenge
		case "sweep", "axes", "ranges", "seeds", "papers": // a challenge has seeds too
			kind = Sweep
		}
	}
	return kind
}
