package formats

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

// Slurm's sacct lists the steps of a job as records of their own, with ids such as 11.batch and 11.0.

var sacctHeadings = strings.Fields("elapsed elapsedraw ncpus alloccpus reqcpus nnodes allocnodes")

func (t *table) isFromSacct() bool { return t.header.find(sacctHeadings) >= 0 }

func hasNamedStep(id string) bool {
	_, step, _ := strings.Cut(id, ".")
	return (step == "batch" || step == "extern" || step == "interactive") && unicode.IsDigit(rune(id[0]))
}

// stepGuard returns a check of each record, which refuses one that may be a step if its id cannot tell.
func (f *file) stepGuard() func(*cells) error {
	hasIDs, isFromSacct, seenOwner := f.table.has("job"), f.table.isFromSacct(), false
	if isFromSacct && !hasIDs && !f.table.has("owner") {
		f.notice("There is no JobID, so each record was taken for a job. That is right only if sacct was given --allocations.")
	}
	return func(c *cells) error {
		id, hasOwner := c.get("job"), c.get("owner") != "" // a step has no user, partition or time limit of its own
		seenOwner = seenOwner || hasOwner
		switch {
		case strings.HasSuffix(id, "+") && !strings.Contains(id, "."):
			c.refuse("job", "written in full, as sacct --parsable2 does, to tell jobs from their steps")
		case hasIDs:
		case slices.ContainsFunc(c.cells, hasNamedStep), c.get("name") == "batch", c.get("name") == "extern", isFromSacct && seenOwner && !hasOwner:
			return errors.New("this is a step of a job, and no column is known to have the JobID that tells which others are; name one as job, or give sacct --allocations")
		}
		return nil
	}
}

// withoutSteps drops the named steps, and 11.1 if the file has job 11 and is like sacct's. In Batsim's, that is a job.
func (f *file) withoutSteps(listed []job) []job {
	ids := map[string]bool{}
	for _, j := range listed {
		ids[j.id] = true
	}
	hasSteps := f.table.isFromSacct() || slices.ContainsFunc(listed, func(j job) bool { return hasNamedStep(j.id) || ids[j.id+".0"] })
	return f.skipWhere(listed, func(j job) string {
		if parent, _, isDotted := strings.Cut(j.id, "."); hasNamedStep(j.id) || hasSteps && isDotted && ids[parent] {
			return "for a step of a job"
		}
		return ""
	})
}
