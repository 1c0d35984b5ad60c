import uuid

ATTEMPTS = 3


def pay(gateway, customer, cents):
    key = str(uuid.uuid4())
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return gateway.charge(customer, cents, idempotency_key=key)
        except TimeoutError:
            if attempt == ATTEMPTS:
                raise
