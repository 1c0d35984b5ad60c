import pytest

from generator.site.markup import to_html, to_text


@pytest.mark.parametrize(
    "text",
    [
        "__eq__ and __hash__",
        "List<T> and a <b>bold</b> <script>alert(1)</script>",
        "2*3*4 and 2**8 and x**2 + y**2",
        "f(*args, **kwargs) and g(*args, **kwargs)",
        "*.py and *.txt, or src/*/test/*",
        "a * b * c",
        "snake_case_name, _private and _other",
        "handlers[0](event)",
        "[click](javascript:alert(1))",
        "<javascript:alert(1)>",
        "#1 cause",
        "R&D <!-- note -->",
    ],
)
def test_prose_is_shown_as_typed(text):
    assert to_text(text) == text
    assert to_html(text).count("<") == 2  # <p> and </p>


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*so* **very** _much_", "<em>so</em> <strong>very</strong> <em>much</em>"),
        ("**`code` first**", "<strong><code>code</code> first</strong>"),
        ("`a < *b*`", "<code>a &lt; *b*</code>"),
        ("[docs](https://example.org/a_b_c)", '<a href="https://example.org/a_b_c">docs</a>'),
        ("[other](../FA-2/index.html#repair)", '<a href="../FA-2/index.html#repair">other</a>'),
        ("[x][r]\n\n[r]: javascript:alert(1)", "<a>x</a>"),
        ("![alt](https://example.org/a.png)", '!<a href="https://example.org/a.png">alt</a>'),
        ("[x](JaVa&#115;cript:alert(1))", "<p>[x](JaVa"),
        ("# Heading", "<h3>Heading</h3>"),
    ],
)
def test_markdown_still_works(text, html):
    assert html in to_html(text)


@pytest.mark.parametrize("indent", ["  ", "   ", "    "])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_fenced_block_inside_a_list_item_is_code(indent, gap):
    html = to_html(f"- first{gap}{indent}```python\n{indent}if a < b:\n{indent}    pass\n{indent}```\n\n- second")
    assert "if a &lt; b:\n    pass</code></pre>" in html
    assert "```" not in html


@pytest.mark.parametrize("header", ['{.python #failure onmouseover="alert(1)"}', "python"])
def test_a_fence_cannot_set_attributes(header):
    assert to_html(f"```{header}\nx\n```") == "<pre><code>x</code></pre>"
