def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    else:
        me.forward(request, me.neighbours[me.random(len(me.neighbours))])
