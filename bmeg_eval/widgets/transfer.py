"""Files between the browser and Python.

Jupyter's server drops a message of over 10 MB, and the connection with it, so ipywidgets' own
upload button loses a larger file without a word. This one asks for the file in pieces.
"""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from bmeg_eval.widgets.picture import asset

MAX_MB = 100
PIECE = 4 * 2**20


class Transfer(anywidget.AnyWidget):
    """A button. `on_news(name, text)` hears how an upload goes, and `on_file` gets the file."""

    _esm = asset("transfer.js")
    accept = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode(f"Upload (up to {MAX_MB} MB)").tag(sync=True)

    def __init__(
        self,
        accept: str,
        on_news: Callable[[str, str], None],
        on_file: Callable[[bytes, str], None],
        too_large: str,
    ) -> None:
        super().__init__(accept=accept)
        self._on_news, self._on_file, self._too_large = on_news, on_file, too_large
        self.cancel()
        self.on_msg(lambda _, message, buffers: self.receive(message, buffers))

    def cancel(self) -> None:
        """Forget an upload that is under way."""
        self._file: dict[str, Any] = {}
        self._received = bytearray()

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send({"save": name}, [content])

    def receive(self, message: dict[str, Any], buffers: list[Any]) -> None:
        """The name and size of a new file, or the piece that was asked for."""
        if "name" in message:
            self._file, self._received = message, bytearray()
            if message["size"] > MAX_MB * 2**20:
                return self._refuse(
                    f"This file has {message['size'] / 1e6:,.0f} MB, and an upload may have "
                    f"{MAX_MB} MB. {self._too_large.format(name=message['name'])}"
                )
        elif message["id"] != self._file.get("id"):
            return None  # a piece of a file that another has replaced
        elif not buffers or not len(buffers[0]):
            return self._refuse("The file changed while it was being sent. Upload it again.")
        else:
            self._received += buffers[0]
        file, start = self._file, len(self._received)
        if start < file["size"]:
            self._on_news(file["name"], f"Receiving the file: {start / file['size']:.0%}")
            self.send({"id": file["id"], "start": start, "end": start + PIECE})
            return None
        content = bytes(self._received)
        self.cancel()
        return self._on_file(content, file["name"])

    def _refuse(self, reason: str) -> None:
        name = self._file["name"]
        self.cancel()
        self._on_news(name, reason)
