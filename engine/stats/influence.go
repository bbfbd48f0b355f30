package stats

import (
	"math"
	"slices"
)

// Influence is how much of a measure's variance over the sampled sets goes with one range alone.
type Influence struct {
	Path  string  `json:"path"`
	Share float64 `json:"share"`
	// Matters is true if the share is more than chance would give, and not negligible.
	Matters bool `json:"matters"`
	// TooFew is true if it does not, but the sets are too few to say that the range has little effect.
	TooFew bool `json:"tooFew,omitempty"`
}

// negligibleShare is about what one strong range lends to another, when few sets are not quite evenly spread.
const negligibleShare = 0.02

// EnoughSets is the fewest in which a range that does not stand out can be said to have little effect. Even
// then, that is not said of a largeShare.
const (
	EnoughSets = 32
	largeShare = 0.15
)

// Grouping sorts the sets by one range, into equal parts of it or by its values.
type Grouping struct {
	Path   string
	Groups int
	Of     []uint8 // by set
}

// effect is what the means of a grouping's groups explain.
type effect struct {
	means   []float64
	squares float64
	degrees int
}

func (g Grouping) fit(values []float64) effect {
	fit, counts := effect{means: make([]float64, g.Groups), degrees: -1}, make([]float64, g.Groups)
	for set, value := range values {
		if !math.IsNaN(value) {
			fit.means[g.Of[set]] += value
			counts[g.Of[set]]++
		}
	}
	for group, count := range counts {
		if count > 0 {
			fit.squares += fit.means[group] * fit.means[group] / count
			fit.means[group] /= count
			fit.degrees++
		}
	}
	return fit
}

// Influences is an analysis of variance of one value for each set, or NaN. It takes out the strongest range's
// effect first, then the strongest of the rest, and so on. What is left, from interactions and the
// seeds, shows how much a range would seem to explain by chance. The strongest comes first.
func Influences(groupings []Grouping, values []float64) []Influence {
	known := slices.DeleteFunc(slices.Clone(values), math.IsNaN)
	if len(known) == 0 {
		return []Influence{}
	}
	mean, total := moments(known)
	rest := make([]float64, len(values))
	for set, value := range values {
		rest[set] = value - mean
	}
	var influences []Influence
	var effects []effect
	unexplained, degrees := total, len(known)-1
	for waiting := slices.Clone(groupings); len(waiting) > 0; {
		i, strongest := strongestEffect(waiting, rest)
		for set := range rest {
			rest[set] -= strongest.means[waiting[i].Of[set]]
		}
		influences, effects = append(influences, Influence{Path: waiting[i].Path, TooFew: len(known) < EnoughSets}), append(effects, strongest)
		unexplained, degrees = unexplained-strongest.squares, degrees-strongest.degrees
		waiting = slices.Delete(waiting, i, i+1)
	}
	if total == 0 || degrees < 1 {
		return influences
	}
	noise := max(unexplained, 0) / float64(degrees)
	for i, effect := range effects {
		share := max(effect.squares-float64(float64(effect.degrees)*noise), 0) / total
		influences[i].Share = math.Round(share*1000) / 1000
		influences[i].Matters = share >= negligibleShare && effect.squares > noise*beyondChance(effect.degrees, degrees)
		influences[i].TooFew = !influences[i].Matters && (influences[i].TooFew || share >= largeShare)
	}
	slices.SortStableFunc(influences, func(a, b Influence) int { return int(math.Round(1000 * (b.Share - a.Share))) })
	return influences
}

func strongestEffect(groupings []Grouping, values []float64) (index int, strongest effect) {
	for i, g := range groupings {
		if fit := g.fit(values); i == 0 || fit.squares > strongest.squares {
			index, strongest = i, fit
		}
	}
	return index, strongest
}

// beyondChance is a sum of squares, in units of the noise, that chance passes about once in a hundred times or less.
// It is four standard deviations above the mean of chi-squared, and more if few sets measured the noise.
func beyondChance(degrees, noiseDegrees int) float64 {
	k := float64(degrees)
	return (k + math.Sqrt(32*k)) * (1 + 10/float64(noiseDegrees))
}
