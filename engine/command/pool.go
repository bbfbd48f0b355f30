package command

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"

	"golang.org/x/sync/errgroup"

	"gridhop/engine/experiment"
	"gridhop/engine/model"
)

// pool is the flags of a command that spreads runs over the cores.
type pool struct {
	Seeds   *int `placeholder:"N" help:"How many seeds each cell gets: 30, unless the sweep has its own number."`
	Samples *int `placeholder:"N" help:"How many sets of values are drawn from the ranges: 128, unless the sweep has its own number."`
	Workers *int `placeholder:"N" help:"How many runs at once: one for each core by default. Give fewer to save memory; the output is the same."`
}

func (p pool) prepare(sweep experiment.Sweep) (*experiment.Experiment, error) {
	if p.Workers != nil && *p.Workers < 1 {
		return nil, fmt.Errorf("--workers: must be at least 1, not %d", *p.Workers)
	}
	if p.Samples != nil && *p.Samples < 2 {
		return nil, fmt.Errorf("--samples: must be at least 2, not %d", *p.Samples)
	}
	if p.Samples != nil {
		sweep.Samples = *p.Samples
	}
	if p.Seeds != nil {
		sweep.Seeds = *p.Seeds
	}
	return experiment.New(sweep, model.NativeLimits())
}

// finish does the shard's pending runs, and notes each in the journal. After an error or an
// interrupt it returns without waiting for the runs in progress, which may be long.
func (p pool) finish(c console, e *experiment.Experiment, shard experiment.Shard, kept *journal) error {
	interrupt, stop := onInterrupt()
	defer stop()
	pending, workers := e.Pending(shard), runtime.GOMAXPROCS(0)
	if p.Workers != nil {
		workers = *p.Workers
	}
	bar := newProgressBar(c.err, len(pending), "runs")
	defer bar.Close()

	group, ended := errgroup.WithContext(interrupt)
	var next atomic.Int64
	var keeping sync.Mutex
	keep := func(run experiment.Outcome) error {
		keeping.Lock()
		defer keeping.Unlock()
		if ended.Err() != nil {
			return ended.Err()
		}
		_ = bar.Add(1) // the runs matter, and their progress does not
		return errors.Join(e.Add(run), kept.add(e, run))
	}
	for range min(workers, len(pending)) {
		group.Go(func() error {
			for i := next.Add(1); i <= int64(len(pending)); i = next.Add(1) {
				run, err := e.Simulate(pending[i-1])
				if err == nil {
					err = keep(run)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	go func() { _ = group.Wait() }() // it ends the context, whose cause is the first error
	<-ended.Done()
	keeping.Lock()
	defer keeping.Unlock()
	switch {
	case len(e.Pending(shard)) == 0:
		return nil
	case interrupt.Err() != nil:
		return machineError{errors.New("interrupted; " + kept.advice())}
	}
	return context.Cause(ended)
}

func onInterrupt() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
}
