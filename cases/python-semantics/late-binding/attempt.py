def make_handlers(commands, run):
    handlers = {}
    for command in commands:
        handlers[command] = lambda command=command, event=None: run(command, event)
    return handlers
