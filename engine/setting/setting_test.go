package setting_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/goccy/go-json"
	"github.com/google/go-cmp/cmp"

	"gridhop/engine/setting"
	"gridhop/engine/sim"
	"gridhop/internal/must"
)

// shop has a setting of every kind.
type shop struct {
	Name    string             `json:"name" longest:"8"`
	Open    bool               `json:"open" default:"true"`
	Share   float64            `json:"share" default:"1/4" min:"0" max:"1"`
	Hours   [2]int             `json:"hours" default:"[9,17]" min:"0" max:"24"`
	Queue   queue              `json:"queue"`
	Shelves []shelf            `json:"shelves,omitempty"`
	Prices  map[string]float64 `json:"prices,omitempty" min:"0" max:"100"`
	Tills   tills              `json:"tills" default:"1"`
}

type queue struct {
	Order    order    `json:"order" default:"fifo"`
	Patience sim.Time `json:"patience" default:"1.5" min:"0" max:"60" unit:"s" help:"How long." when:"order=random"`
}

type order string

func (order) Choices() []setting.Choice { return []setting.Choice{{Name: "fifo"}, {Name: "random"}} }

type shelf struct {
	Label string `json:"label"`
	Items *int   `json:"items,omitempty" min:"1" max:"9"`
}

func (shelf) Positional()                    {}
func (s shelf) MarshalJSON() ([]byte, error) { return json.Marshal([]any{s.Label, s.Items}) }

type tills struct {
	Count int      `json:"count" min:"1" max:"5"`
	Names []string `json:"names"`
}

func (tills) Alternatives() {}

func (t tills) MarshalJSON() ([]byte, error) {
	if t.Names != nil {
		return json.Marshal(t.Names)
	}
	return json.Marshal(t.Count)
}

const (
	maxItems = 3
	fullShop = `{"name": "Co-op", "open": false, "queue": {"order": "random"}, "shelves": [["top", 2], ["low"]], "prices": {"tea": 3}, "tills": ["a"]}`
)

func decode(text string) (*shop, error) {
	s := new(shop)
	return s, setting.Decode([]byte(text), s, maxItems)
}

func checkRefusal(t *testing.T, given string, err error, want string) {
	t.Helper()
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("%s gave %v, want %s", given, err, want)
	}
}

func TestWhatIsLeftOutGetsItsDefault(t *testing.T) {
	want := &shop{Open: true, Share: 0.25, Hours: [2]int{9, 17}, Queue: queue{"fifo", 3 * sim.Unit / 2}, Tills: tills{Count: 1}}
	if diff := cmp.Diff(want, setting.New[shop]()); diff != "" {
		t.Error(diff)
	}
	want.Name, want.Open, want.Queue.Order, want.Tills = "Co-op", false, "random", tills{Names: []string{"a"}}
	want.Shelves, want.Prices = []shelf{{"top", new(2)}, {"low", nil}}, map[string]float64{"tea": 3}
	got := must.Get(decode(fullShop))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(want, must.Get(decode(string(must.Get(json.Marshal(got)))))); diff != "" {
		t.Error("saved and read again:", diff)
	}
}

func TestARefusalGivesThePathAndWhatIsAllowed(t *testing.T) {
	for members, want := range map[string]string{
		``:                                   "name: is missing; give text in quotes",
		`"name": "Far too long"`:             "name: is longer than the limit of 8 bytes",
		`"open": "yes"`:                      `open: must be true or false, not the text "yes"`,
		`"share": 1.01`:                      "share: must be a number from 0 to 1, not 1.01",
		`"share": null`:                      "share: must be a number from 0 to 1, not null",
		`"hours": [9.5, 17]`:                 "hours[0]: must be a whole number from 0 to 24, not 9.5",
		`"hours": [9]`:                       "hours: must be a list of two, each a whole number from 0 to 24, not a shorter list",
		`"shelves": [["a", 1, 2]]`:           "shelves[0]: must be a list of text in quotes, then perhaps a whole number from 1 to 9, not a longer list",
		`"queue": {"order": "fifi"}`:         `queue.order: unknown value "fifi"; did you mean "fifo"?`,
		`"Share": 1`:                         `Share: unknown field "Share"; did you mean "share"?`,
		`"patience": 1`:                      `patience: unknown field "patience"; did you mean "queue.patience"?`,
		`"prices": {"tea": -1}`:              "prices.tea: must be a number from 0 to 100",
		`"prices": {" ": 1}`:                 `prices: " " cannot be a name`,
		`"tills": true`:                      "tills: must be a whole number from 1 to 5, or a list, not true",
		`"tills": ["a", "b", "c", "and so"]`: "tills: has more than the limit of 3 items",
	} {
		_, err := decode("{" + members + "}")
		checkRefusal(t, members, err, want)
	}
}

func TestCheckRefusesInGoWhatDecodeRefusesInJSON(t *testing.T) {
	if err := setting.Check(must.Get(decode(fullShop))); err != nil {
		t.Error(err)
	}
	for want, spoil := range map[string]func(*shop){
		"hours[1]: must be":       func(s *shop) { s.Hours[1] = 25 },
		"queue.patience: must be": func(s *shop) { s.Queue.Patience = 61 * sim.Unit },
		"queue.order: unknown":    func(s *shop) { s.Queue.Order = "" },
		"prices.tea: must be":     func(s *shop) { s.Prices["tea"] = 101 },
		"shelves[1].items: must":  func(s *shop) { s.Shelves[1].Items = new(0) },
		"tills: must be":          func(s *shop) { s.Tills = tills{Count: 6} },
	} {
		s := must.Get(decode(fullShop))
		spoil(s)
		checkRefusal(t, "Check", setting.Check(s), want)
	}
}

func TestWithChangesOnlyItsCopy(t *testing.T) {
	original := must.Get(decode(fullShop))
	for path, value := range map[string]string{
		"share": "0.5", "hours[1]": "20", "queue.patience": "2", "shelves.0.1": "7", "shelves[1][0]": `"mid"`, "prices.milk": "1", "tills[0]": `"b"`,
	} {
		changed := must.Get(setting.With(original, path, []byte(value), maxItems))
		if got := setting.At(must.Get(json.Marshal(changed)), path); string(got) != value {
			t.Errorf("%s is %s, want %s", path, got, value)
		}
		if diff := cmp.Diff(must.Get(decode(fullShop)), original); diff != "" {
			t.Fatal(path, diff)
		}
	}
	for path, want := range map[string]string{
		"": "the path of a setting is missing", "shelves[2]": `shelves: has no item "2"; it has 2`, "share.x": `share: has no part "x"`, "hours[0]": "hours[0]: must be",
	} {
		_, err := setting.With(original, path, []byte("99"), maxItems)
		checkRefusal(t, path, err, want)
	}
}

func TestASettingAppliesOnlyUnderItsCondition(t *testing.T) {
	unmet, met := setting.Unmet(setting.New[shop](), "queue.patience"), setting.Unmet(must.Get(decode(fullShop)), "queue.patience")
	if unmet != "order is random" || met != "" {
		t.Errorf("got %q and %q", unmet, met)
	}
}

func TestTheSchemaSaysWhatTheTagsSay(t *testing.T) {
	const want = `{"type":"object","properties":{"order":{"type":"string","default":"fifo","enum":["fifo","random"]},` +
		`"patience":{"description":"How long. Unit: s.","type":"number","default":1.5,"minimum":0,"maximum":60}},"additionalProperties":false}`
	schema := setting.Describe(&shop{}).Schema()
	if got := must.Get(json.Marshal(schema.Properties["queue"])); string(got) != want || fmt.Sprint(schema.Required) != "[name]" {
		t.Errorf("got %s, and %v are required", got, schema.Required)
	}
}

func TestLiteralReadsWhatIsTyped(t *testing.T) {
	for typed, want := range map[string]string{"3": "3", "[1,2]": "[1,2]", "1/4": "0.25", ".5": "0.5", "1/0": `"1/0"`, "a.b": `"a.b"`, "": `""`} {
		if got := setting.Literal(typed); string(got) != want {
			t.Errorf("%q gave %s, want %s", typed, got, want)
		}
	}
}

func TestBadSyntaxIsRefusedWithItsLine(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for text, want := range map[string]string{
		" ":                          "it is empty",
		"{\n\"a\": 1":                "line 2: not valid JSON: it ends early",
		"{\"a\": 1,\n\"a\": 2}":      `line 2: not valid JSON: "a" is given twice`,
		"{}\n\n{}":                   "line 3: not valid JSON: more text follows the end",
		"[1,\n]":                     "line 1: not valid JSON",
		nested(setting.MaxDepth + 1): "line 1: not valid JSON: nested more than 64 deep",
	} {
		checkRefusal(t, text, setting.CheckSyntax([]byte(text)), want)
	}
	if err := setting.CheckSyntax([]byte(nested(setting.MaxDepth))); err != nil {
		t.Error(err)
	}
}

func TestADocumentMayLeaveOutAnythingButAddNothing(t *testing.T) {
	type page struct {
		Text string          `json:"text"`
		Show json.RawMessage `json:"show"`
		Is   any             `json:"is"`
	}
	type book struct {
		Copies int    `json:"copies" default:"5"`
		Pages  []page `json:"pages"`
	}
	var got book
	long := strings.Repeat("a", 2*setting.MaxText)
	err := setting.DecodeExactly([]byte(`{"copies": null, "pages": [{"text": "`+long+`"}, {"show": {"a":[1]}, "is": 2}]}`), &got)
	if diff := cmp.Diff(book{5, []page{{Text: long}, {Show: []byte(`{"a":[1]}`), Is: 2.0}}}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	for text, want := range map[string]string{
		`{"pages": [{}, {"text": 5}]}`: "pages[1].text: must be text in quotes, not 5",
		`{"pages": [{"txt": ""}]}`:     `pages[0].txt: unknown field "txt"; did you mean "text"?`,
	} {
		checkRefusal(t, text, setting.DecodeExactly([]byte(text), &got), want)
	}
}
