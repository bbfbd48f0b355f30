// Package wire is what the worker tells the viewer. It is binary, because the
// viewer carries no JSON library and a frame may describe 100,000 routers.
package wire

// Frame is all that the viewer needs for a short stretch of playback. The picture
// depends only on the frame and on how far through it we are, so playing,
// stepping and rewinding draw alike.
//
// There are two clocks. Time is the model's. A beat is the length of one
// explained step, and times whatever takes no model time, such as a table update.
type Frame struct {
	Beat, Time Span
	Seconds    float64 // how long it takes to show
	Selected   Pick
	Network    *NetworkFrame
	Jobs       *JobsFrame
}

// Span is a stretch of one of the clocks.
type Span struct{ From, To float64 }

// At returns the reading at a fraction of the span.
func (s Span) At(fraction float64) float64 { return s.From + fraction*(s.To-s.From) }

// Progress returns how far through the span a reading is, from 0 to 1.
func (s Span) Progress(reading float64) float64 {
	switch {
	case reading >= s.To:
		return 1
	case reading <= s.From:
		return 0
	}
	return (reading - s.From) / (s.To - s.From)
}

// PickKind is a kind of thing on the canvas.
type PickKind uint8

// The kinds.
const (
	Nothing PickKind = iota
	Router
	Link
	Request
	Site
	Service
	Zone
	Job
	Scheduler
	Message
)

// Pick is one thing on the canvas, by index or number. Other is a link's second router.
type Pick struct {
	Kind         PickKind
	Index, Other int32
}
