package wire

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"gridhop/internal/property"
)

func TestMain(m *testing.M) { property.Main(m) }

func TestAnyFrameSurvivesTheWire(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		frame := rapid.Make[Frame]().Draw(t, "frame")
		if diff := cmp.Diff(&frame, Decode(Encode(&frame)), cmpopts.EquateEmpty()); diff != "" {
			t.Fatal(diff)
		}
	})
}
