package command

import (
	"bytes"
	"os"
)

// spoolBytes is how much of a spool stays in memory. Most sweeps never reach it, and so need no file.
const spoolBytes = 8 << 20

// spool is an experiment.Store that moves what it holds to a temporary file whenever that has grown large.
type spool struct {
	file   *os.File
	filed  int64
	recent bytes.Buffer
}

func (s *spool) Write(p []byte) (int, error) {
	if s.recent.Len() > spoolBytes {
		if err := s.moveToFile(); err != nil {
			return 0, machineError{err}
		}
	}
	return s.recent.Write(p)
}

func (s *spool) moveToFile() error {
	if s.file == nil {
		file, err := os.CreateTemp("", "gridhop-")
		if err != nil {
			return err
		}
		s.file = file
		os.Remove(file.Name()) // where the system allows that, nothing is left even if the process is killed
	}
	moved, err := s.recent.WriteTo(s.file)
	s.filed += moved
	return err
}

// ReadAt reads what one Write was given, which is never split.
func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	if offset < s.filed {
		return s.file.ReadAt(p, offset)
	}
	return copy(p, s.recent.Bytes()[offset-s.filed:]), nil
}

func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		os.Remove(s.file.Name())
	}
}
