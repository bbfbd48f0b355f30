package program

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"gridhop/engine/jobs"
	"gridhop/engine/sim"
)

// grid is the state of a program's grid: the run of the present call.
type grid struct {
	*scheduler
	at      *jobs.Grid
	lastJob int // the number of the one that the call last looked at, or 0
}

// A site or a job always shows the present, so a program may keep one in its memory.
type (
	site      = object[siteState]
	siteState struct {
		*grid
		index int32
	}
	job      = object[jobState]
	jobState struct {
		*grid
		slot   int32
		number int
	}
)

var (
	gridClass class[grid]
	siteClass class[siteState]
	jobClass  class[jobState]
)

func init() {
	gridClass.define("grid",
		field("now", "The time, in seconds.", func(g *grid) starlark.Value { return units(g.at.Now()) }),
		costlyField("sites", "All sites, in the scenario's order.", func(g *grid) (starlark.Value, error) { return g.list(slices.Clone(g.sites)) }),
		costlyField("waiting", "The jobs without a replica, shortest first.", func(g *grid) (starlark.Value, error) { return g.jobsIn(g.at.Waiting()) }),
		costlyField("running", "The jobs with a replica, oldest first.", func(g *grid) (starlark.Value, error) { return g.jobsIn(g.at.Running()) }),
		field("memory", "A dict that lasts from call to call.", func(g *grid) starlark.Value { return g.memory }),
		field("mean_repair", "The mean time for which a site stays down.", func(g *grid) starlark.Value { return units(g.at.MeanRepair()) }),
		act("start(job, sites)", "Give a waiting or running job a replica on each of a list of sites. Each must be up and have room, and the replicas must be able to meet the deadline.", (*grid).start),
		act("cancel(job, site)", "Take back a replica. If it was the job's last, the attempt has failed.", (*grid).cancel),
		act("wake(delay)", "Have schedule called after a delay, even if nothing changes.", (*grid).wake),
		method("random(n)", "A whole number from 0 to n - 1.", func(g *grid, args starlark.Tuple) (starlark.Value, error) { return random(args[0], g.at.Random) }),
		act("say(text)", "Add to the narration, as print does.", (*grid).narrate),
	)
	siteClass.define("site",
		field("id", "Its name.", func(s *siteState) starlark.Value { return starlark.String(s.scenario.Sites[s.index].ID) }),
		field("zone", `Sites of one zone can fail together. It is "" if none is given.`, func(s *siteState) starlark.Value { return starlark.String(s.scenario.Sites[s.index].Zone) }),
		field("processors", "How many it has.", func(s *siteState) starlark.Value { return starlark.MakeInt(int(s.at.Processors(s.index))) }),
		field("free", "How many processors a job could have now. It is 0 while the site is down.", func(s *siteState) starlark.Value { return starlark.MakeInt(int(s.at.Free(s.index))) }),
		field("up", "Whether it is up.", func(s *siteState) starlark.Value { return starlark.Bool(s.at.Up(s.index)) }),
		field("availability", "The share of time that it is expected to be up.", func(s *siteState) starlark.Value { return starlark.Float(s.at.Availability(s.index)) }),
	)
	jobClass.define("job",
		field("number", "It counts from 1 in order of arrival.", func(j *jobState) starlark.Value {
			j.lastJob = j.number
			return starlark.MakeInt(j.number)
		}),
		jobField("processors", "How many each replica needs, all at one site.", func(j *jobState) starlark.Value { return starlark.MakeInt(int(j.at.Needs(j.slot))) }),
		jobField("runtime", "Its whole work, in seconds.", func(j *jobState) starlark.Value { return units(j.at.Runtime(j.slot)) }),
		jobField("remaining", "The time that a new replica would need. Without checkpoints that is the runtime.", func(j *jobState) starlark.Value { return units(j.at.Remaining(j.slot)) }),
		jobField("deadline", "The time by which it must finish, or None. A waiting job is rejected once it cannot.", (*jobState).deadline),
		jobField("attempts", "How often it has gone from waiting to running.", func(j *jobState) starlark.Value { return starlark.MakeInt(j.at.Attempts(j.slot)) }),
		costlyField("sites", "Where its replicas run, oldest first.", (*jobState).replicaSites),
	)
}

func (g *grid) say(text string) {
	switch {
	case g.at == nil && len(g.unsaid) < mostUnsaid:
		g.unsaid = append(g.unsaid, shorten(text, longestSaid))
	case g.at != nil && g.at.Watched():
		g.at.Say(shorten(text, longestSaid))
	}
}

func (g *grid) jobsIn(slots []int32) (starlark.Value, error) {
	list := make([]starlark.Value, len(slots))
	for i, slot := range slots {
		number := g.at.Number(slot)
		list[i] = &job{class: &jobClass, number: number, self: jobState{g, slot, number}}
	}
	return starlark.NewList(list), g.pay(listSteps + objectSteps*len(list) + g.open)
}

// look refuses a job that has ended, whose slot may now be another's.
func (j *jobState) look() error {
	j.lastJob = j.number
	if j.at.Number(j.slot) != j.number {
		return fmt.Errorf("job %d has ended; first ask whether it is in grid.waiting or grid.running", j.number)
	}
	return nil
}

func jobField(name, help string, get func(*jobState) starlark.Value) member[jobState] {
	return costlyField(name, help, func(j *jobState) (starlark.Value, error) {
		if err := j.look(); err != nil {
			return nil, err
		}
		return get(j), nil
	})
}

func (j *jobState) deadline() starlark.Value {
	if j.at.Deadline(j.slot) == sim.Never {
		return starlark.None
	}
	return units(j.at.Deadline(j.slot))
}

func (j *jobState) replicaSites() (starlark.Value, error) {
	if err := j.look(); err != nil {
		return nil, err
	}
	var sites []starlark.Value
	for replica := range j.at.ReplicasOf(j.slot) {
		sites = append(sites, j.sites[j.at.Replica(replica).Site])
	}
	slices.Reverse(sites)
	return j.list(sites)
}

func slotOf(v starlark.Value) (int32, error) {
	j, isJob := v.(*job)
	if !isJob {
		return 0, wrong(v, "a job")
	}
	return j.self.slot, j.self.look()
}

func (g *grid) start(args starlark.Tuple) error {
	slot, err := slotOf(args[0])
	if err != nil {
		return err
	}
	given, isList := args[1].(starlark.Iterable)
	if !isList {
		return wrong(args[1], "a list of sites, such as [site]")
	}
	var sites []int32
	for v := range starlark.Elements(given) {
		s, isSite := v.(*site)
		if !isSite {
			return wrong(v, "one of grid.sites")
		}
		sites = append(sites, s.self.index)
	}
	g.at.Start(slot, sites...)
	return g.settle(postSteps*len(sites) + len(g.sites))
}

func (g *grid) cancel(args starlark.Tuple) error {
	slot, err := slotOf(args[0])
	if err != nil {
		return err
	}
	s, isSite := args[1].(*site)
	if !isSite {
		return wrong(args[1], "one of job.sites")
	}
	g.at.Cancel(slot, s.self.index)
	return g.settle(postSteps + len(g.sites))
}

func (g *grid) wake(args starlark.Tuple) error {
	wait, err := delay(args[0])
	if err != nil {
		return err
	}
	g.noteTimer(g.at.Now(), wait)
	g.at.Wake(wait)
	return g.settle(postSteps)
}

// settle pays for an act, and ends the call if the engine has refused it.
func (g *grid) settle(steps int) error {
	if g.at.Stopped() {
		return errStopped
	}
	return g.pay(steps)
}
