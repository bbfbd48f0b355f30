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
