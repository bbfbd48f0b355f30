package command

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gofrs/flock"

	"gridhop/engine/model"
	"gridhop/engine/scenario"
)

// destination is the --out flag.
type destination struct {
	Out string `placeholder:"FILE" help:"Write to this file instead of standard output."`
}

// output is where a command's data goes: a file that this process alone may replace, or else a stream.
type output struct {
	file   string
	lock   *flock.Flock
	stream io.Writer
	opened *os.File // the stream, if it is ours to close
}

// descriptor matches the names of files that the shell has opened, perhaps to append to.
var descriptor = regexp.MustCompile(`^/(dev/std|dev/fd/|proc/\w+/fd/)`)

// claim refuses, before the work, an output that cannot or must not be written. Call it once the inputs are read.
func (c console) claim(flag, name string, next successor) (*output, error) {
	o, err := c.open(name, next)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", flag, err)
	}
	return o, nil
}

func (c console) open(name string, next successor) (*output, error) {
	info, err := os.Stat(name)
	switch {
	case name == "" || name == "-" || name == "/dev/stdout":
		return &output{stream: c.out}, nil
	case err != nil:
		return lockFile(name)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; give a file's name", name)
	case !info.Mode().IsRegular() || descriptor.MatchString(name):
		stream, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
		return &output{stream: stream, opened: stream}, err
	case !isWritable(name, info):
		return nil, fmt.Errorf("%s is read-only", name)
	case c.hasRead(info) && (!next.holdsInput || !isOfThisRevision(name)):
		return nil, fmt.Errorf("%s is also an input, and the output could not rebuild it; give another name", name)
	case next.losesRunsOf(name):
		return nil, fmt.Errorf("%s holds runs of a sweep that this output would lack; give another name, or delete that file", name)
	}
	target, err := filepath.EvalSymlinks(name)
	if err != nil {
		return nil, err
	}
	return lockFile(target)
}

// isWritable asks first, since renaming over a file needs leave only from its folder.
func isWritable(name string, info os.FileInfo) bool {
	file, err := os.OpenFile(name, os.O_WRONLY, 0)
	return err == nil && file.Close() == nil && info.Mode().Perm()&0o222 != 0
}

func (c console) hasRead(file os.FileInfo) bool {
	return slices.ContainsFunc(*c.inputs, func(input os.FileInfo) bool { return os.SameFile(input, file) })
}

// isOfThisRevision tells whether this Gridhop would give a saved file's figures again.
func isOfThisRevision(name string) bool {
	data, _ := os.ReadFile(name)
	_, otherRevision, err := scenario.OpenDocument(data, model.NativeLimits())
	return err == nil && otherRevision == nil
}

// lockFile locks a file beside the output, as the output itself is about to be replaced. That also proves the folder writable.
func lockFile(name string) (*output, error) {
	folder, base := filepath.Dir(name), filepath.Base(name)
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s", folder)
	}
	lock := flock.New(filepath.Join(folder, "."+base+".gridhop-lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write in the folder %s: %w", folder, err)
	}
	held, _ := lock.Stat()
	present, _ := os.Stat(lock.Path())
	if !locked || !os.SameFile(held, present) { // the last holder may have removed it meanwhile
		return nil, errors.Join(fmt.Errorf("another gridhop is writing %s; give each its own file", name), lock.Close())
	}
	os.Remove(temporaryOf(name)) // a killed run may have left it
	return &output{file: name, lock: lock}, nil
}

// temporaryOf is the same for every run, as only the holder of the lock writes it.
func temporaryOf(name string) string { return name + ".gridhop.tmp" }

func (o *output) release() {
	if o.lock != nil {
		os.Remove(o.lock.Path())
		o.lock.Close()
	}
	if o.opened != nil {
		o.opened.Close()
	}
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// fill has a function write the output as it is made. A file is replaced only if the function succeeds.
func (o *output) fill(write func(io.Writer) error) error {
	if o.stream != nil {
		return write(blameMachine{o.stream})
	}
	return replaceFile(o.file, write)
}

// blameMachine tells the errors of a writer from those of what is being written.
type blameMachine struct{ io.Writer }

func (b blameMachine) Write(p []byte) (int, error) {
	n, err := b.Writer.Write(p)
	return n, ofMachine(err)
}

func ofMachine(err error) error {
	if err == nil {
		return nil
	}
	return machineError{err}
}

// write is for a command whose work is too short to need the output claimed beforehand.
func (d destination) write(c console, data []byte) error {
	out, err := c.claim("--out", d.Out, successor{})
	if err != nil {
		return err
	}
	defer out.release()
	return out.fill(writing(data))
}

// replaceFile leaves either the old file or the whole new one, whenever the process dies.
func replaceFile(name string, write func(io.Writer) error) error {
	mode := os.FileMode(0o666)
	if info, err := os.Stat(name); err == nil {
		mode = info.Mode()
	}
	temporary := temporaryOf(name)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return machineError{err}
	}
	defer os.Remove(temporary)
	defer file.Close()
	if err := write(blameMachine{file}); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return machineError{err}
	}
	return ofMachine(os.Rename(temporary, name))
}
