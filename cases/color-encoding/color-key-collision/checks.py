def encoded(red, green, blue, alpha=255):
    return f"0x{encode_pixel(red, green, blue, alpha):04X}"


check("opaque white", lambda: encoded(255, 255, 255), "0xFFFF")
check("lowest step of each channel", lambda: encoded(8, 4, 8), "0x0821")
check("alpha 127 is transparent", lambda: encoded(0, 0, 0, alpha=127), "0xF81F")
check("alpha 128 is opaque", lambda: encoded(0, 0, 0, alpha=128), "0x0000")
check("transparent magenta", lambda: encoded(255, 0, 255, alpha=0), "0xF81F")
check("opaque pure magenta", lambda: encoded(255, 0, 255), "0xF81E")
check("farthest color that packs to the key", lambda: encoded(248, 3, 248), "0xF81E")
check("one green step clear of the key", lambda: encoded(255, 4, 255), "0xF83F")
