package formats

import (
	"strconv"

	"golang.org/x/text/unicode/norm"
)

// idIndex finds routers by id. Most large files number their routers, and those
// go in a slice, since a map of millions spends its time waiting for memory.
type idIndex struct {
	named    map[string]int32
	numbered []int32 // each number's router plus 1, or 0
	bound    int     // on those numbers, so that sparse ones take no more memory than the file
}

// number tells whether an id is a small number written plainly; "07" is another id than "7".
func (x *idIndex) number(id string) (number int, plain bool) {
	if id == "" || id[0] < '1' || id[0] > '9' {
		return 0, false
	}
	number, err := strconv.Atoi(id)
	return number, err == nil && number < x.bound
}

func (x *idIndex) find(id string) (router int32, known bool) {
	number, plain := x.number(id)
	switch {
	case !plain:
		router, known = x.named[norm.NFC.String(id)]
	case number < len(x.numbered):
		router, known = x.numbered[number]-1, x.numbered[number] > 0
	}
	return router, known
}

func (x *idIndex) has(id string) bool {
	_, known := x.find(id)
	return known
}

func (x *idIndex) add(id string, router int32) {
	number, plain := x.number(id)
	if !plain {
		x.named[id] = router
		return
	}
	x.numbered = append(x.numbered, make([]int32, max(0, number+1-len(x.numbered)))...)
	x.numbered[number] = router + 1
}
