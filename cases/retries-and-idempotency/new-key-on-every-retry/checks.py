from contextlib import suppress


class Gateway:
    def __init__(self, *faults):
        self.faults, self.receipts, self.charges = iter(faults), {}, []

    def charge(self, customer, cents, idempotency_key):
        fault = next(self.faults, None)
        if fault == "declined":
            raise ValueError(fault)
        if fault != "request lost" and idempotency_key not in self.receipts:
            self.charges.append((customer, cents))
            self.receipts[idempotency_key] = f"receipt-{len(self.charges)}"
        if fault:
            raise TimeoutError(fault)
        return self.receipts[idempotency_key]


def charges(amounts, *faults):
    gateway = Gateway(*faults)
    for cents in amounts:
        with suppress(TimeoutError):
            pay(gateway, "ada", cents)
    return gateway.charges


check("no timeout", lambda: charges([500]), [("ada", 500)])
check("timeout before the charge", lambda: charges([500], "request lost"), [("ada", 500)])
check("timeout after the charge", lambda: charges([500], "response lost"), [("ada", 500)])
check("every response lost", lambda: charges([500], *["response lost"] * 3), [("ada", 500)])
check("two purchases of the same amount", lambda: charges([500, 500]), [("ada", 500), ("ada", 500)])
check("third try gets the first receipt", lambda: pay(Gateway(*["response lost"] * 2), "ada", 500), "receipt-1")
check("third timeout is raised", lambda: pay(Gateway(*["request lost"] * 3), "ada", 500), raises(TimeoutError))
check("a decline is not retried", lambda: pay(Gateway("declined"), "ada", 500), raises(ValueError))
