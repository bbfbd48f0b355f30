package wire

// NetworkFrame is a frame of the discovery model.
type NetworkFrame struct {
	Network *Network // only in the first frame of a run
	State   *State   // only when it has changed
	Timed   bool     // moves are on the clock of time, not of beats
	Trails  []Trail
	Pulses  []Pulse
	Tokens  []Token
}

// Network is what stays the same throughout a run.
type Network struct {
	X, Y         []float32
	Links        []int32 // in pairs
	Labels       []string
	HoldingStart []int32 // router r has holdings HoldingStart[r] to HoldingStart[r+1]-1
	HoldingTypes []uint16
}

// State is the routers' state as it concerns one resource type.
type State struct {
	Type     int32
	Entries  []int32 // empty without tables
	NextHops []int32 // -1 for none; empty without tables
	Flags    []uint8
	Statuses []uint8 // of each holding
	CutLinks []int32 // in pairs
}

// NoWay stands for an infinite entry.
const NoWay = -1

// A router's flags.
const (
	Down   = 1 << iota
	Holds  // a resource of the type, online or not
	Serves // one that is online
	Stale  // its entry leads to an offline resource; or, if routers keep their own, differs from the truth
)

// A holding's status.
const (
	Online = iota
	StaleOffline
	KnownOffline
)

// Trail is a request on its way, or one that ended a few beats ago.
type Trail struct {
	Number, Type, Hops int32
	Router             int32 // where it is, or is bound
	Issued             float64
	Ended              float64 // a beat; +Inf while it is on its way
	Failed             bool
	Moves              []Move
}

// Move is the crossing of a link. Leg counts the re-routings before it.
type Move struct {
	From, To, Leg int32
	When          Span
}

// Token is a message on its link.
type Token struct {
	Number, From, To int32
	Type, Entry      int32 // 0 if it has none; an Entry may be NoWay
	When             Span
	Sent, Ended      float64 // beats; the second is +Inf while it is on its way
}

// MostTokens bounds those of a frame, and TokenFade is how many beats one takes to go.
const (
	MostTokens = 6000
	TokenFade  = 0.4
)

// PulseKind is a kind of passing effect.
type PulseKind uint8

// The kinds.
const (
	WentDown PulseKind = iota // at Router
	CameUp
	Wave  // from Router over Routers, or over all routers if All
	Flood // over Routers, in pairs, during When
)

// Pulse is a passing effect that began at a beat.
type Pulse struct {
	Kind    PulseKind
	All     bool
	Router  int32
	Beat    float64
	When    Span
	Routers []int32
}

// MostMarks bounds the routers or links of one pulse, and the moves of a frame. More are thinned out.
const MostMarks = 3000

// FadeBeats is how long a trail or pulse stays in sight after it ends.
const FadeBeats = 7
