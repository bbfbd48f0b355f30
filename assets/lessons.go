package assets

import "embed"

// Lessons holds the page's lessons. It is apart from Files so that the command does not carry them.
//
//go:embed lessons
var Lessons embed.FS
