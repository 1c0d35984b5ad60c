BOM = b"\xef\xbb\xbf"

check("no mark", lambda: load_rows(b"id,name\n1,Zo\xc3\xab\n"), [{"id": "1", "name": "Zoë"}])
check("a mark before a bare header", lambda: load_rows(BOM + b"id,name\r\n1,Ana\r\n"), [{"id": "1", "name": "Ana"}])
check("a mark before a quoted header", lambda: load_rows(BOM + b'"id","name"\n1,Ana\n'), [{"id": "1", "name": "Ana"}])
check("U+FEFF in a value is kept", lambda: load_rows(b"id\n" + BOM + b"1\n"), [{"id": "\ufeff1"}])
check("a mark and a header but no records", lambda: load_rows(BOM + b"id,name\n"), [])
check("an empty file", lambda: load_rows(b""), [])
