package main

import (
	"fmt"
	"slices"
)

type testCommand struct {
	Only []string `arg:"" optional:"" enum:"go,lint,browser" help:"Run only these of: ${enum}."`
}

func (t testCommand) Run() error {
	for _, stage := range []struct {
		name string
		run  func() error
	}{{"go", testGo}, {"lint", lint}, {"browser", testBrowser}} {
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

func lint() error {
	linter, err := installLinter()
	if err != nil {
		return err
	}
	return inTurn(
		func() error { return task{}.run(linter, "run", "./...") },
		func() error { return forWasm.run(linter, "run", "./...") },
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
	command, err := buildCommandWithPage()
	if err != nil {
		return err
	}
	return task{dir: "web", env: []string{"CHROMIUM=" + chromium, "GRIDHOP=" + command}}.run("npx", "--no", "--", "playwright", "test")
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
