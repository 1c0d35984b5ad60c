check("ASCII in mixed case, in order",
      lambda: search(["Parkway", "Mill Lane", "Hyde park"], "PARK"), ["Parkway", "Hyde park"])
check("an accented capital", lambda: search(["École", "Ecole"], "éc"), ["École"])
check("SS finds ß", lambda: search(["Straße"], "STRASSE"), ["Straße"])
check("ß finds capital ẞ", lambda: search(["STRAẞE"], "straße"), ["STRAẞE"])
check("a query that ends in Σ finds σ inside a word", lambda: search(["κόσμος"], "ΚΌΣ"), ["κόσμος"])
check("dotless ı does not find i", lambda: search(["kır", "kir"], "kır"), ["kır"])
