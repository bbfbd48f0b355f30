package command

import (
	"os"
	"runtime"
	"runtime/debug"
)

// putOffFirstCollection lets the heap reach 16 MB, not 4, before garbage is first
// collected. Most runs end by then, and a collection is a tenth of their time.
func putOffFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const lenient = 400
	runtime.AddCleanup(new([64]byte), func(usual int) {
		// A large sweep may have chosen its own by now.
		chosen := debug.SetGCPercent(usual)
		if chosen != lenient {
			debug.SetGCPercent(chosen)
		}
	}, debug.SetGCPercent(lenient))
}
