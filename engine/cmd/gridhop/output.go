package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// destination is the --out flag.
type destination struct {
	Out string `placeholder:"FILE" help:"Write to this file instead of standard output."`
}

// Validate is called by the parser, so a mistyped folder is refused before a long run.
func (d destination) Validate() error {
	if d.Out == "" {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(d.Out)); err != nil || !info.IsDir() {
		return fmt.Errorf("--out: there is no folder %s", filepath.Dir(d.Out))
	}
	if info, err := os.Stat(d.Out); err == nil && info.IsDir() {
		return fmt.Errorf("--out: %s is a folder; give a file's name", d.Out)
	}
	return nil
}

func (d destination) write(c console, data []byte) (err error) {
	if d.Out == "" || d.Out == "-" {
		_, err = c.out.Write(data)
	} else {
		err = replaceFile(d.Out, data)
	}
	if err != nil {
		return machineError{err}
	}
	return nil
}

// replaceFile leaves either the old file or the whole new one, whenever the process dies.
func replaceFile(name string, data []byte) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	mode := os.FileMode(0o666)
	if info, err := os.Stat(name); err == nil {
		if mode = info.Mode(); !mode.IsRegular() { // a device or a pipe cannot be replaced
			return os.WriteFile(name, data, 0)
		}
	}
	temporary := fmt.Sprintf("%s.%d.tmp", name, os.Getpid())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(temporary, name)
}
