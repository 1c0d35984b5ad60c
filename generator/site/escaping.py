from markupsafe import Markup


def escape_text(text: str) -> str:
    """For an element's content only. Quotes need no escaping there, and code is full of them."""
    return text.replace("&", "&amp;").replace("<", "&lt;")


def text_markup(text: str) -> Markup:
    return Markup(escape_text(text))
