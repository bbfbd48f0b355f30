# Every time unit, each router tells all that it knows of who holds what to one neighbour.
def on_start(me):
    me.memory[me.id] = tuple(me.types)
    me.after(1, None)

def on_timer(me, tag):
    if me.neighbours:
        me.send(me.neighbours[me.random(len(me.neighbours))], me.memory)
    me.after(1, None)

def on_message(me, sender, known):
    me.memory.update(known)

def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    else:
        me.forward(request, me.neighbours[me.random(len(me.neighbours))])
