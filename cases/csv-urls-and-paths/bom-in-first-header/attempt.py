import csv
import io


def load_rows(data):
    text = data.decode("utf-8")
    reader = csv.DictReader(io.StringIO(text, newline=""))
    if reader.fieldnames:
        reader.fieldnames = [name.removeprefix("\ufeff") for name in reader.fieldnames]
    return list(reader)
