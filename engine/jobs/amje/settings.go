package amje

import (
	"github.com/goccy/go-json"

	"gridhop/engine/setting"
)

// MarketSettings are the terms of the pricing game.
type MarketSettings struct {
	Curve          Curve      `json:"curve" default:"rising" label:"Price curve" help:"How a service's price depends on its availability."`
	MinPrice       float64    `json:"minPrice" default:"0" min:"0" max:"1000000000" usual:"0,200" label:"Lowest price" help:"The price at the cheap end of the curve."`
	MaxPrice       float64    `json:"maxPrice" default:"125" min:"0" max:"1000000000" usual:"0,500" label:"Highest price" help:"The price at the dear end of the curve."`
	WholesalePrice float64    `json:"wholesalePrice" default:"25" min:"0" max:"1000000000" usual:"0,100" unit:"per processor-hour" label:"Wholesale price" help:"What the sites are paid."`
	Pay            Pay        `json:"pay" default:"all-replicas" label:"Payment" help:"Which processor-hours of a completed job earn the wholesale price."`
	B              [2]float64 `json:"b" default:"[300,500]" min:"0" max:"1000000000" usual:"0,1000" label:"Demand at price 0 (b)" help:"Each service draws its b from this range. Its demand at price p is b - K p."`
	K              [2]float64 `json:"k" default:"[1,2]" min:"0.000001" max:"1000000000" usual:"0.5,5" label:"Price sensitivity (K)" help:"Each service draws its K from this range."`
}

// Settings say how available a service must be.
type Settings struct {
	Threshold    Threshold     `json:"threshold" default:"game" label:"Threshold" help:"The combined availability that each service must reach: a number, or game to let the pricing game choose."`
	MaxThreshold float64       `json:"maxThreshold" default:"0.95" min:"0" max:"1" when:"threshold=game" label:"Threshold ceiling" help:"The highest threshold that the game may choose."`
	Choice       ServiceChoice `json:"choice" default:"most-available" label:"Choice of service" help:"Which of the services with room gets a job."`
}

// Threshold is a Rule if it has one, else a Fixed number.
type Threshold struct {
	Fixed float64 `min:"0" max:"1"`
	Rule  ThresholdRule
}

// Alternatives marks Threshold as a number or a word.
func (Threshold) Alternatives() {}

// MarshalJSON writes the rule if there is one, else the number.
func (t Threshold) MarshalJSON() ([]byte, error) {
	if t.Rule != "" {
		return json.Marshal(t.Rule)
	}
	return json.Marshal(t.Fixed)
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
