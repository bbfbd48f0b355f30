package formats

import (
	"errors"
	"fmt"
	"strings"

	"gridhop/engine/setting"
)

// dimacsLine returns a line's kind, in lower case, and the words after it. Comments are of kind "c".
func dimacsLine(line string) (kind string, words []string) {
	if strings.ContainsRune("cC#%", rune(line[0])) {
		return "c", nil
	}
	words = strings.Fields(clip(line))
	return strings.ToLower(words[0]), words[1:]
}

// isDIMACS looks for a problem line, or else for arcs with nothing but DIMACS around them.
func isDIMACS(f *file) bool {
	arcs, others := 0, 0
	for _, line := range lines(f.text) {
		switch kind, words := dimacsLine(line); {
		case kind == "p" && len(words) >= 3 && !isNumber(words[0]) && isNumber(words[1]):
			return true
		case (kind == "a" || kind == "e") && len(words) >= 2 && isNumber(words[0]) && isNumber(words[1]):
			arcs++
		case kind != "c" && kind != "n" && arcs > 0:
			return false
		case kind != "c" && kind != "n":
			others++
		}
		if arcs+others > sampleLines {
			break
		}
	}
	return arcs > others
}

// readDIMACS reads the graph formats of the DIMACS challenges.
func readDIMACS(n *network) error {
	d := numbered{network: n}
	for number, line := range lines(n.text) {
		var err error
		switch kind, words := dimacsLine(line); {
		case kind == "p" && (len(n.routers) > 0 || len(words) < 3):
			err = errors.New(`the p line comes once, before the links, with a problem and two counts, such as "p min 12 17"`)
		case kind == "p":
			err = d.counts(number, words[1:])
		case kind == "a" || kind == "e":
			n.directed = n.directed || kind == "a"
			err = d.arc(words)
		case len(kind) == 1 && strings.ContainsAny(kind, "cndvx"): // comments, supplies and drawing hints
		case len(n.routers) == 0:
			n.notice("Line %d was skipped as a title.", number)
			err = n.room("lines before the first link", len(n.notices), sampleLines)
		default:
			err = fmt.Errorf("a DIMACS line starts with c, p, n, a or e, not %s", setting.Quote(kind))
		}
		if err != nil {
			return atLine(number, err)
		}
	}
	// Some files count each link in both directions, and list it once.
	if listed := len(n.links); d.countsLine > 0 && listed != d.statedLinks && 2*listed != d.statedLinks {
		n.remark("The file states %d links and lists %d, so it may be incomplete.", d.statedLinks, listed)
	}
	return nil
}
