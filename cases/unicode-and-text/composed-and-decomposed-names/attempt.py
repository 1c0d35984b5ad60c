import unicodedata


def same_name(left, right):
    left = unicodedata.normalize("NFKD", left).encode("ascii", "ignore")
    right = unicodedata.normalize("NFKD", right).encode("ascii", "ignore")
    return left == right
