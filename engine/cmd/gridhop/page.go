//go:build page

package main

import (
	"embed"
	"io/fs"
)

// The scripts build the site into this folder, and set the tag.
//
//go:embed page
var embedded embed.FS

func page() fs.FS {
	site, _ := fs.Sub(embedded, "page") // fails only for a malformed name
	return site
}
