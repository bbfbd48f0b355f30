// Package hush silences the standard log while other packages are initialised. Under a limit on virtual
// memory, Starlark warns there that its integers may be slower, which is of no use to the command's user.
//
// Go initialises a package as soon as its imports are ready, in the order of their paths.
// That puts this one before Starlark, which also waits for math/big, so import nothing more here.
package hush

import (
	"io"
	"log"
)

var usual = log.Writer()

func init() { log.SetOutput(io.Discard) }

// End lets the log speak again.
func End() { log.SetOutput(usual) }
