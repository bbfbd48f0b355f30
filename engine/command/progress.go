package command

import (
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"gridhop/engine/model"
)

// progress shows how far a run has come, once it has proved long.
type progress struct {
	bar   *progressbar.ProgressBar
	timer *time.Timer // rings even while a protocol sets up, which takes no steps
	begun atomic.Bool // the bar has been drawn
	due   atomic.Bool // the timer has rung since the bar was last moved
}

func newProgress(out io.Writer) *progress {
	p := &progress{bar: newProgressBar(out, 1, "setting up")}
	p.timer = time.AfterFunc(time.Second/2, func() {
		if !p.begun.Swap(true) {
			_ = p.bar.RenderBlank()
		}
		p.due.Store(true)
	})
	return p
}

// show is called far more often than the bar is worth moving.
func (p *progress) show(run model.Simulation) {
	if !p.due.Load() {
		return
	}
	p.due.Store(false)
	p.timer.Reset(time.Second / 10)
	arrived, total := run.Arrivals()
	if p.bar.State().Description != "arrived" {
		p.bar.ChangeMax(max(total, 1))
		p.bar.Describe("arrived")
	}
	_ = p.bar.Set(max(min(arrived, total-1), 0)) // a full bar ends, and detail takes several runs
}

func (p *progress) close() {
	if !p.timer.Stop() || p.begun.Load() {
		p.bar.Close()
	}
}

// newProgressBar draws only on a terminal, and leaves no trace there.
func newProgressBar(out io.Writer, total int, what string) *progressbar.ProgressBar {
	file, isFile := out.(*os.File)
	return progressbar.NewOptions(max(total, 1),
		progressbar.OptionSetWriter(out), progressbar.OptionSetVisibility(isFile && term.IsTerminal(int(file.Fd()))),
		progressbar.OptionShowCount(), progressbar.OptionSetDescription(what),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
}
