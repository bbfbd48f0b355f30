package formats

import (
	"bytes"
	"fmt"
	"testing"

	"gridhop/engine/model"
)

// BenchmarkImport reads files of n records, or of a path of n links. A line's %[1]d counts from 1, and %[2]d is one more.
func BenchmarkImport(b *testing.B) {
	for _, format := range []struct{ name, head, line, tail string }{
		{"DIMACS", "", "e %d %d\n", ""},
		{"edges", "source,target\n", "%d,%d\n", ""},
		{"DOT", "graph {\n", "%d -- %d;\n", "}"},
		{"GML", "graph [ node [ id 1 ]\n", "node [ id %[2]d ] edge [ source %[1]d target %[2]d ]\n", "]"},
		{"GraphML", `<graphml><graph><node id="1"/>`, `<node id="%[2]d"/><edge source="%[1]d" target="%[2]d"/>` + "\n", "</graph></graphml>"},
		{"JSON", `{"links": [], "nodes": [{"id": 0}`, `,{"id": %d, "name": "%d"}` + "\n", "]}"},
		{"SWF", "", swf("%d", "%d", 4), ""},
		{"sacct", "JobID|Submit|Elapsed|NCPUS\n", "%d|2024-03-01T09:00:00|01:00:00|%d\n", ""},
		{"FTA", "", fta(1, 0, "%d", "%[1]d.5"), ""},
	} {
		for _, n := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", format.name, n), func(b *testing.B) {
				text := bytes.NewBufferString(format.head)
				for i := range n {
					fmt.Fprintf(text, format.line, i+1, i+2)
				}
				text.WriteString(format.tail)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := Import(nil, Any, "", text.Bytes(), model.Limits{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
