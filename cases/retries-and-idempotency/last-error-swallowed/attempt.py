def retry(operation, attempts, pause):
    for attempt in range(1, attempts + 1):
        try:
            return operation()
        except ConnectionError as error:
            pause()
    raise error
