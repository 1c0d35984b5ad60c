BOOKINGS = [(10, 13), (16, 17)]

check("in the gap between bookings", lambda: is_free(14, 15, BOOKINGS), True)
check("overlaps the start of a booking", lambda: is_free(9, 11, BOOKINGS), False)
check("overlaps the end of a booking", lambda: is_free(12, 14, BOOKINGS), False)
check("inside a booking", lambda: is_free(11, 12, BOOKINGS), False)
check("identical to the second booking", lambda: is_free(16, 17, BOOKINGS), False)
check("encloses a booking", lambda: is_free(9, 14, BOOKINGS), False)
check("ends as a booking starts", lambda: is_free(9, 10, BOOKINGS), True)
check("starts as a booking ends", lambda: is_free(13, 14, BOOKINGS), True)
check("no bookings", lambda: is_free(9, 17, []), True)
