package present

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gridhop/engine"
	"gridhop/engine/jobs"
	"gridhop/engine/model"
)

func TestNoStepShowsOldServicesWithNewAvailabilities(t *testing.T) {
	p := watch(t, preset(t, "amje-example", "script", `[{"at": 21, "do": "site-availability", "site": "north", "availability": 0.5}]`), 0, 0)
	p.step()
	if services := p.show(Selection{}).Charts.Services; !slices.Equal(services[0].Members, []int32{1, 0}) || !strings.HasPrefix(p.sentence(), "ADH runs") {
		t.Errorf("after %q the services are %+v", p.sentence(), services)
	}

	p, regroupings := watch(t, preset(t, "amje-heavy", "failures.forecast", `"grey"`, "workload.count", "150"), 0, 0), 0
	for p.step() {
		if strings.HasPrefix(p.sentence(), "After period") {
			t.Fatalf("playback stops between a forecast and its regrouping, at %v", p.run.Now())
		} else if strings.HasPrefix(p.sentence(), "ADH runs") {
			regroupings++
		}
	}
	if regroupings == 0 {
		t.Error("nothing regrouped, so nothing was tested")
	}
}

func TestAnOutageTellsTheFateOfEveryJob(t *testing.T) {
	const job = `{"at": 0, "do": "job", "processors": 1, "runtime": 50%s}, `
	sites := `[{"id": "a", "processors": 90, "availability": 0.7, "zone": "z"}, {"id": "b", "processors": 90, "availability": 0.6, "zone": "z"}]`
	two := fmt.Sprintf(job, "") + fmt.Sprintf(job, `, "deadline": 55`)
	for _, c := range [][2]string{
		{two + `{"at": 9, "do": "site-down", "site": "a"}`, "Site a is taken down, which kills 2 replicas. Jobs 1 and 2 live on elsewhere."},
		{two + `{"at": 9, "do": "zone-down", "zone": "z"}, {"at": 20, "do": "zone-up", "zone": "z"}`,
			"Zone z is taken down. Job 1 has no other replica, and waits again; job 2 has no other replica, and is rejected."},
		{strings.Repeat(two, 5) + `{"at": 9, "do": "site-down", "site": "b"}`, "Site b is taken down, which kills 10 replicas. Jobs 1, 2, 3, 4, 5, 6 and 4 more live on elsewhere."},
	} {
		p := watch(t, preset(t, "amje-example", "script", "[]", "sites", sites, "script", "["+c[0]+"]"), 0, 9)
		if p.step(); p.sentence() != c[1] {
			t.Errorf("got %q, want %q", p.sentence(), c[1])
		}
	}
}

func TestAJobsCardSaysHowItEndedHoweverLongAgo(t *testing.T) {
	s := preset(t, "amje-heavy", "workload.count", "60")
	result, err := engine.Run(s, model.Options{Detail: true})
	if err != nil {
		t.Fatal(err)
	}
	p := watch(t, s, 0, 2*result.(*jobs.Result).Jobs[30].Arrival.Units()+1e4)
	completed := 0
	for number := 1; number <= 60; number++ {
		card := says(p.show(Selection{Kind: "job", ID: fmt.Sprint(number)}).Card)
		if strings.Contains(card, fmt.Sprintf("Job %d is complete", number)) {
			completed++
		} else if !strings.Contains(card, fmt.Sprintf("Job %d is rejected: ", number)) {
			t.Errorf("job %d says %s", number, card)
		}
	}
	if want := result.(*jobs.Result).Summary.Completed; completed != want || want == 60 {
		t.Errorf("%d cards say complete, of %d jobs that are", completed, want)
	}
	watch(t, s, 0, 0).expectCard("job", "5", "", "has not arrived")
}

func TestAFormulaIsExactOrSaysThatItIsNot(t *testing.T) {
	p := watch(t, preset(t, "amje-example"), 0, 0)
	p.expectCard("service", "2", "", "1 − (1 − 0.7) (1 − 0.6) = 0.88", "340 / (2 × 1.6) = 106.25", "106.25 × 170 − 25 × 16 = 17662.5")
	if got := equation("%s × %s", []float64{1.0 / 3, 3}, 1); got != "0.333333 × 3 ≈ 1" {
		t.Errorf("got %q", got)
	}
}

func TestAnActionAtTheStartIsAtTimeZero(t *testing.T) {
	s := preset(t, "amje-example", "script", `[{"at": 0.000001, "do": "site-down", "site": "east"}]`)
	watch(t, s, 0, 0).playTo(1).expectCard("site", "east", "", "down since 0 s")
}
