package command

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"gridhop/engine/figure"
	"gridhop/engine/plot"
)

// plotting is the --out and --plot flags.
type plotting struct {
	destination
	Plot string `placeholder:"FILE" help:"Also draw the figures, one column wide, in a .pdf, .svg or .png file."`
}

// outputs are what those flags name. The picture is nil without --plot.
type outputs struct {
	data, picture *output
	format        plot.Format
}

// claim is console.claim for both. A plot can never stand in for an input.
func (p plotting) claim(c console, next successor) (o outputs, err error) {
	if o.data, err = c.claim("--out", p.Out, next); err != nil || p.Plot == "" {
		return o, err
	}
	o.format, err = plot.FormatOf(p.Plot)
	switch {
	case filepath.Clean(p.Plot) == filepath.Clean(p.Out):
		err = errors.New("--plot and --out name the same file; give each its own")
	case err != nil:
		err = fmt.Errorf("--plot: %w", err)
	default:
		o.picture, err = c.claim("--plot", p.Plot, successor{})
	}
	if err != nil {
		o.release()
	}
	return o, err
}

// fill writes the data, and then draws the figures if there is a picture.
func (o outputs) fill(write func(io.Writer) error, figures func() ([]figure.Figure, error)) error {
	if err := o.data.fill(write); err != nil || o.picture == nil {
		return err
	}
	all, err := figures()
	if err != nil {
		return err
	}
	return o.picture.fill(func(w io.Writer) error { return plot.Write(w, o.format, all) })
}

func (o outputs) release() {
	o.data.release()
	if o.picture != nil {
		o.picture.release()
	}
}
