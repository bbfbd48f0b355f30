package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

type testCommand struct {
	Only []string `arg:"" optional:"" enum:"go,platforms,lint,browser" help:"Run only these of: ${enum}."`
}

// tester runs the stages, and remembers the parts that this machine cannot run.
type tester struct{ skipped []string }

func (c testCommand) Run() error {
	var t tester
	for _, stage := range []struct {
		name string
		run  func() error
	}{{"go", t.testGo}, {"platforms", t.testPlatforms}, {"lint", lint}, {"browser", t.testBrowser}} {
		if len(c.Only) > 0 && !slices.Contains(c.Only, stage.name) {
			continue
		}
		fmt.Println("==", stage.name)
		if err := stage.run(); err != nil {
			return err
		}
	}
	for _, line := range t.skipped {
		fmt.Println(line)
	}
	return nil
}

// can tells whether a part has what it needs. If not, the run ends by saying what is lacking.
func (t *tester) can(part string, lack error) bool {
	if lack != nil {
		t.skipped = append(t.skipped, fmt.Sprintf("Skipped %s. To run that too, %v.", part, lack))
	}
	return lack == nil
}

func (t *tester) testGo() error {
	t.can("the recipe for GNU Parallel", needProgram("parallel", "parallel")) // its test skips itself
	return task{}.run("go", "test", "./...")
}

// testPlatforms holds each processor and wasm, compiled as they ship, to the recorded results.
func (t *tester) testPlatforms() error {
	goRoot, err := askGo("env", "GOROOT")
	if err != nil {
		return err
	}
	for _, platform := range []struct {
		env, runner string
		possible    bool
	}{
		{"GOARCH=" + runtime.GOARCH, "", true},
		{"GOAMD64=v3", "", runtime.GOARCH == "amd64"},
		{"GOARCH=arm64", "qemu-aarch64", runtime.GOOS == "linux" && runtime.GOARCH != "arm64" && t.can("arm64", needProgram("qemu-aarch64", "qemu-user"))},
		// A large environment overflows the space that wasm_exec.js has for it.
		{"GOOS=js GOARCH=wasm", fmt.Sprintf(`env -i "PATH=%s" "%s/lib/wasm/go_js_wasm_exec"`, os.Getenv("PATH"), goRoot), runtime.GOOS != "windows"},
	} {
		if !platform.possible {
			fmt.Println(platform.env, "is skipped on this machine")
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
func (t *tester) testBrowser() error {
	chromium, err := installChromium()
	if !t.can("the browser tests", err) {
		return nil
	}
	// The tests that need these two skip themselves while their variable is empty.
	firefox, err := installFirefox()
	t.can("the tests in Firefox", err)
	fonts := ""
	if t.can("the test of Chinese and Arabic labels", needOnDebian("fonts-wqy-microhei", "fonts-dejavu-core")) {
		fonts = "yes"
	}
	command, err := buildCommandWithPage()
	if err != nil {
		return err
	}
	env := []string{"CHROMIUM=" + chromium, "FIREFOX=" + firefox, "WORLD_FONTS=" + fonts, "GRIDHOP=" + command}
	return task{dir: "web", env: env}.run("npx", "--no", "--", "playwright", "test")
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
