package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachLinkedModuleGivesItsOwnNotices(t *testing.T) {
	pieces := shipped{}
	if err := pieces.addModules("js", "wasm", "gridhop/wasm/viewer"); err != nil {
		t.Fatal(err)
	}
	var text string
	for name, folders := range pieces {
		notices, err := noticesIn(folders)
		if err != nil || strings.Contains(name, "rapid") {
			t.Errorf("%s: %v", name, err)
		}
		text += name + "\n" + notices
	}
	if !strings.Contains(text, "hajimehoshi/ebiten") || !strings.Contains(text, "Apache License") {
		t.Errorf("ebiten's terms are missing from %.300s", text)
	}
}

func TestAWorkWithoutALicenceStopsTheBuild(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "license_test.go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := noticesIn([]string{folder}); err == nil {
		t.Error("a source file was taken for a licence")
	}
}
