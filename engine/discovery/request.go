package discovery

import "gridhop/engine/sim"

// Outcome is how a request ended.
type Outcome uint8

// The outcomes. Pending is that of a request still on its way.
const (
	Pending Outcome = iota
	Satisfied
	Offline
	Unreachable
	Expired
	Lost
	outcomeCount
)

func (o Outcome) String() string {
	return [...]string{"pending", "satisfied", "offline", "unreachable", "expired", "lost"}[o]
}

// MarshalText gives the outcome's name in a result.
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// request is a search in progress. Strategies move it only through the methods below.
type request struct {
	number           int // from 1, in order of arrival
	kind             int // the type, from 0
	hops             int
	extraMessages    int // beyond one for each hop between routers
	origin           int32
	router, previous int32
	// entry is the router's, or 0 once the tables may have changed. Counting it down
	// tells the processor where the route ends without waiting for each hop's reads.
	entry        int32
	foundOffline bool
	due          sim.Time // when it reaches router
	flood        *flood
}

func (s *Simulation) issue(origin int32, kind int) {
	s.issued++
	r := &s.current
	*r = request{number: s.issued, kind: kind, origin: origin, router: origin}
	s.busy = true
	if s.watched {
		s.emit(r.event(Issued))
	}
	if s.wiring.isDown(origin) {
		s.fail(r, Lost)
	}
}

// canServe tells whether a router truly has the request's type online.
func (s *Simulation) canServe(router int32, r *request) bool {
	return s.resources.served.has(router, r.kind)
}

// forward sends the request over one link.
func (s *Simulation) forward(r *request, to int32) {
	r.previous, r.router = r.router, to
	r.hops++
	if !s.plainHops {
		s.announceAndTravel(r)
	}
}

// announceAndTravel is apart from forward so that the compiler inlines the common case.
func (s *Simulation) announceAndTravel(r *request) {
	if s.watched {
		s.emit(s.forwardEvent(r))
	}
	s.travel(r)
}

// travel sets the request aside while it crosses a link, if that takes time.
func (s *Simulation) travel(r *request) {
	if hopTime := s.scenario.Requests.HopTime; hopTime > 0 {
		r.due, r.entry = s.now.After(hopTime), 0
		s.travelling.queue, s.busy = append(s.travelling.queue, traveller{request: *r}), false
		s.bound("requests in flight", len(s.travelling.queue), s.limits.Records)
	}
}

// deliver satisfies the request at the router where it is, which is one more hop.
func (s *Simulation) deliver(r *request) {
	t := s.tallyOf(r.number)
	t.messages += r.hops + r.extraMessages
	r.hops++
	t.outcomes[Satisfied]++
	t.satisfiedHops += r.hops
	if r.number > s.scenario.Warmup {
		s.stats.countHops(r.hops)
	}
	s.busy = false
	if s.watched {
		s.emitResolved(r, Satisfied)
	}
}

func (s *Simulation) fail(r *request, outcome Outcome) {
	t := s.tallyOf(r.number)
	t.messages += r.hops + r.extraMessages
	t.outcomes[outcome]++
	t.failedHops += r.hops
	s.busy = false
	if s.watched {
		s.emitResolved(r, outcome)
	}
}
