package model

// Feed hands a run's events to its observer and to the recorder of its detail. Either may be missing.
type Feed[E any] struct {
	// On is set if anyone listens. Runs are faster for not making events otherwise.
	On                 bool
	recorder, observer func(E)
}

// Observe replaces the observer; nil removes it.
func (f *Feed[E]) Observe(observer func(E)) {
	f.observer, f.On = observer, observer != nil || f.recorder != nil
}

// Record replaces the recorder; nil removes it.
func (f *Feed[E]) Record(recorder func(E)) {
	f.recorder, f.On = recorder, recorder != nil || f.observer != nil
}

// Emit passes an event on.
func (f *Feed[E]) Emit(event E) {
	if f.recorder != nil {
		f.recorder(event)
	}
	if f.observer != nil {
		f.observer(event)
	}
}
