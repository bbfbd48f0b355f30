package sim

import "slices"

// Worklist is a stack of slots that holds none twice.
type Worklist struct {
	slots  []int32
	listed []bool
}

// Len counts those that it holds.
func (w *Worklist) Len() int { return len(w.slots) }

// Push adds a slot, unless it is there.
func (w *Worklist) Push(slot int32) {
	if w.listed = Reaching(w.listed, slot); !w.listed[slot] {
		w.listed[slot], w.slots = true, append(w.slots, slot)
	}
}

// Pop removes the slot that was added last.
func (w *Worklist) Pop() int32 {
	slot := w.slots[len(w.slots)-1]
	w.listed[slot], w.slots = false, w.slots[:len(w.slots)-1]
	return slot
}

// Clone returns an independent copy.
func (w *Worklist) Clone() Worklist { return Worklist{slices.Clone(w.slots), slices.Clone(w.listed)} }

// Reaching lengthens a list until it has a slot.
func Reaching[T any](list []T, slot int32) []T {
	for len(list) <= int(slot) {
		list = append(list, *new(T))
	}
	return list
}
