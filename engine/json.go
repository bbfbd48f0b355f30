package engine

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/goccy/go-json"
)

// JSON returns a result, or any other document, as the command prints it and the page exports it.
func JSON(document any) ([]byte, error) {
	var out bytes.Buffer
	err := newEncoder(&out, "").Encode(document)
	return out.Bytes(), err
}

func newEncoder(out io.Writer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(out) // it ends the line itself, which spares a large result one more copy
	encoder.SetIndent(prefix, "  ")
	encoder.SetEscapeHTML(false)
	return encoder
}

// Entries makes the entries of a list, and hands each to a function. It stops at the first error.
type Entries func(each func(entry any) error) error

// List is a member of a document that is too long to hold.
type List struct {
	Name    string
	Entries Entries
}

// WriteJSON writes the bytes that JSON would give for a document with the members of head and
// then the lists. It holds one entry at a time.
func WriteJSON(w io.Writer, head any, lists ...List) error {
	start, err := JSON(head)
	if err != nil {
		return err
	}
	const end = "\n}\n"
	out := bufio.NewWriterSize(w, 1<<16) // it keeps its first error, so only some writes need checking
	_, _ = out.Write(bytes.TrimSuffix(start, []byte(end)))
	for _, list := range lists {
		fmt.Fprintf(out, ",\n  %q: [", list.Name)
		if err := writeEntries(out, list.Entries); err != nil {
			return err
		}
	}
	_, _ = out.WriteString(end)
	return out.Flush()
}

func writeEntries(out *bufio.Writer, entries Entries) error {
	const indent = "    "
	var text bytes.Buffer
	encoder, separator, closing := newEncoder(&text, indent), "\n"+indent, "]"
	err := entries(func(entry any) error {
		text.Reset()
		text.WriteString(separator)
		separator, closing = ",\n"+indent, "\n  ]"
		if err := encoder.Encode(entry); err != nil {
			return err
		}
		_, err := out.Write(text.Bytes()[:text.Len()-1])
		return err
	})
	_, _ = out.WriteString(closing)
	return err
}
