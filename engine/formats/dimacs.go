package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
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

// dimacs reads the graph formats of the DIMACS challenges, whose routers are numbered from 1.
type dimacs struct {
	*network
	problemLine, statedLinks int
}

func readDIMACS(n *network) error {
	d := dimacs{network: n}
	for number, line := range lines(n.text) {
		var err error
		switch kind, words := dimacsLine(line); {
		case kind == "p":
			err, d.problemLine = d.problem(words), number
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
	if listed := len(n.links); d.problemLine > 0 && listed != d.statedLinks && 2*listed != d.statedLinks {
		n.note("the file states %d links and lists %d, so it may be incomplete.", d.statedLinks, listed)
	}
	return nil
}

func (d *dimacs) problem(words []string) error {
	if len(d.routers) > 0 {
		return errors.New("the p line must come once, before the links")
	}
	if len(words) >= 3 {
		routers, routersErr := strconv.Atoi(words[1])
		links, linksErr := strconv.Atoi(words[2])
		if d.statedLinks = links; routersErr == nil && linksErr == nil {
			return d.growTo(routers)
		}
	}
	return errors.New(`the p line needs a problem and the numbers of routers and links, such as "p min 12 17"`)
}

func (d *dimacs) growTo(routers int) error {
	if err := d.limits.Bound("", "routers", float64(routers), d.limits.Routers); err != nil {
		return err
	}
	// A router's number is its place, so the index of ids is not needed.
	d.routers = slices.Grow(d.routers, max(0, routers-len(d.routers)))
	for len(d.routers) < routers {
		d.routers = append(d.routers, topology.Router{ID: strconv.Itoa(len(d.routers) + 1)})
	}
	return nil
}

func (d *dimacs) arc(words []string) error {
	if len(words) < 2 {
		return errors.New("a link needs two router numbers")
	}
	a, aErr := d.numbered(words[0])
	b, bErr := d.numbered(words[1])
	return cmp.Or(aErr, bErr, d.link(a, b))
}

func (d *dimacs) numbered(word string) (int32, error) {
	number, err := strconv.Atoi(word)
	switch {
	case err != nil || number < 1:
		return 0, fmt.Errorf("a router is a whole number from 1, not %s", setting.Quote(word))
	case d.problemLine == 0:
		err = d.growTo(number)
	case number > len(d.routers):
		err = fmt.Errorf("router %d is past the %d that line %d states", number, len(d.routers), d.problemLine)
	}
	return int32(number - 1), err
}
