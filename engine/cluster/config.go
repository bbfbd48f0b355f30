package cluster

import (
	"cmp"

	"gridhop/engine/model"
	"gridhop/engine/setting"
	"gridhop/engine/sim"
)

// Config is what stays the same throughout a run.
type Config struct {
	Strategy    string // its name
	Sites       []Site
	Failures    FailureSettings
	Checkpoint  CheckpointSettings
	Script      []Step
	MaxAttempts int
	Seed        int
	Warmup      int      // jobs
	TraceStart  sim.Time // when second 0 falls, of an outage trace that names the sites
}

// Check holds the settings against each other. Its errors name them as a scenario does.
func (c *Config) Check(limits model.Limits) error {
	return cmp.Or(c.checkSites(), c.checkScript(), c.checkOutageTrace(limits))
}

// siteIndex maps each id to the first site that has it.
func (c *Config) siteIndex() map[string]int32 {
	index := make(map[string]int32, len(c.Sites))
	for i := len(c.Sites) - 1; i >= 0; i-- {
		index[c.Sites[i].ID] = int32(i)
	}
	return index
}

func (c *Config) checkSites() error {
	if len(c.Sites) == 0 {
		return setting.Refuse("sites", `needs at least one site, such as [{"id": "a", "processors": 200, "availability": 0.9}]`)
	}
	index := c.siteIndex()
	for i, site := range c.Sites {
		if site.ID == "" {
			return setting.Refuse(setting.Index("sites", i)+".id", "must not be empty")
		}
		if first := int(index[site.ID]); first != i {
			return setting.Refuse(setting.Index("sites", i)+".id", "%s is also the id of %s", setting.Quote(site.ID), setting.Index("sites", first))
		}
	}
	return nil
}

// IDs returns those of some sites.
func (c *Config) IDs(sites []int32) []string {
	ids := make([]string, len(sites))
	for n, i := range sites {
		ids[n] = c.Sites[i].ID
	}
	return ids
}
