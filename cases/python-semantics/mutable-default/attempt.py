def find_missing(form, required, errors=None):
    errors = errors or []
    for field in required:
        if field not in form:
            errors.append(field)
    return errors
