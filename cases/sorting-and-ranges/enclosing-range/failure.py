def is_free(start, end, bookings):
    for booked_start, booked_end in bookings:
        if booked_start <= start < booked_end or booked_start < end <= booked_end:
            return False
    return True
