//go:build !page

package main

import "io/fs"

// A plain go build cannot make the page, which needs wasm and npm packages.
func page() fs.FS { return nil }
