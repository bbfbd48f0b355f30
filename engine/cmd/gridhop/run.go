package main

import (
	"errors"
	"time"

	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/report"
	"gridhop/engine/sim"
)

type runCommand struct {
	source
	Detail bool   `help:"Include every request or job, and every outage. CSV and table then have a row for each request or job."`
	Format string `enum:"json,csv,table" default:"json" help:"One of ${enum}."`
	destination
}

func (r runCommand) Run(c console) error {
	s, err := r.load(c)
	if err != nil {
		return err
	}
	out, err := r.claim(c, r.Format == "json" && r.changesNothing())
	if err != nil {
		return err
	}
	defer out.release()
	interrupt, stop := onInterrupt()
	defer stop()
	var result model.Result
	ended := make(chan error, 1)
	go func() { // beside the wait for an interrupt, as one step of a large run may be long
		var err error
		result, err = r.simulate(c, s)
		ended <- err
	}()
	select {
	case err = <-ended:
	case <-interrupt.Done():
		err = machineError{errors.New("interrupted")}
	}
	if err != nil {
		return err
	}
	return out.write(r.format(s, result))
}

// simulate shows progress once the run has proved long.
func (r runCommand) simulate(c console, s model.Scenario) (model.Result, error) {
	const stepsAtOnce = 10_000
	begun := time.Now()
	simulation, err := s.Start(model.Options{Detail: r.Detail})
	if err != nil {
		return nil, err
	}
	counter := simulation.(interface{ Arrivals() (arrived, total int) })
	_, total := counter.Arrivals()
	bar := newProgressBar(c.err, total, "arrived")
	defer bar.Close()
	for simulation.Advance(sim.Never, stepsAtOnce) > 0 {
		if time.Since(begun) > time.Second/2 {
			arrived, _ := counter.Arrivals()
			_ = bar.Set(arrived) // the run matters, and its progress does not
		}
	}
	return simulation.Result()
}

func (r runCommand) format(s model.Scenario, result model.Result) ([]byte, error) {
	switch {
	case r.Format == "json":
		return engine.JSON(result)
	case r.Format == "csv" && r.Detail:
		return report.Detail(result).CSV()
	case r.Format == "csv":
		return report.Row(s, result).CSV()
	case r.Detail:
		return append(append(report.Detail(result).Text(), '\n'), report.Summary(result).Text()...), nil
	}
	return report.Summary(result).Text(), nil
}
