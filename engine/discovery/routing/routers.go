// Package routing runs a Protocol at every router of a network, and follows each request to
// its end. A strategy sees only a Router. Whoever holds the Routers sets their clock, and
// brings the requests and the failures. docs/architecture.md tells the life of a request.
package routing

import (
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"gridhop/engine/discovery/tables"
	"gridhop/engine/model"
	"gridhop/engine/network"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// Config is what stays the same throughout a run.
type Config struct {
	Name     string // the strategy's
	Kind     Kind
	Upkeep   tables.Upkeep // of the instant tables, if there are any
	HopLimit int
	Timeout  sim.Time // of a Distributed strategy's requests
	Types    int
	Topology *topology.Network
	Seed     int
	Warmup   int      // requests
	Window   sim.Time // the first width of the series
}

// Routers is all routers of a run, with the requests among them. Its holder sets Net.Now, and only reads the other fields.
type Routers struct {
	Config
	Net      network.Network
	Protocol Protocol
	Tables   *tables.Tables  // nil unless the strategy asks for them
	Held     tables.TypeSets // the types of which each router has a resource online
	Issued   int             // requests
	Changes  int             // of resources, tables, routers and links

	Tallies       model.Tallies[Tally]
	Spread        Spread
	SetupMessages int
	Feed          model.Feed[Event]

	guard     *model.Guard
	holders   []int32 // by type: how many working routers hold it
	choices   sim.Random
	settingUp bool

	me      Router
	current Request
	busy    bool // current, which is at router me, takes the next step
	urgent  int  // copies in the queue that must go on before anything else happens

	searches  sim.Pool[search]
	timeouts  sim.Tournament[sim.Time] // by search
	loads     sim.Pool[load]
	newest    []int32 // by arc, the head of its chain of loads; nil until it is needed
	floods    floods
	waiting   waitingRooms
	unchecked int // things set aside since memory was last checked

	watchingRequests, watchingMessages bool
	because                            string
}

// New returns routers that have not started yet. It stops the guard if the protocol is missing or too large.
func New(config Config, protocol Protocol, net network.Network, held tables.TypeSets, guard *model.Guard) *Routers {
	s := &Routers{
		Config: config, Net: net, Protocol: protocol, Held: held, guard: guard, Tallies: model.NewTallies[Tally](config.Warmup, config.Window),
		holders: make([]int32, config.Types+1), choices: sim.Stream(config.Seed, "strategy"), timeouts: sim.NewTournament[sim.Time](0),
		floods: floods{filling: none}, waiting: waitingRooms{byRouter: map[int32][]*Request{}},
	}
	s.me.all = s
	if !net.Alike() {
		s.newest = make([]int32, len(net.Adjacent))
	}
	for resourceType := 1; resourceType <= config.Types; resourceType++ {
		for _, routers := range held.Holders(resourceType) {
			s.holders[resourceType] += int32(bits.OnesCount64(routers))
		}
	}
	if config.Upkeep != "" {
		s.Tables = tables.New(config.Upkeep, &s.Net.Wiring, held, config.Types)
		s.SetupMessages = s.Tables.Learnt()
	}
	if protocol == nil {
		guard.Stop(fmt.Errorf("strategy %s has no New that returns a protocol", config.Name))
	} else {
		s.boundMemory()
	}
	return s
}

// Start starts every router now.
func (s *Routers) Start() {
	s.Emit(Event{Kind: Started})
	for s.me.id = 0; int(s.me.id) < s.Net.Routers() && s.guard.Err == nil; s.me.id++ {
		s.Protocol.OnStart(&s.me)
	}
}

// SetUp starts the routers before time 0, on a clock of its own, and lets their messages run out.
func (s *Routers) SetUp() {
	s.settingUp = true
	s.Start()
	for s.Net.NextPacket() != sim.Never && s.guard.Err == nil {
		s.Net.Now = s.Net.NextPacket()
		s.Receive()
		s.guard.Count(s.Net.Now, 1)
	}
	s.SetupMessages += s.Tallies.Total().SentMessages
	s.settingUp, s.Tallies = false, model.NewTallies[Tally](s.Warmup, s.Window)
	// The first wave can be far larger than any later one, and every checkpoint would copy its space.
	s.Net.Rewind()
	s.loads = sim.Pool[load]{}
}

// Keeper returns the strategy's tables, instant or its own, or nil.
func (s *Routers) Keeper() TableKeeper {
	if s.Tables != nil {
		return s.Tables
	}
	keeper, _ := s.Protocol.(TableKeeper)
	return keeper
}

// Clone returns an independent copy that answers to another guard, and that nobody watches.
func (s *Routers) Clone(guard *model.Guard) *Routers {
	c := new(*s)
	c.me.all, c.guard, c.Protocol, c.Net = c, guard, s.Protocol.Clone(), s.Net.Clone()
	if s.Tables != nil {
		c.Tables = s.Tables.Clone(&c.Net.Wiring)
	}
	c.Held, c.holders, c.Tallies, c.Spread = s.Held.Clone(), slices.Clone(s.holders), s.Tallies.Clone(), s.Spread.clone()
	c.searches, c.timeouts, c.loads, c.newest = s.searches.Clone(), s.timeouts.Clone(), s.loads.Clone(), slices.Clone(s.newest)
	c.floods, c.waiting, c.Feed = s.floods.clone(), s.waiting.clone(), model.Feed[Event]{}
	c.Watch(nil, false)
	return c
}

// Bytes estimates the memory that a Clone takes.
func (s *Routers) Bytes() int {
	bytes := int(unsafe.Sizeof(*s)+40*unsafe.Sizeof(Tally{})) + s.LiveBytes() + s.Net.FixedBytes() + s.Held.Bytes() + s.Spread.bytes() + 4*(len(s.holders)+len(s.newest))
	if s.Tables != nil {
		bytes += s.Tables.Bytes()
	}
	return bytes
}

// LiveBytes is the part of Bytes that no check of the scenario can foresee.
func (s *Routers) LiveBytes() int {
	return s.Protocol.Bytes() + s.Net.QueuedBytes() + s.floods.bytes() + int(unsafe.Sizeof(load{}))*len(s.loads.Slots) +
		int(unsafe.Sizeof(Request{})+8)*s.waiting.count + int(unsafe.Sizeof(search{})+32)*len(s.searches.Slots)
}

func (s *Routers) boundMemory() { s.guard.BoundMemory(s.Net.Now, s.LiveBytes()) }

// setAside notes that some things now take memory, and now and then checks how much they all take.
func (s *Routers) setAside(things int) {
	if s.unchecked += things; s.unchecked >= 1<<14 {
		s.unchecked = 0
		s.boundMemory()
	}
}
