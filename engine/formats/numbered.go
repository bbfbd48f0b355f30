package formats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"gridhop/engine/setting"
	"gridhop/engine/topology"
)

// numbered collects a network whose routers are numbered from 1, as in DIMACS and Matrix Market.
type numbered struct {
	*network
	countsLine, statedLinks int
}

// counts takes the numbers of routers and links that a line states.
func (d *numbered) counts(line int, words []string) error {
	routers, routersErr := strconv.Atoi(words[0])
	links, linksErr := strconv.Atoi(words[1])
	if routersErr != nil || linksErr != nil {
		return errors.New("the counts of routers and links must be whole numbers")
	}
	d.countsLine, d.statedLinks = line, links
	return d.growTo(routers)
}

func (d *numbered) growTo(routers int) error {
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

func (d *numbered) arc(words []string) error {
	if len(words) < 2 {
		return errors.New("a link needs two router numbers")
	}
	if len(words) > 2 {
		d.ignoreWeight("weights")
	}
	a, aErr := d.place(words[0])
	b, bErr := d.place(words[1])
	return cmp.Or(aErr, bErr, d.link(a, b, nil))
}

func (d *numbered) place(word string) (int32, error) {
	number, err := strconv.Atoi(word)
	switch {
	case err != nil || number < 1:
		return 0, fmt.Errorf("a router is a whole number from 1, not %s", setting.Quote(word))
	case d.countsLine == 0:
		err = d.growTo(number)
	case number > len(d.routers):
		err = fmt.Errorf("router %d is past the %d that line %d states", number, len(d.routers), d.countsLine)
	}
	return int32(number - 1), err
}
