def status_after(*events):
    order = Order()
    for event in events:
        order.apply(event)
    return order.status


check("no events", lambda: status_after(), "placed")
check("events in order", lambda: status_after("paid", "shipped", "delivered"), "delivered")
check("same event twice in a row", lambda: status_after("paid", "paid"), "paid")
check("payment retried after delivery", lambda: status_after("paid", "shipped", "delivered", "paid"), "delivered")
check("shipment overtakes payment", lambda: status_after("shipped", "paid"), "shipped")
check("shipment event never arrives", lambda: status_after("paid", "delivered"), "delivered")
check("event that names no stage", lambda: status_after("paid", "note_added"), "paid")
