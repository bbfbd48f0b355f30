package session

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"gridhop/engine/sim"
)

// Position is a moment of a run: everything before Time has happened, and the
// first Step steps at Time. Only steps that show something count. Unlike a plain
// step number it means the same in two panes, and after a change to the future.
type Position struct {
	Time sim.Time
	Step int
}

const allSteps = math.MaxInt32

func (p Position) compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Time, other.Time), cmp.Compare(p.Step, other.Step))
}

// MarshalText writes "12.5:3".
func (p Position) MarshalText() ([]byte, error) {
	return []byte(p.Time.String() + ":" + strconv.Itoa(p.Step)), nil
}

// UnmarshalText reads what MarshalText wrote. A damaged moment in a link is not
// worth refusing the scenario for, so it means the start.
func (p *Position) UnmarshalText(text []byte) error {
	time, step, _ := strings.Cut(string(text), ":")
	if *p = (Position{}); p.Time.UnmarshalJSON([]byte(time)) == nil {
		p.Step, _ = strconv.Atoi(step)
	}
	return nil
}
