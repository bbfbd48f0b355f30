package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/goccy/go-json"

	"gridhop/wasm/session"
)

// files are contents by name.
type files map[string][]byte

// buildSite returns the static site. All but the page and its service worker is in
// a folder named by its hash, so a browser never mixes the files of two releases.
func buildSite() (fstest.MapFS, error) {
	if err := installPackages(); err != nil {
		return nil, err
	}
	fmt.Println("Building the page")
	app := files{}
	if err := errors.Join(app.addWasm("worker"), app.addWasm("viewer"), app.addFile("web/viewer.html"), app.addFile("assets/icons/gridhop.svg")); err != nil {
		return nil, err
	}
	catalog, err := session.NewCatalog()
	if err != nil {
		return nil, err
	}
	sizes := map[string]int{"worker": len(app["worker.wasm"]), "viewer": len(app["viewer.wasm"])}
	if err := app.addBundles(map[string]any{"CATALOG": catalog, "WASM_BYTES": sizes}, "main.tsx", "worker.ts", "viewer.ts"); err != nil {
		return nil, err
	}

	top := files{}
	if err := top.addFile("index.html"); err != nil {
		return nil, err
	}
	version := hash(app, top)
	folder, site := "app-"+version+"/", fstest.MapFS{}
	for name, data := range app {
		site[folder+name] = &fstest.MapFile{Data: data, Mode: 0o644}
	}
	top["index.html"] = bytes.ReplaceAll(top["index.html"], []byte(`"app/`), []byte(`"`+folder))
	err = top.addBundles(map[string]any{"SITE_VERSION": version, "SITE_FILES": slices.Sorted(maps.Keys(site))}, "service-worker.ts")
	for name, data := range top {
		site[name] = &fstest.MapFile{Data: data, Mode: 0o644}
	}
	return site, err
}

func hash(groups ...files) string {
	sum := sha256.New()
	for _, group := range groups {
		for _, name := range slices.Sorted(maps.Keys(group)) {
			sum.Write(group[name])
		}
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

func (f files) addFile(path string) (err error) {
	f[filepath.Base(path)], err = os.ReadFile(path)
	return err
}

// inlined are the packages that hops and frames spend their time in. Compiling the
// rest without inlining takes half a megabyte off the download.
var inlined = []string{
	"runtime", "internal/runtime/...", "internal/abi", "math", "math/bits", "slices", "cmp", "encoding/binary",
	"gridhop/engine/sim", "gridhop/engine/topology", "gridhop/engine/discovery", "gridhop/engine/jobs", "gridhop/wasm/scene", "gridhop/wasm/viewer",
}

func (f files) addWasm(program string) error {
	path := filepath.Join(".cache", program+".wasm") // kept, so that Go links again only after a change
	args := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if err := forWasm.run("go", append(args, "./wasm/"+program)...); err != nil {
		return err
	}
	return f.addFile(path)
}

// addBundles compiles entry points of web/src, with the constants of web/src/build.d.ts.
func (f files) addBundles(constants map[string]any, entries ...string) error {
	goRoot, err := askGo("env", "GOROOT")
	if err != nil {
		return err
	}
	options := api.BuildOptions{
		Bundle: true, Format: api.FormatESModule, Target: api.ES2023, Outdir: "out", Define: map[string]string{},
		MinifySyntax: true, MinifyWhitespace: true, MinifyIdentifiers: true,
		Alias: map[string]string{"wasm_exec": filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")},
	}
	for _, entry := range entries {
		options.EntryPoints = append(options.EntryPoints, "./web/src/"+entry)
	}
	for name, value := range constants {
		data, err := json.Marshal(value)
		if err != nil {
			return err
		}
		options.Define[name] = string(data)
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, file := range result.OutputFiles {
		f[filepath.Base(file.Path)] = file.Contents
	}
	return nil
}
