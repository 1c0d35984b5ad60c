def page_numbers(total, page_size):
    count = (total + page_size - 1) // page_size
    return list(range(1, count + 1))
