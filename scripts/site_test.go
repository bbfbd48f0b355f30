package main

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestThePageTypesAreCurrent(t *testing.T) {
	t.Chdir("..")
	if written, err := os.ReadFile(typesFile); err != nil || string(written) != string(protocolTypes()) {
		t.Errorf("%s is out of date (%v); run: go run ./scripts types", typesFile, err)
	}
}

func TestEveryLinkToTheManualLeadsSomewhere(t *testing.T) {
	t.Chdir("..")
	site := files{}
	if err := site.addManual(); err != nil {
		t.Fatal(err)
	}
	check := func(from, page, anchor string) {
		if html := site[page]; html == nil || anchor != "" && !strings.Contains(string(html), `id="`+anchor+`"`) {
			t.Errorf("%s links to %s#%s, which is not there", from, page, anchor)
		}
	}
	for name, html := range site {
		for _, link := range regexp.MustCompile(`<a href="([\w.-]*)#?([\w-]*)"`).FindAllStringSubmatch(string(html), -1) {
			check(name, "manual/"+cmp.Or(link[1], strings.TrimPrefix(name, "manual/")), link[2])
		}
	}
	const topics = "web/src/controls/ManualLink.tsx"
	source, _ := os.ReadFile(topics)
	links := regexp.MustCompile(`"(\w+\.html)#?([\w-]*)"`).FindAllStringSubmatch(string(source), -1)
	if len(links) == 0 {
		t.Errorf("%s lists no topics", topics)
	}
	for _, link := range links {
		check(topics, "manual/"+link[1], link[2])
	}
}
