package command

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"gridhop/engine/figure"
	"gridhop/engine/plot"
)

// plotting is the --plot flag.
type plotting struct {
	Plot string `placeholder:"FILE" help:"Also draw the figures, one column wide, in a .pdf, .svg or .png file."`
}

// picture is a claimed --plot file. A nil picture draws nothing.
type picture struct {
	out    *output
	format plot.Format
}

// claimPlot is claim for the plot, which can never stand in for an input.
func (p plotting) claimPlot(c console, data destination) (*picture, error) {
	if p.Plot == "" {
		return nil, nil
	}
	if filepath.Clean(p.Plot) == filepath.Clean(data.Out) {
		return nil, errors.New("--plot and --out name the same file; give each its own")
	}
	format, err := plot.FormatOf(p.Plot)
	if err != nil {
		return nil, fmt.Errorf("--plot: %w", err)
	}
	out, err := destination{p.Plot}.open(c, false, successor{})
	if err != nil {
		return nil, fmt.Errorf("--plot: %w", err)
	}
	return &picture{out, format}, nil
}

func (p *picture) draw(figures func() ([]figure.Figure, error)) error {
	if p == nil {
		return nil
	}
	all, err := figures()
	if err != nil {
		return err
	}
	return p.out.fill(func(w io.Writer) error { return plot.Write(w, p.format, all) })
}

func (p *picture) release() {
	if p != nil {
		p.out.release()
	}
}
