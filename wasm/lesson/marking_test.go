package lesson

import "testing"

func TestAnswersAreReadAsStudentsWriteThem(t *testing.T) {
	question, facts := Question{Answer: "share", Within: 0.01}, map[string]any{"share": 2.0 / 3}
	for answer, right := range map[string]bool{"0.67": true, ".67": true, "0,67": true, "2 / 3": true, "66.7 %": true, "0.67 of the time.": true, "1/3": false, "67": false} {
		if verdict, err := question.Mark(answer, facts); err != nil || verdict.Right != right {
			t.Errorf("%q is marked %+v, %v", answer, verdict, err)
		}
	}
	if verdict, err := question.Mark("most", facts); err == nil {
		t.Errorf("a word uses up the question: %+v", verdict)
	}
}

func TestANameMayComeWithItsNoun(t *testing.T) {
	question, facts := Question{Answer: "site"}, map[string]any{"site": "south"}
	for answer, right := range map[string]bool{"site south": true, "The South site.": true, `"south"`: true, "site east": false, "south or east": false, "site": false} {
		if verdict, err := question.Mark(answer, facts); err != nil || verdict.Right != right {
			t.Errorf("%q is marked %+v, %v", answer, verdict, err)
		}
	}
}

func TestAValueOfTheWrongKindIsRefusedInPlainWords(t *testing.T) {
	if _, err := decode("", []byte(`{"title": 5}`)); err == nil || err.Error() != "title: must be text in quotes, not 5" {
		t.Errorf("got %v", err)
	}
}

func TestANumberMayComeInWordsOrAmongThem(t *testing.T) {
	facts := map[string]any{"entry": 4.0, "share": 0.99, "messages": 2500.0, "router": "11", "none": "∞"}
	for _, c := range []struct {
		path         string
		right, wrong []string
	}{
		{"entry", []string{"4 hops", "4.0", "4,0", "Four", "four hops.", "entry = 4", "(4)", "It is 4!"}, []string{"-4", "0.4", "4%", "∞", "infinite", "five"}},
		{"share", []string{"99 percent", "99 per cent of the time", "about 99%", "99% of it."}, []string{"99", "0.99 percent"}},
		{"messages", []string{"2,500 messages", "2 500", "2.5k", "2,5 thousand"}, []string{"2.5", "2500k"}},
		{"router", []string{"router 11", "11.0", "eleven", "node 11", "R11"}, []string{"1", "1 or 11", "eleventh"}},
		{"none", []string{"∞", "Infinity", "it is infinite"}, []string{"16"}},
	} {
		for i, answer := range append(c.right, c.wrong...) {
			if verdict, err := (&Question{Answer: c.path}).Mark(answer, facts); err != nil || verdict.Right != (i < len(c.right)) {
				t.Errorf("for the %s, %q is marked %+v, %v", c.path, answer, verdict, err)
			}
		}
	}
	for _, answer := range []string{"3 or 4", "3-4", "four thirds", "four hundred", "twenty four"} {
		if verdict, err := (&Question{Answer: "entry"}).Mark(answer, facts); err == nil {
			t.Errorf("%q is guessed at: %+v", answer, verdict)
		}
	}
}
