package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"gridhop/engine/command/server"
)

type serveCommand struct{ server.Address }

func (s serveCommand) Run() error {
	site, err := buildSite()
	if err != nil {
		return err
	}
	return s.Serve(site, os.Stdout)
}

type buildCommand struct {
	Out string `default:"dist" type:"path" help:"The folder to write to."`
}

func (b buildCommand) Run() error {
	site, err := buildSite()
	if err == nil {
		err = writeSite(site, b.Out)
	}
	if err == nil {
		fmt.Println("The site is in", b.Out)
	}
	return err
}

// writeSite replaces an earlier build in a folder, and leaves whatever else is there.
func writeSite(site fs.FS, folder string) error {
	for _, pattern := range []string{"app-????????????", "manual", "notices.txt", "index.html", "service-worker.js"} {
		stale, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are well formed
		for _, name := range stale {
			if err := os.RemoveAll(filepath.Join(folder, name)); err != nil {
				return err
			}
		}
	}
	return os.CopyFS(folder, site)
}

const commandPackage = "./engine/cmd/gridhop"

// withProfile compiles other programs with the profile that guides the command's build.
const withProfile = "-pgo=" + commandPackage + "/default.pgo"

// embedPage builds the site where the command's "page" tag looks for it, and returns it.
func embedPage() (fs.FS, error) {
	site, err := buildSite()
	if err != nil {
		return nil, err
	}
	return site, writeSite(site, filepath.Join(commandPackage, "page"))
}

// goWithPage runs go build or go install on the command, once embedPage has run.
// It stamps the commit whatever GOFLAGS say, so that --version agrees with Help.
func goWithPage(t task, verb string, flags ...string) error {
	t.env = append(t.env, "CGO_ENABLED=0")
	return t.run("go", append(append([]string{verb, "-tags=page", "-trimpath", "-buildvcs=auto", "-ldflags=-s -w"}, flags...), commandPackage)...)
}

// buildCommandWithPage returns the path of a fresh self-contained command, for tests and benchmarks.
func buildCommandWithPage() (string, error) {
	path, err := filepath.Abs(".cache/gridhop.exe") // Windows needs the ending, and others do not mind it
	if err == nil {
		_, err = embedPage()
	}
	if err == nil {
		err = goWithPage(task{}, "build", "-o", path)
	}
	return path, err
}

type installCommand struct{}

func (installCommand) Run() error {
	if _, err := embedPage(); err != nil {
		return err
	}
	if err := goWithPage(task{}, "install"); err != nil {
		return err
	}
	path, err := askGo("list", "-f", "{{.Target}}", commandPackage)
	fmt.Println("Installed", path)
	return err
}
