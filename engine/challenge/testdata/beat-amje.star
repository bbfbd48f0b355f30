def risk(grid, job, site):
    a = site.availability
    return 1 - math.exp(-job.remaining * (1 - a) / (grid.mean_repair * a))

def schedule(grid):
    best_first = sorted(grid.sites, key = lambda site: -site.availability)
    for job in grid.waiting:
        can_restart = job.deadline - grid.now > 2 * job.remaining
        chosen, loss = [], 1
        for site in best_first:
            gain = loss * (1 - risk(grid, job, site))
            if site.free >= job.processors and (not chosen or gain > 0.16 and not can_restart):
                chosen.append(site)
                loss -= gain
        if chosen:
            grid.start(job, chosen)
