package formats

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

func isMatrixMarket(f *file) bool {
	return strings.Contains(strings.ToLower(clip(f.text)), "%matrixmarket")
}

// readMatrixMarket reads a sparse square matrix. Each row is a router, and each entry that is not 0 a link.
func readMatrixMarket(n *network) error {
	m, entries := numbered{network: n}, 0
	for number, line := range lines(n.text) {
		words := strings.Fields(strings.ToLower(clip(line)))
		var err error
		switch {
		case strings.HasSuffix(words[0], "%matrixmarket"):
			n.directed = slices.Contains(words, "general")
			if !slices.Contains(words, "coordinate") {
				err = foreign{name: "a dense Matrix Market array", advice: "save it as a sparse matrix, in coordinate format"}
			}
		case line[0] == '%':
		case m.countsLine == 0 && (len(words) != 3 || words[0] != words[1]):
			err = errors.New(`a network's matrix is square, with a size such as "12 12 17"`)
		case m.countsLine == 0:
			err = m.counts(number, words[1:])
		case len(words) > 2 && !slices.ContainsFunc(words[2:], isNotZero):
			entries++
			n.skip("with the value 0", number)
		default:
			entries++
			err = m.arc(words)
		}
		if err != nil {
			return atLine(number, err)
		}
	}
	if entries != m.statedLinks {
		return fmt.Errorf("line %d states %d entries and the file lists %d, so it may be cut off", m.countsLine, m.statedLinks, entries)
	}
	return nil
}

// isNotZero looks only before the exponent, which Fortran may mark with a d.
func isNotZero(number string) bool {
	return strings.Trim(number[:indexOrEnd(number, "ed")], "0.,+-") != ""
}
