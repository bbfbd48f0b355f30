# A Chord ring: each type has a home, which lists its holders. A lookup gets
# there by fingers, each of which at least halves the rest of the way round.
# It simplifies in fixing the ring as the list of routers, so nobody joins or
# leaves and a failed home loses its lists. A finger may cross many links.

def on_start(me):
    me.memory["place"] = me.routers.index(me.id)
    for type in me.types:
        on_resource(me, type, True)

def finger(me, type):
    """Returns the next router towards a type's home, or None at the home."""
    size, place = len(me.routers), me.memory["place"]
    rest = (type * 2654435761 % 1000003 - place) % size  # the type's hash
    if rest == 0:
        return None
    jump = 1
    while 2 * jump <= rest:
        jump *= 2
    return me.routers[(place + jump) % size]

def on_resource(me, type, online):
    on_message(me, me.id, (type, me.id, online))

def on_message(me, sender, message):
    type, holder, online = message
    onward = finger(me, type)
    if onward != None:
        me.send(onward, message)
        return
    holders = me.memory.setdefault(type, [])
    if online and holder not in holders:
        holders.append(holder)
    elif not online and holder in holders:
        holders.remove(holder)

def on_request(me, request):
    onward = finger(me, request.type)
    if me.holds(request.type):
        me.deliver(request)
    elif onward != None:
        me.forward(request, onward)
    elif me.memory.get(request.type):
        holders = me.memory[request.type]
        me.forward(request, holders[me.random(len(holders))])
    else:
        me.fail(request)
