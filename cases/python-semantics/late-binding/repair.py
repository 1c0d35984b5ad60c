def make_handlers(commands, run):
    handlers = {}
    for command in commands:
        handlers[command] = lambda event=None, *, command=command: run(command, event)
    return handlers
