def schedule(grid):
    for job in grid.waiting:
        for site in grid.sites:
            if site.free >= job.processors:
                grid.start(job, [site])
                break
