package discovery

import "gridhop/engine/setting"

// strategies is every strategy, in the order that the page lists them.
var strategies = []*strategy{rerouting, reroutingFull, repair, static, hybrid, randomWalk, nonBacktracking, flooding}

// Strategy is a strategy's name.
type Strategy string

type strategy struct {
	setting.Choice
	// visit takes the request's next step at r.router, such as s.forward, s.deliver or s.fail.
	// To save a call for each hop, it may take further steps for as long as s.again allows.
	visit func(s *Simulation, r *request)
	// reason ends the sentence "Router A forwards to router B: ".
	reason func(s *Simulation, e Event) string
	// walks is set if requests.hopLimit applies.
	walks bool

	// onOffline is set by a strategy with tables. It is the step after a request finds its resource offline.
	onOffline func(s *Simulation, r *request)
	// frozen tables ignore failures of routers and links.
	frozen bool
	// updatesAll counts every router as updated, whatever changed.
	updatesAll bool
}

// Choices lists the strategies.
func (Strategy) Choices() []setting.Choice { return setting.ChoicesOf(strategies) }

func (name Strategy) find() *strategy { return setting.Named(strategies, string(name)) }
