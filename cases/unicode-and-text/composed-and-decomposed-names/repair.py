import unicodedata


def same_name(left, right):
    left = unicodedata.normalize("NFC", left)
    right = unicodedata.normalize("NFC", right)
    return left == right
