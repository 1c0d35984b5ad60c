def sales_tax(net, rate):
    tax = float(net) * float(rate)
    return f"{round(tax, 2):.2f}"
