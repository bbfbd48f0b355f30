package command

import (
	"runtime"
	"runtime/debug"
)

// putOffFirstCollection lets the heap reach 16 MB, not 4, before garbage is first
// collected. Most runs end by then, and a collection is a tenth of their time.
func putOffFirstCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
