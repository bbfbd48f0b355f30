package report

import (
	"bytes"
	"encoding/csv"
	"io"
	"strings"
	"text/tabwriter"
)

// alignedTogether bounds the rows that are held to align their columns.
const alignedTogether = 10_000

// Rows is a table whose rows are written as they are made. Its cells are those of a Table.
type Rows struct {
	Columns []string
	// Each hands every row to a function, which does not keep it, and stops at the first error.
	Each func(each func(row []any) error) error
}

// Each makes an entry of one item at a time, for Rows or an engine.List.
func Each[Item, Entry any](items []Item, entry func(Item) Entry) func(each func(Entry) error) error {
	return func(each func(Entry) error) error {
		for _, item := range items {
			if err := each(entry(item)); err != nil {
				return err
			}
		}
		return nil
	}
}

// WriteCSV writes the rows with every digit, and an empty cell for nil.
func (r Rows) WriteCSV(w io.Writer) error {
	writer, record := csv.NewWriter(w), make([]string, len(r.Columns))
	for i, column := range r.Columns {
		record[i] = csvCell(column)
	}
	_ = writer.Write(record) // Error reports it
	err := r.Each(func(row []any) error {
		for i, cell := range row {
			record[i] = csvCell(cell)
		}
		return writer.Write(record)
	})
	if err != nil {
		return err
	}
	writer.Flush()
	return writer.Error()
}

// WriteText writes the rows in aligned columns, with numbers rounded for reading.
func (r Rows) WriteText(w io.Writer) error {
	var block bytes.Buffer // the aligner writes cell by cell
	aligner, count := tabwriter.NewWriter(&block, 0, 0, 2, ' ', 0), 0
	add := func(cells []string) {
		_, _ = io.WriteString(aligner, strings.TrimRight(strings.Join(cells, "\t"), "\t")+"\n")
	}
	flush := func() error {
		_ = aligner.Flush() // a buffer cannot fail
		_, err := block.WriteTo(w)
		return err
	}
	add(r.Columns)
	err := r.Each(func(row []any) error {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = InWords(cell)
		}
		add(cells)
		count++
		if count%alignedTogether == 0 {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

// Bytes returns all that a function writes.
func Bytes(write func(io.Writer) error) ([]byte, error) {
	var out bytes.Buffer
	err := write(&out)
	return out.Bytes(), err
}
