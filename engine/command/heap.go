package command

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector says how much garbage may gather before the next collection, and is called again after each.
// Go allows as much as is alive. That is too little for small runs, which would spend a tenth of their time collecting.
// It is more than large runs and sweeps need, since most of their memory is numbers, which cost nothing to scan.
func paceCollector(struct{}) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const leastGarbage, leastHeap = 24 << 20, 4 << 20 // Go takes a smaller heap for one of leastHeap
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	alive, scanned := max(heap[0].Value.Uint64(), leastHeap), heap[1].Value.Uint64()
	debug.SetGCPercent(int(100 * max(leastGarbage, scanned, alive/3) / alive))
	runtime.AddCleanup(new([64]byte), paceCollector, struct{}{})
}
