package tables

import "slices"

// Update is what one change cost.
type Update struct {
	// Routers are those that the upkeep names, or under Solution1 those whose entry changed.
	// The next change reuses the slice.
	Routers []int32
	// Cost is how many routers the modelled system updates.
	Cost int
}

func (t *Tables) update(routers []int32) Update {
	if t.upkeep == Solution1 {
		return Update{routers, t.routers}
	}
	return Update{routers, len(routers)}
}

// Drop stops believing that a router holds a type.
func (t *Tables) Drop(router int32, resourceType int) Update {
	if t.upkeep == Static || !t.Believes(router, resourceType) {
		return Update{}
	}
	var pointing []int32
	if t.upkeep == Solution2 {
		pointing = t.routingTo(router, resourceType)
	}
	t.believed.Set(router, resourceType, false)
	changed := t.raise(resourceType, router, t.wiring.Working(router))
	if t.upkeep == Solution2 {
		return t.update(pointing)
	}
	return t.update(changed)
}

// Announce believes that a router holds a type. It costs nothing if that was believed all along.
func (t *Tables) Announce(router int32, resourceType int) Update {
	if t.Believes(router, resourceType) {
		return Update{}
	}
	t.believed.Set(router, resourceType, true)
	if t.wiring.IsDown(router) {
		return t.update(nil)
	}
	return t.update(t.lower(resourceType, router, 1))
}

// RouterChanged repairs the tables after the wiring has lost a router or got it back.
func (t *Tables) RouterChanged(router int32, formerNeighbours []int32) Update {
	return t.repairEachType(func(resourceType int) []int32 {
		if t.wiring.IsDown(router) {
			return t.routerFailed(router, resourceType, formerNeighbours)
		}
		return t.routerReturned(router, resourceType)
	})
}

// LinkChanged repairs the tables after the wiring has lost a link or got it back.
func (t *Tables) LinkChanged(a, b int32) Update {
	down := t.wiring.IsCut(t.wiring.Arc(a, b))
	return t.repairEachType(func(resourceType int) []int32 { return t.linkChanged(a, b, resourceType, down) })
}

func (t *Tables) repairEachType(repair func(resourceType int) (changed []int32)) Update {
	if t.upkeep == Static {
		return Update{}
	}
	var routers []int32
	for resourceType := 1; resourceType <= len(t.entries)/t.routers; resourceType++ {
		routers = append(routers, repair(resourceType)...)
	}
	slices.Sort(routers)
	return t.update(slices.Compact(routers))
}
