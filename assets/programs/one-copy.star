# One copy, on the site with the most free processors. This is ACT.
# It ignores how often sites fail, and starts a job again when its site does.

def schedule(grid):
    for job in grid.waiting:  # shortest first
        site = max(grid.sites, key = lambda site: site.free)
        if site.free >= job.processors:
            grid.start(job, [site])
