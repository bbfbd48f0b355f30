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

// theEnd is a place of its own: whatever the scenario becomes, it is after the last step.
var theEnd = Position{Time: sim.Never}

func (p Position) compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Time, other.Time), cmp.Compare(p.Step, other.Step))
}

// lastInstant is the latest time at which a step may have been taken.
func (p Position) lastInstant() sim.Time {
	if p.Step <= 0 {
		return p.Time - sim.Tick
	}
	return p.Time
}

// MarshalText writes "12.5:3", or "end".
func (p Position) MarshalText() ([]byte, error) {
	if p == theEnd {
		return []byte("end"), nil
	}
	return []byte(p.Time.String() + ":" + strconv.Itoa(p.Step)), nil
}

// UnmarshalText reads what MarshalText wrote. A damaged moment in a link is not
// worth refusing the scenario for, so it means the start.
func (p *Position) UnmarshalText(text []byte) error {
	if string(text) == "end" {
		*p = theEnd
		return nil
	}
	time, step, _ := strings.Cut(string(text), ":")
	if *p = (Position{}); p.Time.UnmarshalJSON([]byte(time)) == nil {
		p.Step, _ = strconv.Atoi(step)
	}
	return nil
}
