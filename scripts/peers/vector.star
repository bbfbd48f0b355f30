# The built-in distance-vector with announce at-once, message for message.

INFINITY = 64
WAIT = 20

# me.memory has a row for each type: the router's own entry, and then what each
# neighbour last said. It also has each neighbour's place in those rows.

def new_row(me, type):
    me.memory[type] = [INFINITY] * (1 + me.memory["places"])
    return me.memory[type]

def meet(me, neighbour):
    for type in types_known(me):
        me.memory[type].append(INFINITY)
    me.memory["places"] += 1
    me.memory[neighbour] = me.memory["places"]

def types_known(me):
    return sorted([key for key in me.memory if type(key) == "int"])

def work_out(me, type, row):
    change(me, type, row, 1 if me.holds(type) else min(row[1:] or [INFINITY]) + 1)

def change(me, type, row, entry):
    before = row[0]
    if entry > INFINITY:
        entry = INFINITY
    if entry != before:
        row[0] = entry
        message, send = (type, entry), me.send
        for neighbour in me.neighbours:
            send(neighbour, message)
        if before == INFINITY:
            for request in me.waiting:
                if request.type == type:
                    on_request(me, request)

def on_start(me):
    me.memory["places"] = 0
    for neighbour in me.neighbours:
        meet(me, neighbour)
    for type in me.types:
        on_resource(me, type, True)

def on_resource(me, type, online):
    work_out(me, type, me.memory.get(type) or new_row(me, type))

def on_message(me, sender, message):
    type, entry = message
    memory = me.memory
    row = memory[type] if type in memory else new_row(me, type)
    place = memory[sender]
    was, own = row[place], row[0]
    row[place] = entry
    if entry + 1 < own:
        change(me, type, row, entry + 1)
    elif was < own:  # that neighbour was a next hop
        work_out(me, type, row)

def on_link(me, neighbour, up):
    if neighbour not in me.memory:
        meet(me, neighbour)
    for type in types_known(me):
        if not up:
            on_message(me, neighbour, (type, INFINITY))
        elif me.memory[type][0] < INFINITY:
            me.send(neighbour, (type, me.memory[type][0]))

def on_request(me, request):
    memory = me.memory
    row = memory.get(request.type)
    if not row or row[0] == INFINITY:
        me.after(WAIT, (request.number, request.hops))
    elif row[0] == 1:
        me.deliver(request)
    else:
        for neighbour in me.neighbours:
            if row[memory[neighbour]] < row[0]:
                me.forward(request, neighbour)
                break

def on_timer(me, tag):
    for request in me.waiting:
        if tag == (request.number, request.hops):
            me.fail(request)
