// Package present turns a running simulation into what people see: frames for
// the viewer, and sentences, cards and figures for the page.
package present

import (
	"gridhop/engine/discovery"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/wasm/wire"
)

// Presenter shows the runs of one scenario.
type Presenter interface {
	// Listen has heard called with the mark of each event of a run; the mark may be empty.
	Listen(run model.Simulation, heard func(Mark))
	// Watch forgets what it has seen and follows a run from now on. It calls
	// heard for each event, and heard returns the beat of that event.
	Watch(run model.Simulation, heard func() (beat float64))
	// Pace is the model time that one beat of playback covers, or 0 for one step a beat.
	Pace() sim.Time
	// Lookback is how long before a moment one must start watching to draw it.
	Lookback() sim.Time

	// Show completes a frame whose clocks are set, and describes the moment.
	Show(frame *wire.Frame, focus Focus) (Moment, error)
	// Resend makes the next frame complete, for a viewer that has just started.
	Resend()
	// Select turns what was picked on the canvas into a selection.
	Select(wire.Pick) Selection
	// Overview is one page of the whole scene as a table.
	Overview(search string, page int) *Card
	// Settings returns the resolved scenario without its long lists, for the page's controls.
	Settings() model.Scenario
	// Remarks explains the settings as they stand.
	Remarks() Remarks
	// Fit drops from a focus whatever the scenario lacks.
	Fit(Focus) Focus
	// Facts is what a lesson may ask about, by name, besides the Moment and the Settings.
	Facts() map[string]any

	// InForce returns the path of what decides a setting at the moment on screen. That may be a script step.
	InForce(path string) string
}

// Mark is a kind of event that one can jump to.
type Mark string

// The marks.
const (
	Rerouting  Mark = "re-routing"
	Failure    Mark = "failure"
	Rejection  Mark = "rejection"
	Unanswered Mark = "failed request"
	Killed     Mark = "killed replica"
	Regrouping Mark = "regrouping"
)

// Focus is what the user has chosen to look at.
type Focus struct {
	Selection Selection `json:"selection"`
	// Type is the resource type to shade routers by; 0 follows the requests.
	Type int `json:"type"`
}

// Moment is the part of a pane that the page shows in HTML.
type Moment struct {
	Sentences []string        `json:"sentences"` // oldest first
	Measures  []model.Measure `json:"measures"`
	// Idle names the gauges that say nothing about this run, such as durations where hops take no time.
	Idle []string `json:"idle,omitempty"`
	// Extra are the gauges that this moment needs besides its model's.
	Extra  []ExtraGauge `json:"extra,omitempty"`
	Charts Charts       `json:"charts"`
	Card   *Card        `json:"card"`
	Type   int          `json:"type,omitempty"` // the one that is shaded
}

// ExtraGauge has a label that is short enough to stand among the figures.
type ExtraGauge struct {
	model.Gauge
	Label string `json:"label,omitempty"`
}

// Charts is the data of a pane's charts and of the table of sites.
type Charts struct {
	Series    any                  `json:"series" ts:"({ from: number; to: number } & Record<string, number | null>)[] | null"`
	Histogram []discovery.HopCount `json:"histogram,omitempty"`
	Tables    *TableState          `json:"tables,omitempty"`
	Services  []jobs.Service       `json:"services,omitempty"`
	Game      *Game                `json:"game,omitempty"`
	Optimum   *jobs.Grouping       `json:"optimum,omitempty"`
	Changed   []ChangedSite        `json:"changed,omitempty"`
}

// TableState is how near the routing tables are to the truth.
type TableState struct {
	// Own is set if routers keep them by messages, of which InFlight are on their way.
	Own      bool              `json:"own"`
	InFlight int               `json:"inFlight"`
	Audits   []discovery.Audit `json:"audits,omitempty"` // left out for tables too large to check
}

// Remarks says what the bare values of the settings do not.
type Remarks struct {
	Help    map[string]string `json:"help"` // by path, in place of the setting's own
	Warning string            `json:"warning"`
}

const sentencesKept = 5

// story keeps the last few events, which are put into words only if they are shown.
type story[E any] []E

func (s *story[E]) add(event E) { *s = keepLast(*s, sentencesKept, event) }

// keepLast appends an item, and drops the oldest to stay within count.
func keepLast[S ~[]T, T any](items S, count int, item T) S {
	return append(items[max(0, len(items)+1-count):], item)
}
