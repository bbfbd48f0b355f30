# A central matchmaker, as in Condor: every router tells it what is online,
# and it sends each request on to a holder.
# It simplifies in choosing any holder rather than the best. Nobody tells it of
# a router that fails, and if it fails itself, nobody registers again.

def matchmaker(me):
    return me.routers[len(me.routers) // 2]

def on_start(me):
    for type in me.types:
        on_resource(me, type, True)

def on_resource(me, type, online):
    me.send(matchmaker(me), (type, online))

def on_message(me, sender, message):
    type, online = message
    holders = me.memory.setdefault(type, [])
    if online and sender not in holders:
        holders.append(sender)
    elif not online and sender in holders:
        holders.remove(sender)

def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    elif me.id != matchmaker(me):
        me.forward(request, matchmaker(me))
    else:
        holders = [h for h in me.memory.get(request.type, []) if h != me.id]
        if holders:
            me.forward(request, holders[me.random(len(holders))])
        else:
            me.fail(request)
