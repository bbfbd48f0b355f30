package experiment

import (
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/setting"
	"gridhop/engine/stats"
)

const (
	// DefaultSamples is how many sets of values a sweep draws from its ranges unless it says otherwise.
	DefaultSamples = 128
	maxRanges      = stats.Dimensions
	maxRangeValues = 100
)

// The scales of a Range.
const (
	Linear      = "linear"
	Logarithmic = "log"
)

// Range is what a setting is sampled from: the numbers between two ends, or else a list of values.
type Range struct {
	Path   string            `json:"path"`
	From   *float64          `json:"from,omitempty"`
	To     *float64          `json:"to,omitempty"`
	Scale  string            `json:"scale,omitempty"`
	Values []json.RawMessage `json:"values,omitempty"`
}

// ParseRange reads a range as it is typed: "0.8..0.99", "100..2000:log" or "known,grey".
func ParseRange(path, text string) (Range, error) {
	r := Range{Path: strings.TrimSpace(path)}
	ends, scale, _ := strings.Cut(text, ":")
	from, to, hasEnds := strings.Cut(ends, "..")
	if !hasEnds {
		r.Values = Vary(path, text).Values()
		return r, r.check()
	}
	read := func(end string, into **float64) bool {
		return json.Unmarshal(setting.Literal(strings.TrimSpace(end)), into) == nil
	}
	if strings.Contains(ends, "...") || !read(from, &r.From) || !read(to, &r.To) {
		return r, errors.New("expected two numbers with two dots between, such as 0.8..0.99 or 100..2000:log")
	}
	r.Scale = strings.TrimSpace(scale)
	return r, r.check()
}

// Values lists what the points of an axis of one path give it.
func (a Axis) Values() (values []json.RawMessage) {
	for _, point := range a {
		values = append(values, point[0].Value)
	}
	return values
}

// check needs no scenario. Whether the setting takes the values is checked with one.
func (r Range) check() error {
	refuse := func(reason string, args ...any) error { return setting.Refuse("", reason, args...) }
	switch {
	case r.Path == "":
		return refuse("needs the path of a setting")
	case r.Path == "strategy":
		return refuse("cannot sample the strategy; list strategies on an axis, so that each meets every set")
	case r.Values != nil && (r.From != nil || r.To != nil || r.Scale != ""):
		return refuse("takes either values, or from, to and scale")
	case r.Values != nil && (len(r.Values) < 2 || len(r.Values) > maxRangeValues):
		return refuse("needs two ends, such as 0.8..0.99, or a list of 2 to %d values", maxRangeValues)
	case r.Values != nil:
		return nil
	case r.From == nil || r.To == nil:
		return refuse("needs both from and to, or else values")
	case *r.From >= *r.To:
		return refuse("must go from a lower number to a higher, not from %v to %v", *r.From, *r.To)
	case !slices.Contains([]string{"", Linear, Logarithmic}, r.Scale):
		return refuse("%s", setting.Unknown("scale", r.Scale, []string{Linear, Logarithmic}))
	case r.Scale == Logarithmic && *r.From <= 0:
		return refuse("must start above 0 to be logarithmic")
	}
	return nil
}

// Bounds is an axis of the range's ends, or of its values.
func (r Range) Bounds() (axis Axis) {
	values := r.Values
	if values == nil {
		values = []json.RawMessage{numberJSON(*r.From), numberJSON(*r.To)}
	}
	for _, value := range values {
		axis = append(axis, Point{{r.Path, value}})
	}
	return axis
}

func numberJSON(x float64) json.RawMessage {
	data, _ := json.Marshal(x) // it is finite
	return data
}

// WithRange returns the sweep with one more range, or with it in place of a range or an axis of that one path.
func (s Sweep) WithRange(r Range) Sweep {
	s.Axes = slices.DeleteFunc(slices.Clone(s.Axes), func(axis Axis) bool { return slices.Equal(axis.Paths(), []string{r.Path}) })
	s.Ranges = replaceOrAdd(s.Ranges, r, func(old Range) bool { return old.Path == r.Path })
	return s
}

// Fix returns the sweep without its ranges of the setting at path, or of that setting's parts.
func (s Sweep) Fix(path string) Sweep {
	left := slices.DeleteFunc(slices.Clone(s.Ranges), func(r Range) bool { return Contains(path, r.Path) })
	if len(left) == 0 && len(s.Ranges) > 0 {
		s.Samples = 0
	}
	s.Ranges = left
	return s
}
