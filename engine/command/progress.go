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
	out   io.Writer
	begun time.Time
	bar   atomic.Pointer[progressbar.ProgressBar] // an interrupt closes it while the run goes on
}

func (p *progress) show(run model.Simulation) {
	if time.Since(p.begun) < time.Second/2 {
		return
	}
	arrived, total := run.Arrivals()
	if p.bar.Load() == nil {
		p.bar.Store(newProgressBar(p.out, total, "arrived"))
	}
	_ = p.bar.Load().Set(min(arrived, total-1)) // a full bar ends, and detail takes several runs
}

func (p *progress) close() {
	if bar := p.bar.Load(); bar != nil {
		bar.Close()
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
