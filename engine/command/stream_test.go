package command

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gridhop/internal/must"
)

func TestEventsAreWrittenBesideAnUnchangedResult(t *testing.T) {
	file := filepath.Join(t.TempDir(), "events.ndjson")
	for preset, want := range map[string]string{
		"rerouting-example": `{"at":3,"kind":"rerouted","router":"2","type":8,"request":2,"hops":2,"nextLeg":"11","updated":["2","1","3","7","6","11"],"cost":6}` + "\n",
		"amje-example":      `"kind":"arrived"`,
	} {
		for _, flags := range []string{"", " --detail", " --detail --format table"} {
			args := strings.Fields("run --preset " + preset + flags)
			if succeed(t, "", append(args, "--events", file)...) != succeed(t, "", args...) {
				t.Errorf("--events changes the output of %q", args)
			}
			if got := string(must.Get(os.ReadFile(file))); !strings.Contains(got, want) {
				t.Errorf("%q lacks the event %s in\n%s", args, want, got)
			}
		}
	}
	for _, flags := range []string{"--events -", "--events " + file + " --out " + file} {
		if status, _, notices := gridhop("", strings.Fields("run --preset first-look "+flags)...); status != 2 || !strings.Contains(notices, "one place") {
			t.Errorf("%s exits %d: %s", flags, status, notices)
		}
	}
}

func TestASpoolGivesBackEachWriteFromMemoryOrItsFile(t *testing.T) {
	var s spool
	defer s.close()
	const size, count = 100_001, 200
	record := func(i int) []byte { return bytes.Repeat([]byte{byte(i)}, size) }
	for i := range count {
		must.Get(s.Write(record(i)))
	}
	for i := range count {
		got := make([]byte, size)
		if must.Get(s.ReadAt(got, int64(i*size))); !bytes.Equal(got, record(i)) {
			t.Fatalf("write %d comes back changed", i)
		}
	}
	if s.filed == 0 || s.recent.Len() > spoolBytes+size {
		t.Errorf("%d bytes are filed and %d in memory", s.filed, s.recent.Len())
	}
}
