package topology

import "math"

// The math package's trigonometry differs in its last bits between processors, and latencies
// reach results. So these use only arithmetic and square roots, as sim.Exp does.

const earthRadius = 6371 // in kilometres

func (r *Router) onGlobe() bool { return r.Latitude != nil && r.Longitude != nil }

// kilometresBetween is the haversine formula.
func kilometresBetween(a, b *Router) float64 {
	north, east := sineOfDegrees((*a.Latitude-*b.Latitude)/2), sineOfDegrees((*a.Longitude-*b.Longitude)/2)
	cosines := sineOfDegrees(90-*a.Latitude) * sineOfDegrees(90-*b.Latitude)
	haversine := min(max(float64(north*north)+float64(cosines*east*east), 0), 1)
	// The tangent of a quarter of the angle, which is at most 1.
	tangent := math.Sqrt(haversine) / (1 + math.Sqrt(1-haversine))
	return 4 * earthRadius * arctangent(tangent)
}

func sineOfDegrees(degrees float64) float64 {
	x := math.Remainder(degrees, 360) * (math.Pi / 180)
	sum, term := 0.0, x
	for n := 1; n < 30; n += 2 {
		sum += float64(term)
		term = -term * x * x / float64((n+1)*(n+2))
	}
	return sum
}

// arctangent takes x from 0 to 1. Halving the angle makes the series converge quickly.
func arctangent(x float64) float64 {
	x /= 1 + math.Sqrt(1+float64(x*x))
	sum, power := 0.0, x
	for n := 1; n < 44; n += 2 {
		sum += power / float64(n)
		power = -power * x * x
	}
	return 2 * sum
}
