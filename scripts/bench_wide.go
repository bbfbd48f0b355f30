package main

import (
	"fmt"
	"strings"

	"gridhop/engine/discovery"
	"gridhop/engine/topology"
)

// wide times awkward inputs through the command, at two sizes, to show where time grows faster than the work.
func (b *bench) wide() {
	row := func(work string, measurement func(size int) func() float64) {
		t := medians(3, measurement(10_000), measurement(100_000))
		b.rows = append(b.rows, []any{work, figure(1e3*t[0], ""), figure(1e3*t[1], ""), figure(t[1]/t[0], "x")})
	}
	// Each template has the size as %[1]d.
	scenario := func(work, settings string, flags ...string) {
		row(work, func(size int) func() float64 {
			return b.cpuOf(fmt.Sprintf(`{"model": "discovery", `+settings+`}`, size), flags...)
		})
	}
	const grid, requests = `"topology": {"routers": %[1]d}, `, `"requests": {"count": %[1]d}`
	for _, strategy := range discovery.Strategy("").Choices() {
		name, flags := "`"+strategy.Name+"`, ", []string{"--set", "strategy=" + strategy.Name}
		types := "200"
		if strategy.Name == "distance-vector" || strategy.Name == "learning" {
			types = "50" // the tables of 200 would pass the limit on memory
		}
		scenario(name+types+" scarce types", grid+`"resources": {"types": `+types+`, "min": 1, "max": 2, "skew": 0.5}, `+requests, flags...)
		scenario(name+"hubs", `"topology": {"kind": "scale-free", "routers": %[1]d}, "requests": {"count": %[1]d, "ttl": 2}`, flags...)
		scenario(name+"a thin grid", `"topology": {"routers": %[1]d, "height": 1}, `+requests, flags...)
		scenario(name+"in flight", grid+`"requests": {"count": %[1]d, "hopTime": 100}, "offline": {"rate": 2, "meanDowntime": 500}`, flags...)
	}
	for _, kind := range topology.Kind("").Choices() {
		if kind.Name != string(topology.Custom) {
			scenario("Generator `"+kind.Name+"`", `"topology": {"routers": %[1]d, "kind": "`+kind.Name+`"}`)
		}
	}
	for _, format := range []string{"json", "csv", "table"} {
		scenario("Detail as "+format, requests, "--detail", "--format", format)
	}
	row("Layout and GraphML export", func(size int) func() float64 {
		return func() float64 { return b.graphML(size).cpu }
	})
	for _, file := range []struct {
		name, flag string
		text       func(size int) string
	}{
		{"GraphML", "--topology", func(size int) string { return b.graphML(size).out }},
		{"an edge list of names", "--topology", lines(func(i int) string { return fmt.Sprintf("r%d,r%d", i+1, i*7919%(i+1)) })},
		{"SWF", "--workload", lines(func(i int) string { return fmt.Sprint(i, 60*i, -1, 1+i%300, 1+i%64, strings.Repeat(" -1", 13)) })},
	} {
		row("Read and run "+file.name, func(size int) func() float64 {
			text := file.text(size)
			return func() float64 { return b.measure(1, text, b.gridhop, "run", file.flag, "-").cpu }
		})
	}
}

func (b *bench) graphML(routers int) usage {
	return b.measure(1, fmt.Sprintf(`{"model": "discovery", "topology": {"kind": "random", "routers": %d}}`, routers), b.gridhop, "graphml", "-")
}

func lines(line func(i int) string) func(count int) string {
	return func(count int) string {
		var text strings.Builder
		for i := range count {
			text.WriteString(line(i) + "\n")
		}
		return text.String()
	}
}
