package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	linterModule  = "github.com/golangci/golangci-lint/v2/cmd/golangci-lint"
	linterVersion = "v2.15.0"
)

var inWeb = task{dir: "web"}

// installPackages runs npm only when the lock file has changed.
func installPackages() error {
	const stamp = "web/node_modules/.installed-lock.json"
	lock, err := os.ReadFile("web/package-lock.json")
	if installed, _ := os.ReadFile(stamp); err != nil || bytes.Equal(installed, lock) {
		return err
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return errors.New("building the page needs Node 20 or later, with npm, on the PATH")
	}
	fmt.Println("Installing the page's packages")
	if err := inWeb.run("npm", "ci", "--include=dev", "--no-audit", "--no-fund"); err != nil {
		return err
	}
	return os.WriteFile(stamp, lock, 0o666)
}

// installLinter keeps the linter out of go.mod, as its makers advise, and returns its path.
func installLinter() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "gridhop", "golangci-lint-"+linterVersion+"-"+runtime.Version())
	linter := filepath.Join(folder, "golangci-lint")
	if _, missing := exec.LookPath(linter); missing != nil {
		fmt.Println("Installing golangci-lint")
		err = task{env: []string{"GOBIN=" + folder}}.run("go", "install", linterModule+"@"+linterVersion)
	}
	return linter, err
}

// installChromium returns the path of the browser for most tests.
func installChromium() (string, error) {
	return installBrowser("CHROMIUM", "chromium", "chromium-browser", "google-chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome", `C:\Program Files\Google\Chrome\Application\chrome.exe`)
}

// installFirefox also installs a screen in memory, as Firefox draws WebGL only on a screen where there is no graphics card.
func installFirefox() (string, error) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		if err := cmp.Or(needProgram("Xvfb", "xvfb"), needOnDebian("libgl1", "libegl1", "libgl1-mesa-dri", "libpci3")); err != nil {
			return "", err
		}
	}
	return installBrowser("FIREFOX", "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox", `C:\Program Files\Mozilla Firefox\firefox.exe`)
}

// installBrowser returns the path that a variable gives, or that of the first name found. The first name is Debian's package too.
func installBrowser(variable string, names ...string) (string, error) {
	for _, name := range append([]string{os.Getenv(variable)}, names...) {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	if err := installDebian(names[0], "fonts-liberation"); err != nil {
		return "", fmt.Errorf("%w, or set %s to the browser's path", err, variable)
	}
	return exec.LookPath(names[0])
}

// needProgram installs a package unless its program is on the PATH.
func needProgram(program, debianPackage string) error {
	if _, err := exec.LookPath(program); err == nil {
		return nil
	}
	return installDebian(debianPackage)
}

// needOnDebian installs libraries or fonts that a bare Debian lacks. Other systems are taken to have their like.
func needOnDebian(packages ...string) error {
	if _, err := exec.LookPath("dpkg-query"); err != nil {
		return nil //nolint:nilerr // it is no Debian
	}
	states, _ := exec.Command("dpkg-query", append([]string{"--show", "--showformat=${db:Status-Status} "}, packages...)...).Output()
	if string(states) == strings.Repeat("installed ", len(packages)) {
		return nil
	}
	return installDebian(packages...)
}

// installDebian installs packages where it may, and otherwise says how.
func installDebian(packages ...string) error {
	advice := "install " + strings.Join(packages, " ") + " (on Debian, with sudo apt-get install)"
	if _, err := exec.LookPath("apt-get"); err != nil || os.Geteuid() != 0 {
		return errors.New(advice)
	}
	fmt.Println("Installing", strings.Join(packages, " "))
	apt := task{env: []string{"DEBIAN_FRONTEND=noninteractive"}}
	if err := inTurn(
		func() error { return apt.run("apt-get", "update", "-qq") },
		func() error {
			return apt.run("apt-get", append([]string{"install", "-y", "-qq", "--no-install-recommends"}, packages...)...)
		},
	); err != nil {
		return fmt.Errorf("%s: %w", advice, err)
	}
	return nil
}
