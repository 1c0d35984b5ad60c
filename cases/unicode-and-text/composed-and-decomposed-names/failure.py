def same_name(left, right):
    return left == right
