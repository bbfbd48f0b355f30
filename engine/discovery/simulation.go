package discovery

import (
	"fmt"
	"math"
	"sync"
	"unsafe"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// Simulation is a run of the discovery model. It implements model.Simulation.
type Simulation struct {
	scenario   *Scenario
	strategy   Definition
	network    *topology.Network
	latencies  topology.Latencies
	components func() int // counted once, as a page asks for the result at every frame
	hopLimit   int

	// The truth, and what changes it.
	wiring    topology.Wiring
	resources resources
	outages   outages
	churn     churn
	script    []action // still to come
	workload  workload
	changes   int

	// The strategy.
	protocol  Protocol
	tables    *tables.Tables // nil unless it asks for them
	choices   sim.Random
	me        Router
	settingUp bool
	toStart   bool // the routers start in the next step

	now sim.Time
	// nextBackground is the earliest of the script, the returns, the outages and the churn.
	nextBackground sim.Time
	issued         int
	current        Request
	busy           bool // current, which is at router me, takes the next step
	stepsLeft      int  // of the allowance within which current is being handled
	// direct is set while current may hop without any book-keeping: the run isPlain,
	// nothing else is due, and the request has set nothing aside.
	direct   bool
	searches sim.Pool[search]
	timeouts sim.Tournament[sim.Time] // by search
	waiting  waitingRooms
	post     post
	front    floodFront

	guard         model.Guard
	tallies       model.Tallies[tally]
	spread        spread
	setupMessages int
	audits        *sim.Series[int] // nil unless asked for
	final         *Result          // set once the run idles

	feed                               model.Feed[Event]
	watchingRequests, watchingMessages bool
	because                            string
	flooded                            Event // gathers the copies of one step
	detail                             detail
}

// Start implements model.Scenario. The simulation is a *Simulation.
func (s Scenario) Start(options model.Options) (model.Simulation, error) {
	limits := options.Limits.OrNative()
	resolved, err := s.Resolve(limits)
	if err != nil {
		return nil, err
	}
	if options.Detail {
		if err := limits.Bound("requests.count", "requests with detail", float64(s.Requests.Count), limits.Details); err != nil {
			return nil, err
		}
	}
	run := &Simulation{scenario: resolved.(*Scenario), strategy: s.definition(), guard: model.Guard{Limits: limits}}
	if err := run.buildWorld(); err != nil {
		return nil, err
	}
	run.startStrategy()
	if run.guard.Err != nil {
		return nil, run.guard.Err
	}
	if options.Detail {
		run.detail.requests.Keep()
		run.detail.outages.Keep()
		run.record()
	}
	return run, nil
}

func (s *Simulation) buildWorld() (err error) {
	scenario := s.scenario
	s.network, err = topology.Build(scenario.Topology, scenario.Seed)
	if err == nil {
		s.latencies, err = s.network.Latencies(scenario.Requests.HopTime)
	}
	if err != nil {
		return setting.Within("topology", err)
	}
	s.components = sync.OnceValue(s.network.Components)
	s.wiring, s.resources = topology.NewWiring(s.network.Graph), newResources(scenario, s.network.Routers())
	if err := s.compileScript(); err != nil {
		return err
	}
	s.workload, s.outages.random = newWorkload(scenario), sim.Stream(scenario.Seed, "outages")
	s.scheduleOutage(1)
	s.startChurn()
	s.post.packets, s.timeouts = sim.NewCalendar[packet](s.latencies.Longest()), sim.NewTournament[sim.Time](0)
	s.post.waves.filling = none
	if scenario.hasFailures() {
		s.post.crossing, s.post.failedAt = make([]crossing, len(s.wiring.Adjacent)), make([]int, s.wiring.Routers())
	}
	return nil
}

func (s *Simulation) startStrategy() {
	defer s.guard.Recover(s.strategy.Name)
	scenario := s.scenario
	s.me.run, s.choices, s.waiting.byRouter = s, sim.Stream(scenario.Seed, "strategy"), map[int32][]*Request{}
	s.hopLimit = scenario.Requests.HopLimit
	if s.strategy.NoHopLimit {
		s.hopLimit = math.MaxInt
	}
	if s.strategy.Tables != "" {
		s.tables = tables.New(s.strategy.Tables, &s.wiring, s.resources.served, scenario.Resources.Types)
		s.setupMessages = s.tables.Learnt()
	}
	if s.strategy.New != nil {
		s.protocol = s.strategy.New(Setup{scenario, s.network, scenario.hasFailures()})
	}
	if s.protocol == nil {
		s.guard.Stop(fmt.Errorf("strategy %s has no New that returns a protocol", s.strategy.Name))
		return
	}
	s.boundMemory()
	s.toStart = scenario.Protocol.ColdStart && !s.strategy.NoTimeout
	if !s.toStart {
		s.setUp()
	}
	s.tallies = model.NewTallies[tally](scenario.Warmup, scenario.Requests.Interval)
	s.scheduleBackground()
}

// setUp starts the routers before time 0, on a clock of its own, and lets their messages run out.
func (s *Simulation) setUp() {
	s.settingUp = true
	s.startRouters()
	for s.post.packets.Next() != sim.Never && s.guard.Err == nil {
		s.now = s.post.packets.Next()
		s.receive()
		s.check(1)
	}
	s.settingUp, s.now = false, 0
	s.setupMessages += s.tallies.Total().sentMessages
	// The first wave can be far larger than any later one, and every checkpoint would copy its space.
	s.post.packets, s.post.parcels = sim.NewCalendar[packet](s.latencies.Longest()), sim.Pool[parcel]{}
}

func (s *Simulation) startRouters() {
	s.toStart = false
	s.emit(Event{Kind: Started})
	for s.me.id = 0; int(s.me.id) < s.wiring.Routers() && s.guard.Err == nil; s.me.id++ {
		s.protocol.OnStart(&s.me)
	}
}

// Clone implements model.Simulation.
func (s *Simulation) Clone() model.Simulation {
	c := new(*s)
	c.me.run, c.protocol, c.front = c, s.protocol.Clone(), floodFront{}
	c.wiring, c.resources = s.wiring.Clone(), s.resources.clone()
	c.outages.returns, c.churn = s.outages.returns.Clone(), s.churn.clone()
	if s.tables != nil {
		c.tables = s.tables.Clone(&c.wiring)
	}
	c.searches, c.timeouts, c.waiting, c.post = s.searches.Clone(), s.timeouts.Clone(), s.waiting.clone(), s.post.clone()
	c.tallies, c.spread, c.detail, c.feed = s.tallies.Clone(), s.spread.clone(), s.detail.clone(), model.Feed[Event]{}
	if s.audits != nil {
		c.audits = new(s.audits.Clone())
	}
	c.record()
	return c
}

// Bytes implements model.Simulation.
func (s *Simulation) Bytes() int {
	bytes := int(unsafe.Sizeof(*s)) + 40*int(unsafe.Sizeof(tally{})) + s.liveBytes() + s.wiring.Bytes() + s.resources.bytes() +
		s.spread.bytes() + 16*len(s.post.crossing) + 8*len(s.post.failedAt)
	if s.tables != nil {
		bytes += s.tables.Bytes()
	}
	return bytes
}

// liveBytes is the part of Bytes that no check of the scenario can foresee.
func (s *Simulation) liveBytes() int {
	return s.protocol.Bytes() + 40*s.post.packets.Capacity() + 48*s.post.timers.Len() + 32*(s.outages.returns.Len()+s.churn.returns.Len()) +
		int(unsafe.Sizeof(parcel{}))*len(s.post.parcels.Slots) + int(unsafe.Sizeof(Request{})+8)*s.waiting.count +
		int(unsafe.Sizeof(search{})+32)*len(s.searches.Slots) + s.detail.openBytes() +
		int(unsafe.Sizeof(wave{}))*len(s.post.waves.Slots) + int(unsafe.Sizeof(burst{}))*s.post.waves.cells + 4*len(s.post.waves.reached)
}
