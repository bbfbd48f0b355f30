# A random walk: pass the request to any neighbour until it meets a holder.
# It keeps no memory, so it may go straight back where it came from.

def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    elif me.neighbours:
        me.forward(request, me.neighbours[me.random(len(me.neighbours))])
    else:
        me.fail(request)
