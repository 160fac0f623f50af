"""What a notebook shows of an object."""

import base64
import html
from collections.abc import Iterable


def card(lines: Iterable[str], picture: str) -> str:
    """The picture is an image, so that nothing in a dataset's words can become markup."""
    words = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    address = "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
    return f'<div style="max-width: 680px">{words}<img alt="A chart" src="{address}"></div>'
