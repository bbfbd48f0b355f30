// Package assets holds the data that is built into Gridhop.
package assets

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-json"
)

//go:embed presets sweeps lessons programs challenges
var files embed.FS

// Program returns the source of assets/programs/NAME.star.
func Program(name string) (string, error) {
	source, err := files.ReadFile("programs/" + name + ".star")
	return string(source), err
}

// mention is how a JSON file here takes in a program, such as "@walk.star", so that each is written once.
var mention = regexp.MustCompile(`"@([\w/-]+)\.star"`)

func withPrograms(data []byte) []byte {
	return mention.ReplaceAllFunc(data, func(found []byte) []byte {
		source, _ := Program(string(mention.FindSubmatch(found)[1])) // the tests run every program that is mentioned
		text, _ := json.Marshal(source)
		return text
	})
}

// Read decodes each JSON file of a folder, given its name without the ending, and sorts them by their "order".
func Read[T any](folder string, decode func(name string, data []byte) (T, error)) ([]T, error) {
	type ordered struct {
		Order int
		item  T
	}
	names, err := fs.Glob(files, folder+"/*.json")
	all := make([]ordered, len(names))
	for i, name := range names {
		data, _ := files.ReadFile(name) // it was just listed
		data = withPrograms(data)
		if all[i].item, err = decode(strings.TrimSuffix(path.Base(name), ".json"), data); err == nil {
			err = json.Unmarshal(data, &all[i])
		}
		if err != nil {
			return nil, fmt.Errorf("assets/%s: %w", name, err)
		}
	}
	slices.SortStableFunc(all, func(a, b ordered) int { return cmp.Compare(a.Order, b.Order) })
	items := make([]T, len(all))
	for i, one := range all {
		items[i] = one.item
	}
	return items, err
}
