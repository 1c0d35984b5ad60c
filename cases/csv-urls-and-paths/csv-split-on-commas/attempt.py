import csv


def read_rows(text):
    return list(csv.reader(text.splitlines()))
