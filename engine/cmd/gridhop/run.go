package main

import (
	"gridhop/engine"
	"gridhop/engine/model"
	"gridhop/engine/report"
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
	result, err := engine.Run(s, model.Options{Detail: r.Detail})
	if err != nil {
		return err
	}
	data, err := r.format(s, result)
	if err != nil {
		return err
	}
	return r.write(c, data)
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
