import uuid

ATTEMPTS = 3


def pay(gateway, customer, cents):
    for attempt in range(1, ATTEMPTS + 1):
        key = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{customer}:{cents}"))
        try:
            return gateway.charge(customer, cents, idempotency_key=key)
        except TimeoutError:
            if attempt == ATTEMPTS:
                raise
