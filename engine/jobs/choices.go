package jobs

import "gridhop/engine/setting"

// Distribution is that of a site's up and down times.
type Distribution string

// The distributions.
const (
	Exponential Distribution = "exponential"
	Weibull     Distribution = "weibull"
	Traced      Distribution = "trace"
	NoFailures  Distribution = "none"
)

// Choices lists the distributions.
func (Distribution) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(Exponential), Label: "Exponential", Help: "A site is as likely to fail at one moment as at any other."},
		{Name: string(Weibull), Label: "Weibull", Help: "The same means, with a chosen shape."},
		{Name: string(Traced), Label: "From a file", Help: "The outages of a recorded trace, which also gives the availabilities and the mean repair time."},
		{Name: string(NoFailures), Label: "Only scripted", Help: "Only scripted outages happen. Strategies still plan with the availabilities."},
	}
}

func (d Distribution) isRandom() bool { return d == Exponential || d == Weibull }

// Forecast is where the strategies' availabilities come from.
type Forecast string

// The forecasts.
const (
	Known Forecast = "known"
	Grey  Forecast = "grey"
	Stale Forecast = "stale"
)

// Choices lists the forecasts.
func (Forecast) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(Known), Label: "Known", Help: "Strategies are told each site's true availability."},
		{Name: string(Grey), Label: "Grey model", Help: "GM(1,1) predicts each site's availability from its last measured periods."},
		{Name: string(Stale), Label: "Stale", Help: "Strategies keep the availabilities that the sites began with."},
	}
}

// Curve is how price depends on availability.
type Curve string

// The curves.
const (
	Rising  Curve = "rising"
	Falling Curve = "falling"
)

// Choices lists the curves.
func (Curve) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(Rising), Label: "Rising", Help: "A more available service costs more, as in the paper's section 3.1."},
		{Name: string(Falling), Label: "Falling", Help: "A more available service costs less, as in the paper's equation 5."},
	}
}

// ThresholdRule is a way to choose thresholds.
type ThresholdRule string

// Game lets each service choose the threshold of greatest utility.
const Game ThresholdRule = "game"

// Choices lists the rules.
func (ThresholdRule) Choices() []setting.Choice {
	return []setting.Choice{{Name: string(Game), Label: "Pricing game", Help: "Each service takes the availability whose price gives it the most utility."}}
}

// ServiceChoice is how AMJE chooses among the services with room.
type ServiceChoice string

// The choices of service.
const (
	MostAvailable ServiceChoice = "most-available"
	LeastUsed     ServiceChoice = "least-used"
)

// Choices lists the choices of service.
func (ServiceChoice) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(MostAvailable), Label: "Most available", Help: "The one whose up members have the highest combined availability."},
		{Name: string(LeastUsed), Label: "Least used", Help: "The one whose sites have run the least, for each processor that it bought."},
	}
}

// Pay is what the sites are paid for.
type Pay string

// The ways to pay.
const (
	AllReplicas Pay = "all-replicas"
	OneCopy     Pay = "one-copy"
)

// Choices lists the ways to pay.
func (Pay) Choices() []setting.Choice {
	return []setting.Choice{
		{Name: string(AllReplicas), Label: "All replicas", Help: "Every replica of a completed job, dead ones too."},
		{Name: string(OneCopy), Label: "One copy", Help: "One full run of each completed job."},
	}
}

// IntervalRule is a way to choose the checkpoint interval.
type IntervalRule string

// Young is the interval that wastes the least time, to first order (Young, 1974).
const Young IntervalRule = "young"

// Choices lists the rules.
func (IntervalRule) Choices() []setting.Choice {
	return []setting.Choice{{Name: string(Young), Label: "Young's rule", Help: "The square root of 2 x the time to save x the median of the sites' mean up times."}}
}
