package formats

import (
	"regexp"
	"strings"
)

// foreign is a format that Gridhop does not read. It serves as the refusal of such a file.
type foreign struct{ name, advice string }

func (f foreign) Error() string {
	return "this is " + f.name + ", which Gridhop does not read; " + f.advice
}

const (
	saveAsCSV     = "save it as CSV"
	unpackFirst   = "unpack it first"
	saveAsGraphML = "save the network as GraphML, which Gephi, yEd, igraph and NetworkX can write"
	keepOnlyLinks = "keep only the links, one in each row, under the header source,target"
)

// foreignBytes are told by the bytes at a fixed place.
var foreignBytes = []struct {
	foreign
	at    int
	magic string
}{
	{foreign{"a spreadsheet or a zip archive", saveAsCSV + ", or " + unpackFirst}, 0, "PK\x03\x04"},
	{foreign{"an Excel workbook", saveAsCSV}, 0, "\xd0\xcf\x11\xe0"},
	{foreign{"a Parquet table", saveAsCSV}, 0, "PAR1\x15"},
	{foreign{"an SQLite database", "save its table as CSV"}, 0, "SQLite format 3"},
	{foreign{"a PDF document", "open the data that it was made from"}, 0, "%PDF-"},
	{foreign{"a bzip2 archive", unpackFirst}, 4, "1AY&SY"},
	{foreign{"an xz archive", unpackFirst}, 0, "\xfd7zXZ"},
	{foreign{"a Zstandard archive", unpackFirst}, 0, "\x28\xb5\x2f\xfd"},
	{foreign{"a tar archive", unpackFirst}, 257, "ustar\x00"},
	{foreign{"a tar archive", unpackFirst}, 257, "ustar  \x00"},
}

func refuseForeignBytes(head []byte) error {
	for _, format := range foreignBytes {
		if len(head) > format.at && strings.HasPrefix(string(head[format.at:]), format.magic) {
			return format.foreign
		}
	}
	return nil
}

// foreignTexts would otherwise pass for tables. Every match of a pattern holds its clue,
// which is looked for first, as the patterns together take longer than reading a small file.
var foreignTexts = []struct {
	foreign
	clue, pattern string
}{
	{foreign{"a Pajek network", saveAsGraphML}, "*", `(?im)^\*vertices\s+\d`},
	{foreign{"Trivial Graph Format (TGF)", saveAsGraphML}, "#", `\A\s*(\w.*\n+)+#[ \t]*\n+\w`},
	{foreign{"Cytoscape's SIF", "export the network as GraphML"}, "\n", `\A(\S+\s(pp|pd|interacts with)\s\S.*\n){2}`},
	{foreign{"a GDF network", saveAsGraphML}, ">", `(?im)^nodedef>`},
	{foreign{"a UCINET DL network", saveAsGraphML}, "=", `(?i)\A\s*dl[\s,]+n[rc]?\s*=`},
	{foreign{"a LEDA graph", saveAsGraphML}, "LEDA.GRAPH", `(?m)^LEDA\.GRAPH`},
	{foreign{"a Tulip graph", "export it as GML"}, "(tlp", `\A\s*\(tlp\s`},
	{foreign{"an LGL network", saveAsGraphML}, "# ", `\A(# \S+\n([^#\s]+( [\d.]+)?\n)+){2}#`},
	{foreign{"an adjacency list from NetworkX", "write it with write_edgelist or write_graphml"}, "# GMT", `\A#.*\n# GMT .*\n#`},
	{foreign{"a BRITE topology", keepOnlyLinks}, "Topology: (", `(?m)^Topology: \( *\d+ Nodes`},
	{foreign{"an Inet topology", keepOnlyLinks}, "\n0\t", `\A\d+ \d+\n0\t\d+\t\d+\n1\t`},
	{foreign{"an SNDlib network", keepOnlyLinks}, "?SNDlib", `\A\?SNDlib`},
	{foreign{"a Rocketfuel router map (cch)", "open its weights or latencies file"}, "-> ", `(?m)^-?\d+ @\S+ .*-> `},
	{foreign{"a bipartite KONECT network", "its two columns number different nodes, so put a letter before the ids of one and remove the first line"}, "bip", `\A% *bip\b`},
	{foreign{"a table of Gridhop's own results", "open the result that was saved as JSON"}, "seed", `\A"?model"?[,;\t].*\bseed\b.*\n"?(discovery|jobs)\b`},
}

func refuseForeignText(text string) error {
	start := clip(text)
	for _, format := range foreignTexts {
		if strings.Contains(start, format.clue) && regexp.MustCompile(format.pattern).MatchString(start) {
			return format.foreign
		}
	}
	return nil
}
