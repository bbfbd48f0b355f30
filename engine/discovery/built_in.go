package discovery

import (
	"gridhop/engine/discovery/protocols"
	"gridhop/engine/discovery/tables"
)

// builtIn is every strategy that comes with Gridhop, in the order that the page lists them.
var builtIn = []Definition{
	followingTables(tables.Solution2, "rerouting", "Re-routing, Solution 2",
		"The routers that pointed at the offline resource update their tables, and the request starts again from its origin."),
	followingTables(tables.Solution1, "rerouting-full", "Re-routing, Solution 1",
		"Every router updates its table, and the request starts again from its origin."),
	followingTables(tables.Repair, "repair", "Local repair",
		"Only the routers whose entry changes update, and the request goes on from where it is."),
	followingTables(tables.Static, "static", "Static tables",
		"Tables never change, so a request that finds its resource offline fails."),
	{
		Name: "distance-vector", Label: "Distance vector",
		Help: "The paper's tables with no one in charge: a router tells its neighbours whenever its entry changes.",
		New:  func(s Setup) Protocol { return protocols.DistanceVector(s.vectorConfig()) },
	}, {
		Name: "learning", Label: "Learning",
		Help: "Distance vector that keeps bad news to itself: requests carry entries, and so put right the tables on their way.",
		New:  func(s Setup) Protocol { return protocols.Learning(s.vectorConfig()) },
	}, {
		Name: "hybrid", Label: "Hybrid", Help: "No tables: a router asks its neighbours, and picks one at random only if none has the type online.",
		Reason: "no neighbour has the type online, so it picks one at random",
		Kind:   Idealised, New: func(Setup) Protocol { return protocols.Hybrid() },
	}, {
		Name: "random-walk", Label: "Random walk", Help: "No tables: a router that cannot serve the request passes it to a random neighbour.",
		Reason: "it cannot serve the request, and picks a neighbour at random",
		Kind:   Idealised, New: func(Setup) Protocol { return protocols.RandomWalk() },
	}, {
		Name: "non-backtracking", Label: "Non-backtracking walk", Help: "A random walk that turns straight back only at a dead end.",
		Reason: "it cannot serve the request, and picks at random, sending it back only if it must",
		Kind:   Idealised, New: func(Setup) Protocol { return protocols.NonBacktracking() },
	}, {
		Name: "flooding", Label: "Flooding", Help: "No tables: each router that cannot serve the request passes it once to all its other neighbours.",
		Kind: Idealised, NoHopLimit: true, New: func(s Setup) Protocol { return protocols.Flooding(s.Scenario.Requests.TTL) },
	},
}

func followingTables(upkeep tables.Upkeep, name, label, help string) Definition {
	return Definition{
		Name: name, Label: label, Help: help, Kind: Idealised, Tables: upkeep, NoHopLimit: true,
		New: func(Setup) Protocol { return protocols.Tables(upkeep) },
	}
}

func (s Setup) vectorConfig() protocols.VectorConfig {
	settings := s.Scenario.DistanceVector
	switch {
	case settings.Infinity != 0:
	case s.MayFail: // what is left of the network may be one long line
		settings.Infinity = max(16, 1+s.Network.Routers())
	default:
		settings.Infinity = max(16, 2+2*s.Network.Depth())
	}
	return protocols.VectorConfig{
		Graph: *s.Network.Graph, Types: s.Scenario.Resources.Types, Infinity: int32(settings.Infinity), Wait: settings.Wait,
		PoisonReverse: settings.PoisonReverse, AtOnce: settings.Announce == AtOnce,
	}
}
