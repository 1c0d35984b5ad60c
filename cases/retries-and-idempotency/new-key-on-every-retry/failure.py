import uuid

ATTEMPTS = 3


def pay(gateway, customer, cents):
    for attempt in range(1, ATTEMPTS + 1):
        key = str(uuid.uuid4())
        try:
            return gateway.charge(customer, cents, idempotency_key=key)
        except TimeoutError:
            if attempt == ATTEMPTS:
                raise
