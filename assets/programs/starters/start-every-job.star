def schedule(grid):
    for job in grid.waiting:
        site = grid.sites[0]  # there are others
        if site.free >= job.processors:
            grid.start(job, [site])
