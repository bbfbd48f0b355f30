package jobs

import (
	"gridhop/engine/cluster"
	"gridhop/engine/jobs/adaptive"
	"gridhop/engine/jobs/amje"
)

// These are described where they come from. They stand here so that a scenario, a strategy or an observer needs only one package.
type (
	Site               = cluster.Site
	FailureSettings    = cluster.FailureSettings
	CheckpointSettings = cluster.CheckpointSettings
	Interval           = cluster.Interval
	OutageTrace        = cluster.OutageTrace
	Node               = cluster.Node
	Step               = cluster.Step
	Action             = cluster.Action
	MarketSettings     = amje.MarketSettings
	Threshold          = amje.Threshold
	AMJESettings       = amje.Settings
	AdaptiveSettings   = adaptive.Settings

	Scheduler = cluster.Scheduler
	Quiet     = cluster.Quiet
	Broker    = cluster.Broker
	Locator   = cluster.Locator
	Grid      = cluster.Grid
	Service   = cluster.Service
	Event     = cluster.Event
	EventKind = cluster.EventKind
	Ending    = cluster.Ending
	ZoneState = cluster.ZoneState
	Trade     = amje.Trade
	Grouping  = amje.Grouping
)

// So do their constants.
const (
	MaxProcessors                            = cluster.MaxProcessors
	Exponential, Weibull, Traced, NoFailures = cluster.Exponential, cluster.Weibull, cluster.Traced, cluster.NoFailures
	Known, Grey, Stale, Young                = cluster.Known, cluster.Grey, cluster.Stale, cluster.Young
	Rising, Falling, Game                    = amje.Rising, amje.Falling, amje.Game
	MostAvailable, LeastUsed                 = amje.MostAvailable, amje.LeastUsed
	AllReplicas, OneCopy                     = amje.AllReplicas, amje.OneCopy

	DoJob, DoKill, DoSiteAvailability          = cluster.DoJob, cluster.DoKill, cluster.DoSiteAvailability
	DoSiteDown, DoSiteUp, DoZoneDown, DoZoneUp = cluster.DoSiteDown, cluster.DoSiteUp, cluster.DoZoneDown, cluster.DoZoneUp

	Arrived, Started, Replicated, ReplicaEnded = cluster.Arrived, cluster.Started, cluster.Replicated, cluster.ReplicaEnded
	Requeued, Completed, Rejected              = cluster.Requeued, cluster.Completed, cluster.Rejected
	SiteDown, SiteUp, Unchanged                = cluster.SiteDown, cluster.SiteUp, cluster.Unchanged
	AvailabilityChanged, Forecasted, Replanned = cluster.AvailabilityChanged, cluster.Forecasted, cluster.Replanned
	ZoneDown, ZoneUp, ZoneUnchanged            = cluster.ZoneDown, cluster.ZoneUp, cluster.ZoneUnchanged
	NothingKilled, Passed, Said                = cluster.NothingKilled, cluster.Passed, cluster.Said

	Running, Finished, Killed, Cancelled, TakenBack   = cluster.Running, cluster.Finished, cluster.Killed, cluster.Cancelled, cluster.TakenBack
	MissedDeadline, OutOfAttempts, TooLarge, Stranded = cluster.MissedDeadline, cluster.OutOfAttempts, cluster.TooLarge, cluster.Stranded
)
