package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

type testCommand struct {
	Only []string `arg:"" optional:"" enum:"go,platforms,lint,browser" help:"Run only these of: ${enum}."`
}

func (t testCommand) Run() error {
	for _, stage := range []struct {
		name string
		run  func() error
	}{{"go", testGo}, {"platforms", testPlatforms}, {"lint", lint}, {"browser", testBrowser}} {
		if len(t.Only) > 0 && !slices.Contains(t.Only, stage.name) {
			continue
		}
		fmt.Println("==", stage.name)
		if err := stage.run(); err != nil {
			return err
		}
	}
	return nil
}

func testGo() error { return task{}.run("go", "test", "./...") }

// testPlatforms holds each processor and wasm, compiled as they ship, to the recorded results.
func testPlatforms() error {
	goRoot, err := askGo("env", "GOROOT")
	if err != nil {
		return err
	}
	_, noQemu := exec.LookPath("qemu-aarch64")
	for _, platform := range []struct {
		env, runner string
		possible    bool
	}{
		{"GOARCH=" + runtime.GOARCH, "", true},
		{"GOAMD64=v3", "", runtime.GOARCH == "amd64"},
		{"GOARCH=arm64", "qemu-aarch64", runtime.GOOS == "linux" && noQemu == nil},
		// A large environment overflows the space that wasm_exec.js has for it.
		{"GOOS=js GOARCH=wasm", fmt.Sprintf(`env -i "PATH=%s" "%s/lib/wasm/go_js_wasm_exec"`, os.Getenv("PATH"), goRoot), runtime.GOOS != "windows"},
	} {
		if !platform.possible {
			fmt.Println(platform.env, "is skipped: this machine cannot run it (arm64 needs Linux with qemu-user)")
			continue
		}
		fmt.Println(platform.env)
		if err := (task{env: strings.Fields(platform.env)}).run("go", "test", withProfile, "-exec="+platform.runner, "./engine", "./engine/sim"); err != nil {
			return err
		}
	}
	return nil
}

func lint() error {
	linter, err := installLinter()
	if err != nil {
		return err
	}
	return inTurn(
		func() error { return task{}.run(linter, "run", "./...") },
		func() error { return task{dir: "docs/outside"}.run(linter, "run", "./...") },
		func() error { return forWasm.run(linter, "run", "./...") },
		func() error { return forWasm.run("go", "vet", "-tags=lean", "./wasm/worker") },
		installPackages,
		func() error { return inWeb.run("npx", "--no", "--", "biome", "ci", "--error-on-warnings") },
		func() error { return inWeb.run("npx", "--no", "--", "tsc") },
	)
}

// testBrowser tests the page as the self-contained command serves it.
func testBrowser() error {
	chromium, err := installChromium()
	if err != nil {
		return err
	}
	firefox, err := installFirefox()
	if err != nil {
		return err
	}
	command, err := buildCommandWithPage()
	if err != nil {
		return err
	}
	return task{dir: "web", env: []string{"CHROMIUM=" + chromium, "FIREFOX=" + firefox, "GRIDHOP=" + command}}.run("npx", "--no", "--", "playwright", "test")
}

// inTurn stops at the first failure.
func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
