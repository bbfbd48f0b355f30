package wire

import (
	"reflect"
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

// Such a value would be copied with its pointers, which mean nothing at the other end.
func TestAFrameHoldsNothingThatTheCodecCannotFollow(t *testing.T) {
	var check func(kind reflect.Type, inArray bool)
	check = func(kind reflect.Type, inArray bool) {
		switch kind.Kind() {
		case reflect.Struct:
			for field := range kind.Fields() {
				check(field.Type, inArray)
			}
		case reflect.Array:
			check(kind.Elem(), true)
		case reflect.Pointer, reflect.Slice, reflect.String:
			if inArray {
				t.Errorf("an array holds %v", kind)
			} else if kind.Kind() != reflect.String {
				check(kind.Elem(), false)
			}
		case reflect.Map, reflect.Interface, reflect.Func, reflect.Chan, reflect.UnsafePointer:
			t.Errorf("a frame holds %v", kind)
		}
	}
	check(reflect.TypeFor[Frame](), false)
}
