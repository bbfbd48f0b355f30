# Two copies, on the most available sites that have room. The first to finish
# completes the job.
# It treats short and long jobs alike, and takes sites to fail independently.

def schedule(grid):
    best_first = sorted(grid.sites, key = lambda site: -site.availability)
    for job in grid.waiting:  # shortest first
        fits = [site for site in best_first if site.up and site.free >= job.processors]
        if fits:
            grid.start(job, fits[:2])
