package formats

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gridhop/engine/model"
	"gridhop/engine/setting"
)

// sampleLines is how many of a file's first records decide its format and layout.
const sampleLines = 200

// longestRow bounds a row or a value, in bytes, since splitting one takes many times its size.
const longestRow = 1 << 16

// clip returns as much of a text as is worth splitting.
func clip(text string) string { return text[:min(len(text), longestRow)] }

// Unpack returns a file's bytes, without gzip if it has that.
func Unpack(data []byte, limits model.Limits) ([]byte, error) {
	if err := limits.Bound("", "bytes", float64(len(data)), limits.FileBytes); err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return gunzip(data, limits)
	}
	return data, nil
}

// Text unpacks a file, such as a table or a program, and returns its text with every line ending in "\n". Nothing decodes it again.
func Text(data []byte, limits model.Limits) (string, error) {
	data, err := Unpack(data, limits)
	if err != nil {
		return "", err
	}
	head := data[:min(len(data), 512)]
	charset, err := declaredCharset(head)
	if err = cmp.Or(err, refuseForeignBytes(head)); err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(charset), data)
	switch {
	case err != nil:
		return "", err
	case len(bytes.TrimSpace(data)) == 0:
		return "", errors.New("the file is empty")
	case bytes.IndexByte(data, 0) >= 0:
		return "", errors.New("this is not a text file, or it is UTF-16 without a byte-order mark; save it as UTF-8 text")
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n"), nil
}

var xmlDeclaration = regexp.MustCompile(`(?i)^\s*<\?xml[^>]*encoding\s*=\s*["']([^"']+)`)

// declaredCharset returns the decoder that an XML file asks for. One that can say so in ASCII is not UTF-16.
func declaredCharset(head []byte) (transform.Transformer, error) {
	declared := xmlDeclaration.FindSubmatch(head)
	if declared == nil || bytes.EqualFold(declared[1][:min(3, len(declared[1]))], []byte("utf")) {
		return transform.Nop, nil
	}
	charset, err := htmlindex.Get(string(declared[1]))
	if err != nil {
		return nil, fmt.Errorf("its encoding, %s, is not one that Gridhop knows; save it as UTF-8", setting.Quote(string(declared[1])))
	}
	return charset.NewDecoder(), nil
}

// gunzip unpacks twice, first only to count, so that a file past the limit takes no memory.
func gunzip(packed []byte, limits model.Limits) ([]byte, error) {
	unpack := func(to io.Writer) (size int64, err error) {
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		if err == nil {
			size, err = io.Copy(to, io.LimitReader(reader, int64(limits.FileBytes)+1))
		}
		return size, err
	}
	size, err := unpack(io.Discard)
	if err != nil {
		return nil, fmt.Errorf("the gzip file is cut off or damaged: %w", err)
	}
	if size > int64(limits.FileBytes) {
		return nil, fmt.Errorf("it unpacks to more than the limit of %d bytes %s", limits.FileBytes, limits.Place)
	}
	data := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = unpack(data)
	return data.Bytes(), err
}

// lines yields each line that is not blank, trimmed, with its number.
func lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(text) {
			number++
			if line = strings.TrimSpace(line); line != "" && !yield(number, line) {
				return
			}
		}
	}
}

// scanner goes through a text by its tokens, and counts the lines.
type scanner struct {
	rest string
	line int
}

// scan returns the next token that is not to be skipped, or "" at the end.
func (s *scanner) scan(measure func(text string) (length int, skip bool)) string {
	for s.rest != "" {
		length, skip := measure(s.rest)
		token := s.rest[:min(length, len(s.rest))]
		s.rest, s.line = s.rest[len(token):], s.line+strings.Count(token, "\n")
		if !skip {
			return token
		}
	}
	return ""
}

// atLine puts the line before an error, if there is one.
func atLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}

// finite reads a number, with a decimal point or comma.
func finite(text string) (number float64, ok bool) {
	number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return number + 0, err == nil && math.Abs(number) <= math.MaxFloat64 // adding 0 turns -0 into 0
}

func isNumber(text string) bool {
	_, ok := finite(text)
	return ok
}

func isWord(text string) bool { return !isNumber(text) }

// indexOrEnd returns the place of the first of stops in text, or its length.
func indexOrEnd(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}
