package formats

import (
	"strings"
	"testing"

	"gridhop/engine/model"
)

func TestAForeignFormatIsNamed(t *testing.T) {
	tarHeader := "links.csv" + strings.Repeat("\x00", 248)
	for text, want := range map[string]string{
		"\xd0\xcf\x11\xe0\xa1\xb1":          "an Excel workbook",
		"PAR1\x15\x04":                      "Parquet",
		"SQLite format 3\x00":               "SQLite",
		"%PDF-1.7\n":                        "PDF",
		"BZh91AY&SY\x01":                    "bzip2",
		"\xfd7zXZ\x00":                      "an xz",
		"\x28\xb5\x2f\xfd\x04":              "Zstandard",
		tarHeader + "ustar\x0000":           "a tar",
		tarHeader + "ustar  \x00":           "a tar",
		"% Mine\n*vertices 2\n":             "Pajek",
		"1 a\n2 b\n#\n1 2\n":                "TGF",
		"a\tpp\tb\nb\tpd\tc\n":              "SIF",
		"NODEDEF>name VARCHAR\na\n":         "GDF",
		"DL N=2\ndata:\n0 1\n1 0\n":         "UCINET",
		"LEDA.GRAPH\nvoid\n":                "LEDA",
		"(tlp \"2.3\"\n)\n":                 "Tulip",
		"# a\nb\n# b\nc 2.5\n# c\na\n":      "LGL",
		"#x.py\n# GMT Mon\n# \n1 2 3\n":     "from NetworkX",
		"Topology: ( 2 Nodes, 1 Edges )\n":  "BRITE",
		"2 1\n0\t5\t6\n1\t7\t8\n0\t1\t3\n":  "Inet",
		"?SNDlib native format\n":           "SNDlib",
		"1 @Cork + bb (1) -> <2> =r1 r0\n":  "Rocketfuel",
		"% bip unweighted\n1 1\n1 2\n":      "KONECT",
		"model;seed\ndiscovery;1\njobs;2\n": "own results",
	} {
		if _, err := Import(nil, Any, "", []byte(text), model.Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}
