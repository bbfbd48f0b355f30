package network

import (
	"maps"

	"gridhop/engine/model"
	"gridhop/engine/sim"
	"gridhop/engine/topology"
)

// ChurnSettings describe the random failures of routers and links.
type ChurnSettings struct {
	RouterRate   float64  `json:"routerRate" default:"0" min:"0" max:"1000000" usual:"0,1" unit:"per time unit" label:"Router failure rate" help:"How many working routers fail, at random times, over the whole network."`
	LinkRate     float64  `json:"linkRate" default:"0" min:"0" max:"1000000" usual:"0,1" unit:"per time unit" label:"Link failure rate" help:"How many working links fail, at random times, over the whole network."`
	MeanDowntime sim.Time `json:"meanDowntime" default:"20" min:"0.000001" max:"1000000000" usual:"1,200" unit:"time units" label:"Mean time to repair" help:"A router or link comes back after an exponential time of this mean."`
}

// Churn decides those failures and their repairs. Its caller carries them out.
type Churn struct {
	settings             ChurnSettings
	random               sim.Random
	nextRouter, nextLink sim.Time
	links                []topology.Link // never changed
	repairs              sim.Queue[repair]
	started              int
	causes               map[Part]int // the number of the failure that holds each part down
}

type repair struct {
	part    Part
	failure int
}

// NewChurn returns the churn of a graph from time 0.
func NewChurn(settings ChurnSettings, graph *topology.Graph, seed int) Churn {
	c := Churn{settings: settings, random: sim.Stream(seed, "churn"), causes: map[Part]int{}}
	if settings.LinkRate > 0 {
		c.links = graph.Links()
	}
	c.nextRouter, c.nextLink = c.after(0, settings.RouterRate), c.after(0, settings.LinkRate)
	return c
}

// after returns the next event of a Poisson process.
func (c *Churn) after(now sim.Time, rate float64) sim.Time {
	if rate == 0 {
		return sim.Never
	}
	return now.After(max(sim.FromUnits(c.random.Exponential()/rate), sim.Tick))
}

// NextFailure returns when Fail must be called.
func (c *Churn) NextFailure() sim.Time { return min(c.nextRouter, c.nextLink) }

// NextRepair returns when Repair must be called.
func (c *Churn) NextRepair() sim.Time { return c.repairs.Next() }

// Fail draws the part that fails now, unless all have failed already.
func (c *Churn) Fail(n *Network, guard *model.Guard) (victim Part, found bool) {
	if n.Now == c.nextRouter {
		c.nextRouter = c.after(n.Now, c.settings.RouterRate)
		victim, found = c.drawWorking(n, guard, n.Routers(), func(i int) Part { return Part{int32(i), int32(i)} })
	} else {
		c.nextLink = c.after(n.Now, c.settings.LinkRate)
		victim, found = c.drawWorking(n, guard, len(c.links), func(i int) Part { return Part{c.links[i][0], c.links[i][1]} })
	}
	if found {
		c.started++
		c.causes[victim] = c.started
		downtime := max(sim.Ticks(c.random.Exponential()*float64(c.settings.MeanDowntime)), sim.Tick)
		c.repairs.Push(n.Now.After(downtime), c.started, repair{victim, c.started})
	}
	return victim, found
}

// drawWorking picks uniformly among the parts that have not failed. It lists them only if several draws miss.
func (c *Churn) drawWorking(n *Network, guard *model.Guard, count int, nth func(int) Part) (_ Part, found bool) {
	const tries = 32
	for range min(tries, count) {
		if drawn := nth(c.random.Below(count)); !n.HasFailed(drawn) {
			return drawn, true
		}
	}
	var working []Part
	for i := range count {
		if !n.HasFailed(nth(i)) {
			working = append(working, nth(i))
		}
	}
	guard.Charge(n.Now, count)
	if working == nil {
		return Part{}, false
	}
	return working[c.random.Below(len(working))], true
}

// Repair returns the part that comes back now, unless it has been released since it failed.
func (c *Churn) Repair() (part Part, found bool) {
	due := c.repairs.Pop()
	if c.causes[due.part] != due.failure {
		return Part{}, false
	}
	c.Release(due.part)
	return due.part, true
}

// Release takes a part out of the churn's hands, so that what a script takes down stays down.
func (c *Churn) Release(p Part) { delete(c.causes, Part{min(p.A, p.B), max(p.A, p.B)}) }

// Clone returns an independent copy.
func (c Churn) Clone() Churn {
	c.repairs, c.causes = c.repairs.Clone(), maps.Clone(c.causes)
	return c
}

// Bytes estimates the memory that a Clone takes.
func (c *Churn) Bytes() int { return 64 * c.repairs.Len() }
