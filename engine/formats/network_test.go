package formats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gridhop/engine"
	"gridhop/engine/discovery"
	"gridhop/engine/model"
	"gridhop/engine/scenario"
	"gridhop/engine/topology"
	"gridhop/internal/must"
)

// describe writes each router as id=label@x,y^latitude,longitude[resources], then the links.
func describe(s model.Scenario) string {
	network := s.(*discovery.Scenario).Topology
	var words []string
	for _, r := range network.Routers.List {
		word := strings.TrimSuffix(r.ID+"="+r.Label, "=")
		if r.X != nil {
			word += fmt.Sprintf("@%v,%v", *r.X, *r.Y)
		}
		if r.Latitude != nil {
			word += fmt.Sprintf("^%v,%v", *r.Latitude, *r.Longitude)
		}
		if r.Resources != nil {
			word += fmt.Sprint(*r.Resources)
		}
		words = append(words, word)
	}
	words = append(words, "|")
	for _, link := range network.Links {
		words = append(words, strings.TrimSuffix(fmt.Sprint(link.A, "~", link.B, ":", link.Latency), ":<nil>"))
	}
	return strings.Join(words, " ")
}

var forms = []struct{ name, text, want, note string }{
	{"GML parallel edges", `graph [ directed 1 node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 ] edge [ source 2 target 1 ] edge [ source 2 target 2 ] ]`,
		"1 2 | 1~2", "2 routers and 1 link; direction dropped; 1 parallel link merged; 1 self-loop dropped."},
	{"GML labels repeated and missing", `graph [ node [ id -1 label "None" ] node [ id -2 label "None" ] node [ id 3 ] ]`, "-1=None -2=None 3 |", "in 3 separate parts"},
	{"GML UTF-8 and entities", `graph [ node [ id 1 label "Åre [&#197;] &amp; co" ] ]`, "1=Åre [Å] & co |", ""},
	{"GML preamble and graphics", "# mine\nCreator \"a graph [\"\nVersion 1.0\nGRAPH\n[node[id 1 graphics [ x 1.5 y -2 Line [ x 9 ] ] LabelGraphics [ x 7 ]]]", "1@1.5,-2 |", ""},
	{"GML a key twice", `graph [ node [ id 1 label "a" label "b" pos 3 pos 4 resources 2 resources 7 Latitude 45.5 Longitude 4 ] ]`, "1=b@3,-4^45.5,4[2 7] |", ""},
	{"GML two graphs", `graph [ node [ id 1 ] ] graph [ node [ id 2 ] ]`, "1 |", "more than one graph"},

	{"GraphML bare keys", `<graphml><key id="label" for="node"/><key id="k" attr.name="x"/><key id="l" attr.name="y"/><graph>
		<node id="a b"><data key="label">&lt;b&gt;</data><data key="k">1</data><data key="l">2</data></node>
		<node id="007"><data key="k">NaN</data><data key="l">2</data></node><node id="7"/></graph></graphml>`, "a b=<b>@1,2 007 7 |", ""},
	{"GraphML edges first", `<?xml version="1.0"?><graphml><graph edgedefault="directed"><edge source="b" target="a"/><node id="a"/><node id="b"/></graph></graphml>`, "a b | a~b", "direction dropped"},
	{"GraphML groups", `<graphml><graph><node id="g"><graph><node id="g::a"/></graph></node><node id="h"><graph><node id="b"/></graph></node>
		<edge source="g::a" target="b"/><edge source="h" target="g::a"/></graph></graphml>`, "g::a b h | g::a~b g::a~h", "2 groups opened"},
	{"GraphML from yEd", `<graphml xmlns:y="y"><key id="d" for="node" yfiles.type="nodegraphics"/><graph><node id="n0"><data key="d"><y:ShapeNode>
		<y:Geometry x="10" y="20" width="30" height="10"/><y:NodeLabel>core<y:LabelModel/></y:NodeLabel></y:ShapeNode></data></node></graph></graphml>`, "n0=core@25,25 |", ""},
	{"GraphML in Latin-1", "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='Z\xfcrich'/></graph></graphml>", "Zürich |", ""},
	{"GraphML in Latin-9", "<?xml version='1.0' encoding='ISO-8859-15'?><graphml><graph><node id='\xa4'/></graph></graphml>", "€ |", ""},
	{"GraphML saved again as UTF-8", "\uFEFF<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='Zürich'/></graph></graphml>", "Zürich |", ""},

	{"DOT lists and attributes", "graph { rankdir=LR; a, b [label=\"x\" + \"y\"][z]; a -- b, -1.5 [label=no] }", "a=xy b=xy -1.5 | a~b a~-1.5", ""},
	{"DOT loops and direction", "/* { */ strict DiGraph \"x\" { a -> a; a:p:n -> b // end\n}", "a b | a~b", "direction dropped; 1 self-loop"},
	{"DOT chains and subgraphs", "graph { node [shape=box]; a -- {b c} -- d; subgraph s { e -- a } }", "a b c d e | a~b a~c a~e b~d c~d", ""},
	{"DOT quoted ids", `graph { "a" -- "b \"2\""; a [label="\N\ncore", pos="1,2!"]; c [label=<<b>bold</b>>] }`, `a=a core@1,-2 b "2" c=bold | a~b "2"`, ""},
	{"DOT under a title", "Our network\ngraph { a -- b }", "a b | a~b", ""},

	{"DIMACS min", "c mesh\np min     3     1\nn  1  5\na   3   1 0 9 9\n", "1 2 3 | 1~3", "in 2 separate parts"},
	{"DIMACS sp", "Roads\nP SP 2 2\nA 1 2 7\nA 2 1 7\n", "1 2 | 1~2", "1 parallel link merged"},
	{"DIMACS max", "p max 2 1\nn 1 s\nn 2 t\na 1 2 7\n", "1 2 | 1~2", ""},
	{"DIMACS edge, cut off", "p edge 2 5\ne 1 2\n", "1 2 | 1~2", "states 5 links and lists 1"},
	{"DIMACS without a p line", "c none\ne 3 1\ne 2 3\n", "1 2 3 | 1~3 2~3", ""},

	{"edges with comments and wrong counts", "% mine\n# Nodes: 9 Edges: 9\n0\t70\n70\t5 \n", "0 70 5 | 0~70 70~5", ""},
	{"edges from NetworkX", "1 2 {'a': 1, 'b': \"x\"}\n2 3 {}\n", "1 2 3 | 1~2 2~3", ""},
	{"edges with weights", "1 2 0,5\n2 3 1,5\n", "1 2 3 | 1~2 2~3", ""},
	{"edges of names that look like DIMACS", "a b\nc d\ne a\n", "a b c d e | a~b a~e c~d", ""},
	{"edges of names that look like a header", "node1,node2\nnode2,node3\n", "node1 node2 node3 | node1~node2 node2~node3", ""},
	{"edges with quotes", "\"Lyon, FR\",New York\nNew\u00a0York,19\" rack\n", `Lyon, FR New York 19" rack | Lyon, FR~New York New York~19" rack`, ""},
	{"edges with columns in another order", "Id;Weight;Target;Source\n1;2;b;a\n", "a b | a~b", ""},
	{"edges of numbers under an unknown header", "Who,Whom\n1,2\n2,3\n", "1 2 3 | 1~2 2~3", ""},
	{"edges with labels", "a,b,fibre\nb,c,copper\n", "a b c | a~b b~c", ""},
	{"edges with spaces in names", "Router 1,Router 2\nRouter 2,Router 3\n", "Router 1 Router 2 Router 3 | Router 1~Router 2 Router 2~Router 3", ""},
	{"edges under a comment", "# id to from\n7 1 2\n8 2 3\n", "2 1 3 | 2~1 2~3", ""},
	{"Matrix Market", "%%MatrixMarket matrix coordinate real symmetric\n% mine\n3 3 2\n2 1 0.5\n3 1 0.0e+00\n", "1 2 3 | 1~2", "1 record with the value 0, on line 5"},
	{"edges under a title", "Campus links\nas of last spring\n1 2\n2 3\n", "1 2 3 | 1~2 2~3", ""},
	{"edges whose first router is named", "hub 1\n1 2\n2 3\n", "hub 1 2 3 | hub~1 1~2 2~3", ""},

	{"JSON links and numbers", `{"directed": true, "links": [{"source": 1, "target": 2}], "nodes": [{"id": 1, "name": "a", "pos": [3, 4]}, {"id": 2, "resources": []}]}`, "1=a@3,-4 2[] | 1~2", "direction dropped"},
	{"JSON edges and text", `{"graph": {"nodes": 2}, "nodes": [{"id": "a", "lat": 1, "lon": 2}, {"id": [0, 1], "x": null}], "edges": [{"source": "a", "target": [0,1]}]}`, "a^1,2 [0,1] | a~[0,1]", ""},
	{"JSON from NetworkX 1", `{"graph": [], "nodes": [{"id": 2}, {"id": 0}, {"id": 1}], "links": [{"source": 0, "target": 1}]}`, "2 0 1 | 2~0", ""},
	{"JSON latencies", `{"nodes": [{"id": 1}, {"id": 2}], "links": [{"source": 1, "target": 2, "delay": "250us"}]}`, "1 2 | 1~2:0.25", "latencies kept"},
	{"GML latencies", `graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 latency 5 ] edge [ source 2 target 1 Delay "3 ms" ] ]`, "1 2 | 1~2:3", ""},
	{"GraphML latencies", `<graphml><key id="d" for="edge" attr.name="latency_s"><default>1</default></key><graph><node id="a"/><node id="b"/><node id="c"/>
		<edge source="a" target="b"><data key="d">0.002</data></edge><edge source="b" target="c"/></graph></graphml>`, "a b c | a~b:2 b~c:1000", ""},
	{"DOT latencies", `graph { { edge [delay=7]; a -- b } b -- c; c -- d -- e [latency="1s"] }`, "a b c d e | a~b:7 b~c c~d:1000 d~e:1000", ""},
	{"edges with latencies", "from,to,Latency (us)\na,b,1500\nb,c,\n", "a b c | a~b:1.5 b~c", ""},
	{"JSON from D3", `{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0}]}`, "0=a 1=b | 0~1", ""},
}

func TestFormsOfNetworks(t *testing.T) {
	for _, form := range forms {
		t.Run(form.name, func(t *testing.T) {
			s := must.Get(Import(nil, Topology, "", []byte(form.text), model.Limits{})).Scenario
			if got := describe(s); got != form.want {
				t.Errorf("got %s, want %s", got, form.want)
			}
			if notes := told(s); !strings.Contains(notes, form.note) {
				t.Errorf("%q lacks %q", notes, form.note)
			}
			run(t, s)
		})
	}
}

func TestIDIndexAgreesWithAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		index, want := idIndex{named: map[string]int32{}, bound: 50}, map[string]int32{}
		for i, id := range rapid.SliceOfN(rapid.StringMatching(`[-+]?[0-7a]{0,2}`), 20, 60).Draw(t, "ids") {
			router, known := index.find(id)
			if wanted, isKnown := want[id]; known != isKnown || known && router != wanted {
				t.Fatalf("%q gave %d, %v", id, router, known)
			}
			index.add(id, int32(i))
			want[id] = int32(i)
		}
	})
}

func exported(t fataler, s model.Scenario) string {
	data, err := GraphML(s.(*discovery.Scenario), model.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestExportedNetworkRunsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := discovery.New()
		s.Topology.Kind = rapid.SampledFrom([]topology.Kind{"grid", "tree", "geometric"}).Draw(t, "kind")
		s.Topology.Routers.Count, s.Resources.Min, s.Requests.Count = rapid.IntRange(3, 30).Draw(t, "routers"), 0, 30
		back := must.Get(Import(s, Topology, "", []byte(exported(t, s)), model.Limits{})).Scenario
		_, want, _ := strings.Cut(run(t, s), `"network"`)
		_, got, _ := strings.Cut(run(t, back), `"network"`)
		if diff := cmp.Diff(want, got) + cmp.Diff(exported(t, s), exported(t, back)); diff != "" || want == "" {
			t.Fatal(diff)
		}
	})
}

func TestMarkupStaysTextThroughExport(t *testing.T) {
	const label = `</data><img src="x">&amp;`
	s := discovery.New()
	s.Resources.Types = 30
	s.Topology = topology.Settings{Kind: topology.Custom, Routers: topology.Routers{List: []topology.Router{
		{ID: `"<a>`, Label: label, Latitude: new(1.5), Longitude: new(2.0), Resources: &[]int{30, 1}},
	}}}
	back := bring(t, nil, exported(t, s))
	if got, want := describe(back), `"<a>=`+label+"@0,0^1.5,2[30 1] |"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	run(t, back)
}

func TestAnyIDsAreExportedAsDistinctTokens(t *testing.T) {
	ids := []string{"a b", "a\x01", "a\x02", "a_x0020_b", "Åre😀"}
	s := discovery.New()
	s.Topology = topology.Settings{Kind: topology.Custom}
	for _, id := range ids {
		s.Topology.Routers.List = append(s.Topology.Routers.List, topology.Router{ID: id})
	}
	text := exported(t, s)
	for i, router := range bring(t, nil, text).(*discovery.Scenario).Topology.Routers.List {
		if router.ID != ids[i] || !strings.Contains(text, `id="a_x0020_b"`) {
			t.Errorf("%q came back as %q from %s", ids[i], router.ID, text)
		}
	}
}

func TestANetworkOnItsOwnGetsSettingsThatSuitIt(t *testing.T) {
	ring := func(routers int) (text string) {
		for i := range routers {
			text += fmt.Sprintf("r%d r%d\n", i, (i+1)%routers)
		}
		return text
	}
	for _, base := range []model.Scenario{nil, must.Get(scenario.OpenPreset("first-look"))} {
		s := bring(t, base, ring(11))
		failed := must.Get(engine.Run(s, model.Options{})).(*discovery.Result).Summary.Failed
		if failed > 20 || !strings.Contains(told(s), "resources that return") {
			t.Errorf("%d requests fail: %s", failed, told(s))
		}
	}
	edited := bring(t, nil, ring(11)).(*discovery.Scenario)
	edited.Offline.Rate = 7
	if s := bring(t, edited, ring(200)).(*discovery.Scenario); s.Offline.Rate != 7 || s.Resources.Types != 20 || edited.Resources.Types != 5 {
		t.Errorf("the next network has %+v and %+v", s.Offline, s.Resources)
	}
	given := must.Get(Import(discovery.New(), Topology, "", []byte(ring(11)), model.Limits{})).Scenario.(*discovery.Scenario)
	if given.Offline != discovery.New().Offline {
		t.Errorf("a scenario's own outages became %+v", given.Offline)
	}
}

func TestLatenciesSurviveExportAndUnusedWeightsAreNamed(t *testing.T) {
	opened := must.Get(Import(nil, Any, "", []byte("from,to,delay,Cost\na,b,2.5,9\nb,c,,9\n"), model.Limits{}))
	if got := describe(bring(t, nil, exported(t, opened.Scenario))); !strings.HasSuffix(got, "| a~b:2.5 b~c") || !strings.Contains(opened.Notices[0], `did not use the links' "Cost"`) {
		t.Errorf("got %s and %q", got, opened.Notices)
	}
}
