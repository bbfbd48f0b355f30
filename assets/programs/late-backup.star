# One copy at first, and a backup at the last moment that still meets the
# deadline. Until then a failure costs only a restart, so a backup is waste.
# It simplifies in not keeping room for the backup. A job without a deadline
# gets none.

MARGIN = 0.01  # seconds

def best_site(grid, job):
    fits = [s for s in grid.sites if s.free >= job.processors and s not in job.sites]
    return max(fits, key = lambda site: site.availability) if fits else None

def slack(grid, job):
    """Returns how much later a new replica could still start."""
    return math.inf if job.deadline == None else job.deadline - job.remaining - grid.now

def schedule(grid):
    for job in grid.waiting:
        site = best_site(grid, job)
        if site:
            grid.start(job, [site])
            if MARGIN < slack(grid, job) and slack(grid, job) < job.remaining:
                grid.wake(slack(grid, job) - MARGIN)
    for job in grid.running:
        left = slack(grid, job)
        if len(job.sites) == 1 and MARGIN / 2 < left and left < 2 * MARGIN:
            site = best_site(grid, job)
            if site:
                grid.start(job, [site])
