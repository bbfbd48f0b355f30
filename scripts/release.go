package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

type releaseCommand struct {
	Out string `default:"release" type:"path" help:"The folder to write to."`
}

func (r releaseCommand) Run() error {
	site, err := embedPage()
	if err != nil {
		return err
	}
	names := []string{"gridhop-site.zip"}
	if err := errors.Join(os.MkdirAll(r.Out, 0o777), writeArchive(site, filepath.Join(r.Out, names[0]))); err != nil {
		return err
	}
	for _, system := range []struct{ goos, name, ending string }{{"linux", "linux", ""}, {"darwin", "macos", ""}, {"windows", "windows", ".exe"}} {
		for _, processor := range []string{"amd64", "arm64"} {
			name := "gridhop-" + system.name + "-" + processor + system.ending
			fmt.Println("Building", name)
			if err := goWithPage(task{env: []string{"GOOS=" + system.goos, "GOARCH=" + processor}}, "build", "-o", filepath.Join(r.Out, name)); err != nil {
				return err
			}
			names = append(names, name)
		}
	}
	fmt.Println("The release is in", r.Out)
	return writeChecksums(r.Out, names)
}

func writeArchive(site fs.FS, path string) error {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	// Only files: the site's folder has no mode of its own to record.
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, _ := fs.ReadFile(site, name) // it is in memory
		// A host tells browsers the date, and one that never changed would hide a new release.
		file, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = file.Write(data)
		}
		return err
	})
	return errors.Join(err, writer.Close(), os.WriteFile(path, archive.Bytes(), 0o666))
}

// writeChecksums writes the format that sha256sum -c reads.
func writeChecksums(folder string, names []string) error {
	var sums []byte
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}
