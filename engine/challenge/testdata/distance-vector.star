INFINITY = 32

def entry(me, type):
    if me.holds(type):
        return 1
    return min([INFINITY] + [e + 1 for e in me.memory.get(type, {}).values()])

def announce(me, type):
    for neighbour in me.neighbours:
        me.send(neighbour, (type, entry(me, type)))

def on_start(me):
    for type in me.types:
        announce(me, type)

def on_resource(me, type, online):
    announce(me, type)

def on_message(me, sender, message):
    type, heard = message
    before = entry(me, type)
    me.memory.setdefault(type, {})[sender] = heard
    if entry(me, type) != before:
        announce(me, type)

def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    elif entry(me, request.type) < INFINITY:
        heard = me.memory[request.type]
        me.forward(request, min(heard, key = heard.get))
    else:
        me.fail(request)
