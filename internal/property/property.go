// Package property seeds the property-based tests, so that a failure repeats.
package property

import (
	"flag"
	"log"
	"testing"
)

// Main is the TestMain of a package with rapid tests. Pass -rapid.seed=N for other cases.
func Main(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
