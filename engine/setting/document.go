package setting

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/goccy/go-json/jsontext"
)

// MaxDepth bounds the nesting of JSON. Some thousands of levels overflow a browser worker's stack.
const MaxDepth = 64

// CheckSyntax refuses data that is not exactly one JSON value within MaxDepth, and gives the line.
// Call it before any other decoding of outside data.
func CheckSyntax(data []byte) error {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	refuse := func(offset int64, cause any) error {
		return fmt.Errorf("line %d: not valid JSON: %v", 1+bytes.Count(data[:min(int(offset), len(data))], []byte("\n")), cause)
	}
	for started := false; !started || decoder.StackDepth() > 0; started = true {
		_, err := decoder.ReadToken()
		syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return refuse(int64(len(data)), "it ends early, so it may be cut off")
		case errors.Is(err, jsontext.ErrDuplicateName):
			return refuse(syntax.ByteOffset, Quote(syntax.JSONPointer.LastToken())+" is given twice")
		case isSyntax:
			return refuse(syntax.ByteOffset, syntax.Err)
		case err != nil:
			return errors.New("it is empty; expected JSON")
		case decoder.StackDepth() > MaxDepth:
			return refuse(decoder.InputOffset(), fmt.Sprintf("nested more than %d deep", MaxDepth))
		}
	}
	if _, err := decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return refuse(decoder.InputOffset(), "more text follows the end")
	}
	return nil
}
