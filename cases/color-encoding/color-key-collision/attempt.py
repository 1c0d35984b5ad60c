COLOR_KEY = 0xF81F


def encode_pixel(red, green, blue, alpha):
    if alpha < 128:
        return COLOR_KEY
    if (red, green, blue) == (255, 0, 255):
        return COLOR_KEY - 1
    return (red >> 3) << 11 | (green >> 2) << 5 | blue >> 3
