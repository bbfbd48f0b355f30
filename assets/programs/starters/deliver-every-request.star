def on_request(me, request):
    if me.holds(request.type):
        me.deliver(request)
    else:
        me.fail(request)  # forward it instead
