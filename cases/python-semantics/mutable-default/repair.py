def find_missing(form, required, errors=None):
    if errors is None:
        errors = []
    for field in required:
        if field not in form:
            errors.append(field)
    return errors
