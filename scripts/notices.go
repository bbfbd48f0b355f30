package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-json"

	"gridhop/engine/model"
)

func buildName() string {
	commit, _ := exec.Command("git", "rev-parse", "HEAD").Output() // outside a clone there is none
	changes, _ := exec.Command("git", "status", "--porcelain").Output()
	return model.BuildName(strings.TrimSpace(string(commit)), len(changes) > 0)
}

// noticeFile matches the names under which projects keep what must go with a copy of them.
var noticeFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|patents|ofl)([-_.][\w-]+)?(\.(md|txt))?$`)

// shipped lists, for each piece of other people's work in the site or a binary, the folders that may hold its notices.
type shipped map[string][]string

// addNotices gathers the notices of every library and font that is built in, from the libraries' own files.
func (f files) addNotices() error {
	pieces, err := shippedPieces()
	if err != nil {
		return err
	}
	text := []byte("Gridhop's page and command are built with the works below, under these terms.\n")
	for _, name := range slices.Sorted(maps.Keys(pieces)) {
		notices, err := noticesIn(pieces[name])
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		text = fmt.Appendf(text, "\n%s\n%s\n%[1]s\n\n%[3]s\n", strings.Repeat("=", 80), name, notices)
	}
	f["notices.txt"] = text
	return nil
}

func shippedPieces() (shipped, error) {
	goRoot, err := askGo("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	pieces := shipped{"Go and its standard library": {goRoot}}
	for _, target := range [][3]string{{"js", "wasm", "./wasm/..."}, {"linux", "amd64", commandPackage}, {"darwin", "arm64", commandPackage}, {"windows", "amd64", commandPackage}} {
		if err := pieces.addModules(target[0], target[1], target[2]); err != nil {
			return nil, err
		}
	}
	return pieces, pieces.addPackages()
}

// addModules looks in each linked package's folder and those above it, as a font or a borrowed part may have terms of its own.
func (s shipped) addModules(goos, goarch, pattern string) error {
	list := exec.Command("go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}\t{{$.Dir}}{{end}}{{end}}", pattern)
	list.Env, list.Stderr = append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch), os.Stderr
	out, err := list.Output()
	for line := range strings.Lines(string(out)) {
		parts := strings.Split(strings.TrimSpace(line), "\t")
		for folder := parts[len(parts)-1]; len(parts) == 3 && len(folder) >= len(parts[1]); folder = filepath.Dir(folder) {
			s[parts[0]] = append(s[parts[0]], folder)
		}
	}
	return err
}

// addPackages adds those of npm that are not only for development.
func (s shipped) addPackages() error {
	var lock struct {
		Packages map[string]struct {
			Version string
			Dev     bool
		}
	}
	data, err := os.ReadFile("web/package-lock.json")
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, &lock)
	for path, p := range lock.Packages {
		if name, installed := strings.CutPrefix(path, "node_modules/"); installed && !p.Dev {
			s[name+" "+p.Version] = []string{filepath.Join("web", path)}
		}
	}
	return err
}

// noticesIn fails if it finds none, so that a new library cannot ship without its terms.
func noticesIn(folders []string) (string, error) {
	var notices []string
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(folders))) {
		entries, _ := os.ReadDir(folder) // a missing folder has no notices
		for _, entry := range entries {
			if entry.IsDir() || !noticeFile.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			text, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return "", err
			}
			notices = append(notices, strings.TrimSpace(string(text)))
		}
	}
	if notices == nil {
		return "", fmt.Errorf("no licence file in %s", folders[0])
	}
	return strings.Join(notices, "\n\n"), nil
}
