def after_an_incomplete_form(form):
    find_missing({}, ["name"])
    return find_missing(form, ["name"])


def collect_in(errors):
    find_missing({}, ["email"], errors)
    return errors


check("first call without a list", lambda: find_missing({"name": "Ada"}, ["name", "email"]), ["email"])
check("complete form after an incomplete one", lambda: after_an_incomplete_form({"name": "Ada"}), [])
check("two calls return separate lists", lambda: find_missing({}, []) is not find_missing({}, []), True)
check("caller's list with an earlier error is extended", lambda: collect_in(["name"]), ["name", "email"])
check("caller's empty list is filled", lambda: collect_in([]), ["email"])
check("fields are reported in the required order", lambda: find_missing({}, ["zip", "city"], []), ["zip", "city"])
