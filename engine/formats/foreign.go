package formats

import "regexp"

// foreign is a format that Gridhop does not read. It serves as the refusal of such a file.
type foreign struct {
	name, advice string
	mark         *regexp.Regexp
}

func (f foreign) Error() string {
	return "this is " + f.name + ", which Gridhop does not read; " + f.advice
}

const (
	saveAsCSV     = "save it as CSV"
	unpackFirst   = "unpack it first"
	saveAsGraphML = "save the network as GraphML, which Gephi, yEd, igraph and NetworkX can write"
	keepOnlyLinks = "keep only the links, one in each row, under the header source,target"
)

// foreignBytes are told by their first bytes, which are matched as hexadecimal.
var foreignBytes = []foreign{
	{"a spreadsheet or a zip archive", saveAsCSV + ", or " + unpackFirst, regexp.MustCompile(`^504b0304`)},
	{"an Excel workbook", saveAsCSV, regexp.MustCompile(`^d0cf11e0`)},
	{"a Parquet table", saveAsCSV, regexp.MustCompile(`^5041523115`)},
	{"an SQLite database", "save its table as CSV", regexp.MustCompile(`^53514c69746520666f726d61742033`)},
	{"a PDF document", "open the data that it was made from", regexp.MustCompile(`^255044462d`)},
	{"a bzip2 archive", unpackFirst, regexp.MustCompile(`^425a683.314159`)},
	{"an xz archive", unpackFirst, regexp.MustCompile(`^fd377a585a`)},
	{"a Zstandard archive", unpackFirst, regexp.MustCompile(`^28b52ffd`)},
	{"a tar archive", unpackFirst, regexp.MustCompile(`^.{514}7573746172(00|20)(30|20)`)},
}

// foreignTexts would otherwise pass for tables.
var foreignTexts = []foreign{
	{"a Pajek network", saveAsGraphML, regexp.MustCompile(`(?im)^\*vertices\s+\d`)},
	{"Trivial Graph Format (TGF)", saveAsGraphML, regexp.MustCompile(`\A\s*(\w.*\n+)+#[ \t]*\n+\w`)},
	{"Cytoscape's SIF", "export the network as GraphML", regexp.MustCompile(`\A(\S+\s(pp|pd|interacts with)\s\S.*\n){2}`)},
	{"a GDF network", saveAsGraphML, regexp.MustCompile(`(?im)^nodedef>`)},
	{"a UCINET DL network", saveAsGraphML, regexp.MustCompile(`(?i)\A\s*dl[\s,]+n[rc]?\s*=`)},
	{"a LEDA graph", saveAsGraphML, regexp.MustCompile(`(?m)^LEDA\.GRAPH`)},
	{"a Tulip graph", "export it as GML", regexp.MustCompile(`\A\s*\(tlp\s`)},
	{"an LGL network", saveAsGraphML, regexp.MustCompile(`\A(# \S+\n([^#\s]+( [\d.]+)?\n)+){2}#`)},
	{"an adjacency list from NetworkX", "write it with write_edgelist or write_graphml", regexp.MustCompile(`\A#.*\n# GMT .*\n#`)},
	{"a BRITE topology", keepOnlyLinks, regexp.MustCompile(`(?m)^Topology: \( *\d+ Nodes`)},
	{"an Inet topology", keepOnlyLinks, regexp.MustCompile(`\A\d+ \d+\n0\t\d+\t\d+\n1\t`)},
	{"an SNDlib network", keepOnlyLinks, regexp.MustCompile(`\A\?SNDlib`)},
	{"a Rocketfuel router map (cch)", "open its weights or latencies file", regexp.MustCompile(`(?m)^-?\d+ @\S+ .*-> `)},
	{"a bipartite KONECT network", "its two columns number different nodes, so put a letter before the ids of one and remove the first line", regexp.MustCompile(`\A% *bip\b`)},
	{"a table of Gridhop's own results", "open the result that was saved as JSON", regexp.MustCompile(`\A"?model"?[,;\t].*\bseed\b.*\n"?(discovery|jobs)\b`)},
}

// refuseForeign looks at the start of a file.
func refuseForeign(formats []foreign, text string) error {
	for _, format := range formats {
		if format.mark.MatchString(clip(text)) {
			return format
		}
	}
	return nil
}
