package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// usage is what one run of a program took, and what it printed.
type usage struct {
	cpu, wall, megabytes float64
	out                  string
	b                    *bench
}

// measure runs a program under GNU time, which alone gives its peak memory apart from ours.
func (b *bench) measure(cores int, input string, command ...string) usage {
	u := usage{b: b}
	if b.err != nil {
		return u
	}
	var out, notices bytes.Buffer
	process := exec.Command("/usr/bin/time", append([]string{"-f", "peak=%M"}, command...)...)
	process.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(cores))
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(input), &out, &notices
	started := time.Now()
	if err := process.Run(); err != nil {
		b.err = fmt.Errorf("%s: %w: %s", command, err, notices.String())
		return u
	}
	u.wall, u.cpu = time.Since(started).Seconds(), (process.ProcessState.UserTime() + process.ProcessState.SystemTime()).Seconds()
	u.out = notices.String()
	u.megabytes, u.out = u.number(`peak=(\d+)`)*1024/1e6, out.String()
	return u
}

// number returns the first number in the output that a pattern's group matches.
func (u usage) number(pattern string) float64 {
	match := regexp.MustCompile(pattern).FindStringSubmatch(u.out)
	if match == nil {
		if u.b.err == nil {
			u.b.err = fmt.Errorf("no %s in %.200q", pattern, u.out)
		}
		return 0
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	return number
}

// run times the whole command, from its start to its printed result, on one core.
func (b *bench) run(scenario string, flags ...string) usage {
	return b.measure(1, scenario, append([]string{b.gridhop, "run", "-"}, flags...)...)
}

// medians takes the measurements in turn, several times, so that a noisy spell hits them all alike.
func medians(rounds int, measurements ...func() float64) []float64 {
	samples := make([][]float64, len(measurements))
	for range rounds {
		for i, measure := range measurements {
			samples[i] = append(samples[i], measure())
		}
	}
	middles := make([]float64, len(samples))
	for i, sample := range samples {
		middles[i] = slices.Sorted(slices.Values(sample))[rounds/2]
	}
	return middles
}

func (b *bench) cpuOf(scenario string, flags ...string) func() float64 {
	return func() float64 { return b.run(scenario, flags...).cpu }
}

// repeated joins copies of a JSON item, with each one's number in place of %d.
func repeated(item string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(item, i)
	}
	return strings.Join(items, ",")
}
