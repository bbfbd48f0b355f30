package wire

// JobsFrame is a frame of the jobs model.
type JobsFrame struct {
	Labels               []string // of the sites; only in the first frame of a run
	History              float64  // how much past time the Gantt chart shows
	Sites                []SiteState
	Services             []ServiceState // empty under a strategy without them
	Zones                []ZoneState    // empty if there is only one, and it cannot fail
	Regrouped            float64        // the beat at which they last changed
	Replicas             []Replica
	Outages              []Outage
	ZoneOutages          []Outage
	SavePeriod, SaveCost float64 // a replica's saves end at each period from its start; 0 without checkpoints
	Waiting              int32
	Queue                []int32 // the first of the waiting jobs
	Rejected             []Rejection
}

// SiteState is a site at the end of a frame.
type SiteState struct {
	Processors, Capacity, InUse int32
	Zone                        int32
	Availability                float32 // the one that strategies plan with
	Up                          bool
}

// ServiceState is a group of sites that run each job together.
type ServiceState struct {
	Members                 []int32
	Availability, Threshold float32
	Measured                float32 // negative until some time has passed
	FallsShort              bool
}

// ZoneState is a set of sites that can fail together.
type ZoneState struct {
	Name         string
	Availability float32
	Up           bool
}

// Replica is a bar of the Gantt chart. While it runs, When ends at its planned finish.
type Replica struct {
	Job, Site, Lane, Processors int32
	Fate                        Fate
	When, Beats                 Span
	Deadline                    float64 // 0 for none
}

// Fate is how a replica ended.
type Fate uint8

// The fates.
const (
	Running Fate = iota
	Finished
	Killed
	Withdrawn
)

// Outage is a time that a site or zone was down.
type Outage struct {
	Index int32
	When  Span
}

// Rejection is a job that was turned away a few beats ago.
type Rejection struct {
	Job  int32
	Beat float64
}
