INFINITY = 200

def row(me, type):
    return me.memory.setdefault(type, {"entry": INFINITY, "heard": {}, "held": False})

def update(me, type):
    r = row(me, type)
    entry = 1 if me.holds(type) else min([INFINITY] + [e + 1 for e in r["heard"].values()])
    if r["held"] and entry > 1:
        return
    if entry > r["entry"]:
        entry, r["held"] = INFINITY, True
        me.after(1, type)
    if entry != r["entry"]:
        r["entry"] = entry
        me.show(type, entry if entry < INFINITY else None)
        for neighbour in me.neighbours:
            me.send(neighbour, (type, entry))
        for request in me.waiting:
            on_request(me, request)

def on_timer(me, type):
    row(me, type)["held"] = False
    update(me, type)

def on_start(me):
    for type in me.types:
        update(me, type)

def on_resource(me, type, online):
    update(me, type)

def on_message(me, sender, message):
    type, entry = message
    row(me, type)["heard"][sender] = entry
    update(me, type)

def on_request(me, request):
    r = row(me, request.type)
    if me.holds(request.type):
        me.deliver(request)
    elif r["entry"] < INFINITY:
        me.forward(request, min(r["heard"], key = r["heard"].get))
    # Otherwise it waits here, until update tries again or it expires.
