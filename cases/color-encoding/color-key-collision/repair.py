COLOR_KEY = 0xF81F


def encode_pixel(red, green, blue, alpha):
    if alpha < 128:
        return COLOR_KEY
    packed = (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3
    return COLOR_KEY - 1 if packed == COLOR_KEY else packed
