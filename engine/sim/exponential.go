package sim

// The ziggurat of Marsaglia and Tsang (2000) covers exp(-x) with 256 layers of
// equal area. The lowest is a rectangle up to tailStart, and the tail beyond it.
const (
	layers    = 256
	tailStart = 7.69711747013104972
)

// Layer i is layerWidth[i] wide, and lies between layerFloor[i] and layerFloor[i+1].
var layerWidth, layerFloor = buildZiggurat()

func buildZiggurat() (width, floor [layers + 1]float64) {
	width[0], width[1], floor[1], floor[layers] = tailStart+1, tailStart, Exp(-tailStart), 1
	area := width[0] * floor[1]
	for i := 2; i < layers; i++ {
		floor[i] = floor[i-1] + area/width[i-1]
		width[i] = -Log(floor[i])
	}
	return width, floor
}

// Exponential returns an exponential number of mean 1. 98 draws in 100 need no logarithm.
func (r *Random) Exponential() float64 {
	for {
		bits := r.Uint64()
		i := bits % layers
		x := float64(fraction(bits) * layerWidth[i])
		switch {
		case x < layerWidth[i+1]:
			return x
		case i == 0:
			return tailStart + r.Exponential()
		case r.Uniform(layerFloor[i], layerFloor[i+1]) < Exp(-x):
			return x
		}
	}
}
