def to_hex(red, green, blue):
    return "#" + f"{red:x}{green:x}{blue:x}".zfill(6)
