# An expanding ring: flood one link around the origin, and double the radius
# until a holder answers.
# It simplifies in taking all links to be about as slow as the origin's own.

WIDEST = 32

def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
        if request.origin != me.id:
            me.send(request.origin, request.number)  # so that it stops asking
    elif request.sender == None:
        try_radius(me, request, 1)
    elif request.origin != me.id:
        pass_on(me, request)
    elif request.sender != me.id:
        me.fail(request)  # the flood has come back to its origin

def try_radius(me, request, radius):
    request.data["radius"] = radius
    for neighbour in me.neighbours:
        me.forward(request, neighbour)
    me.forward(request, me.id)  # this copy waits here for the next try
    me.after(patience(me, radius), ("widen", request.number))

def pass_on(me, request):
    # Pass on each flood once, unless a later copy has come a shorter way.
    radius = request.data["radius"]
    flood = (request.number, radius)
    if request.hops < me.memory.get(flood, radius):
        me.memory[flood] = request.hops
        me.after(patience(me, radius), ("forget", flood))
        for neighbour in me.neighbours:
            if neighbour != request.sender:
                me.forward(request, neighbour)
    me.fail(request)  # any copies live on

def patience(me, radius):
    return 0.1 + 3 * radius * max([0] + [me.latency(n) for n in me.neighbours])

def on_message(me, sender, number):
    for request in me.waiting:
        if request.number == number:
            me.fail(request)  # another copy was delivered

def on_timer(me, tag):
    action, subject = tag
    if action == "forget":
        me.memory.pop(subject, None)
        return
    for request in me.waiting:
        if request.number == subject and request.data["radius"] < WIDEST:
            try_radius(me, request, 2 * request.data["radius"])
        elif request.number == subject:
            me.fail(request)
