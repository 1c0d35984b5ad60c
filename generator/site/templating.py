"""Jinja, set up for the site."""

import re
import traceback
from collections.abc import Mapping
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError, select_autoescape
from jinja2.ext import Extension

from generator.problems import ProblemError, counted, shortened
from generator.site import urls
from generator.site.escaping import text_markup
from generator.site.model import Site


class Templates:
    def __init__(self, site: Site, sources: Mapping[str, tuple[str, str]]) -> None:
        self._paths = {name: path for name, (path, _) in sources.items()}
        self._environment = Environment(
            loader=_Loader({name: text for name, (_, text) in sources.items()}),
            autoescape=select_autoescape(default=True),
            undefined=StrictUndefined,
            extensions=[_Compact],
            auto_reload=False,
        )
        self._environment.globals |= {"site": site, "urls": urls}
        self._environment.filters |= {"counted": counted, "shortened": shortened, "text": text_markup}

    def render(self, template: str, path: str, context: Mapping[str, Any]) -> str:
        try:
            return self._environment.get_template(template).render({"path": path, "top": urls.to_top(path), **context})
        except TemplateSyntaxError as error:
            raise ProblemError.at(self._paths[error.name or template], error.message or "", error.lineno) from None
        except Exception as error:  # A template's expressions can raise anything.
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in self._paths]
            name, line = (frames[-1].filename, frames[-1].lineno) if frames else (template, None)
            raise ProblemError.at(self._paths[name], f"{type(error).__name__}: {error}", line) from None


class _Loader(DictLoader):
    def get_source(self, environment: Environment, template: str) -> Any:
        text, _, is_current = super().get_source(environment, template)
        return text, template, is_current  # With a file name, tracebacks say which template failed.


class _Compact(Extension):
    """Drops a template's indentation, its line breaks between tags, and quotes that HTML does not need.

    It works on the template and never on what is put into it. A break becomes a comment, which keeps line numbers true.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if not (name or "").endswith(".html"):
            return source
        pieces = re.split(
            r"(?s)(\{#.*?#\}|\{%-? *raw\b.*?endraw *-?%\}|<(?:script|style|textarea)>.*?</|<pre>.*?</pre>)", source
        )
        pieces[::2] = map(_compact, pieces[::2])
        return "".join(pieces)


def _compact(text: str) -> str:
    text = re.sub(r"\n[ \t]+", "\n", text)
    text = re.sub(r"(?:^|(?<=>)|(?<=%\})|(?<=\}\}))\n+(?=<|\{%|\{\{|\Z)", lambda match: f"{{#{match[0]}#}}", text)
    return re.sub(r"<[a-z][^<>{}]*>", lambda tag: re.sub(r'="([\w.#=-]+)"(?=[ >])', r"=\1", tag[0]), text)
