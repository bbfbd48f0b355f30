// Package assets holds the data that is built into the engine.
package assets

import "embed"

// Files holds the folders of this one that the engine reads.
//
//go:embed presets sweeps
var Files embed.FS
