INFINITY = 32

def on_start(me):
    # me.memory[type] is a dict: the entry that each neighbour last told me.
    for type in me.types:
        announce(me, type)

def entry(me, type):
    """Returns how many hops a request needs from here, with its delivery."""
    if me.holds(type):
        return 1
    return INFINITY  # what have the neighbours said?

def announce(me, type):
    me.show(type, entry(me, type) if entry(me, type) < INFINITY else None)
    for neighbour in me.neighbours:
        me.send(neighbour, (type, entry(me, type)))

def on_message(me, sender, message):
    type, heard = message
    # Note what you heard. If that changes your own entry, announce it.

def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    else:
        me.fail(request)  # which neighbour is nearest?
