package stats

import "math/bits"

// Dimensions is how many coordinates Sobol has.
const Dimensions = 16

// sobolTable starts each dimension after the first, by the numbers of Joe and Kuo, "Constructing Sobol
// sequences with better two-dimensional projections" (2008). The polynomial's coefficients are its bits.
var sobolTable = [Dimensions - 1]struct {
	polynomial uint32
	initial    []uint32
}{
	{3, []uint32{1}}, {7, []uint32{1, 3}}, {11, []uint32{1, 3, 1}}, {13, []uint32{1, 1, 1}},
	{19, []uint32{1, 1, 3, 3}}, {25, []uint32{1, 3, 5, 13}},
	{37, []uint32{1, 1, 5, 5, 17}}, {41, []uint32{1, 1, 5, 5, 5}}, {47, []uint32{1, 1, 7, 11, 19}},
	{55, []uint32{1, 1, 5, 1, 1}}, {59, []uint32{1, 1, 1, 3, 11}}, {61, []uint32{1, 3, 5, 5, 31}},
	{67, []uint32{1, 3, 3, 9, 7, 49}}, {91, []uint32{1, 1, 1, 15, 21, 21}}, {97, []uint32{1, 3, 1, 13, 27, 49}},
}

// Sobol returns one coordinate of the first points of Sobol's sequence. It cuts 0 to 1 into a power of two
// of equal strata, at least one for each point, and gives the middle of each point's stratum.
func Sobol(dimension, points int) (places []float64, strata int) {
	depth := bits.Len(uint(points - 1))
	directions := sobolDirections(dimension, depth)
	places, strata = make([]float64, points), 1<<depth
	for point := range places {
		var stratum uint32
		for bit, direction := range directions {
			if point>>bit&1 == 1 {
				stratum ^= direction << (depth - 1 - bit)
			}
		}
		places[point] = (float64(stratum) + 0.5) / float64(strata)
	}
	return places, strata
}

func sobolDirections(dimension, depth int) []uint32 {
	m := make([]uint32, depth)
	for i := range m {
		if dimension == 0 {
			m[i] = 1
			continue
		}
		row := sobolTable[dimension-1]
		degree := len(row.initial)
		if i < degree {
			m[i] = row.initial[i]
			continue
		}
		m[i] = m[i-degree]
		for back := 1; back <= degree; back++ {
			m[i] ^= (row.polynomial >> (degree - back) & 1) * m[i-back] << back
		}
	}
	return m
}
