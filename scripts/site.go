package main

import (
	"cmp"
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
	"github.com/klauspost/compress/zstd"

	"gridhop/wasm/session"
)

// files are contents by name.
type files map[string][]byte

// onFirstUse are left out of a first visit: the worker with Starlark and the readers of files, and the editor.
var onFirstUse = []string{"full-zstd.wasm", "editor.js"}

// buildSite returns the static site. All but its pages and their service worker is in
// a folder named by its hash, so a browser never mixes the files of two releases.
func buildSite() (fstest.MapFS, error) {
	if err := installPackages(); err != nil {
		return nil, err
	}
	fmt.Println("Building the page")
	app, pages := files{}, files{}
	if err := errors.Join(app.addApp(), pages.addFile("index.html"), pages.addManual()); err != nil {
		return nil, err
	}
	version := hash(app, pages)
	folder, site := "app-"+version+"/", files{}
	for name, data := range app {
		site[folder+name] = data
	}
	relocate := strings.NewReplacer(`="app/`, `="`+folder, `="../app/`, `="../`+folder)
	for name, data := range pages {
		site[name] = []byte(relocate.Replace(string(data)))
	}
	atOnce := slices.DeleteFunc(slices.Sorted(maps.Keys(site)), func(name string) bool { return slices.Contains(onFirstUse, strings.TrimPrefix(name, folder)) })
	err := site.addBundles(map[string]any{"SITE_VERSION": version, "SITE_FILES": atOnce}, "service-worker.ts")
	err = cmp.Or(err, site.addNotices()) // afterwards, so that a first visit does not fetch them
	built := fstest.MapFS{}
	for name, data := range site {
		built[name] = &fstest.MapFile{Data: data, Mode: 0o644}
	}
	return built, err
}

func (f files) addApp() error {
	catalog, err := session.NewCatalog()
	if err := errors.Join(err, f.addWasm("worker", "worker", "lean"), f.addWasm("full", "worker", ""), f.addWasm("viewer", "viewer", ""),
		f.addFile("web/viewer.html"), f.addFile("web/start.js"), f.addFile("assets/icons/gridhop.svg")); err != nil {
		return err
	}
	sizes := map[string]int{"worker": len(f["worker-zstd.wasm"]), "full": len(f["full-zstd.wasm"]), "viewer": len(f["viewer-zstd.wasm"])}
	return f.addBundles(map[string]any{"CATALOG": catalog, "WASM_BYTES": sizes, "BUILD": buildName()}, "main.tsx", "worker.ts", "viewer.ts", "editor.ts", "manual.css")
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
	"gridhop/engine/sim", "gridhop/engine/model", "gridhop/engine/topology", "gridhop/engine/discovery/...", "gridhop/engine/jobs",
	"gridhop/engine/program", "go.starlark.net/starlark", "gridhop/wasm/wire", "gridhop/wasm/scene", "gridhop/wasm/viewer",
}

// addWasm adds a program ready compressed, as many hosts compress nothing. Zstandard saves a seventh
// over gzip. The name avoids ".zst", which some hosts refuse to serve and others have the browser unpack.
func (f files) addWasm(name, program, tags string) error {
	path := filepath.Join(".cache", name+".wasm") // kept, so that Go links again only after a change
	args := []string{"build", "-tags=" + tags, withProfile, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		args = append(args, "-gcflags="+pattern+"=")
	}
	if err := forWasm.run("go", append(args, "./wasm/"+program)...); err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(16<<20))
	if err == nil {
		f[name+"-zstd.wasm"] = encoder.EncodeAll(data, nil)
	}
	return err
}

// oldestBrowsers are those that web/start.js lets in.
var oldestBrowsers = []api.Engine{{Name: api.EngineSafari, Version: "16.4"}, {Name: api.EngineChrome, Version: "111"}, {Name: api.EngineFirefox, Version: "115"}}

// addBundles compiles entry points of web/src, with the constants of web/src/build.d.ts.
func (f files) addBundles(constants map[string]any, entries ...string) error {
	goRoot, err := askGo("env", "GOROOT")
	if err != nil {
		return err
	}
	options := api.BuildOptions{
		Bundle: true, Format: api.FormatESModule, Engines: oldestBrowsers, Outdir: "out", Define: map[string]string{},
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
