def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
        return
    request.data[me.id] = True
    choices = [n for n in me.neighbours if n not in request.data] or me.neighbours
    me.forward(request, choices[me.random(len(choices))])
