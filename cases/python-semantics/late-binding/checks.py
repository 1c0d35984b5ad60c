def menu(*commands):
    return make_handlers(commands, lambda command, event: (command, event))


def runs_while_building():
    runs = []
    make_handlers(["open", "delete"], lambda command, event: runs.append(command))
    return runs


check("only command", lambda: menu("open")["open"](), ("open", None))
check("first of three commands", lambda: menu("open", "save", "delete")["open"](), ("open", None))
check("last of three commands", lambda: menu("open", "save", "delete")["delete"](), ("delete", None))
check("event passed by keyword", lambda: menu("open", "save")["open"](event="click"), ("open", "click"))
check("event passed by position", lambda: menu("open", "save")["open"]("click"), ("open", "click"))
check("nothing runs until a handler is called", runs_while_building, [])
check("no commands", lambda: menu(), {})
