"""Still pictures, which show in a notebook and save for slides."""

from base64 import b64encode
from html import escape
from importlib.util import find_spec
from io import BytesIO
from os import PathLike
from pathlib import Path

from oandx.course.drawing import svg
from oandx.course.drawing.scene import Scene
from oandx.support.files import write_file

FilePath = str | PathLike[str]
IMAGE_FORMATS = (".svg", ".png", ".pdf")


def image_tag(data: bytes, kind: str, alt: str, width: float) -> str:
    """An <img>: the one kind of picture that JupyterLab shows even when untrusted."""
    return (
        f'<img src="data:image/{kind};base64,{b64encode(data).decode()}" '
        f'alt="{escape(svg.legible(alt))}" width="{round(width)}" '
        'style="max-width:100%">'
    )


def checked_path(path: FilePath, formats: tuple[str, ...]) -> Path:
    """The path, once it is known to name one of these formats."""
    path = Path(path)
    if path.suffix.lower() not in formats:
        raise ValueError(
            f"Cannot save as {path.name!r}: the name must end in {', '.join(formats)}."
        )
    if not path.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {str(path.parent)!r} to save in.")
    return path


class Picture:
    """A drawing with a text alternative."""

    def __init__(self, scene: Scene, alt: str, *, detailed: bool = False) -> None:
        self._scene = scene
        # On a narrow screen a detailed picture scrolls, so that it can still be read.
        self._least_width = round(min(0.7 * scene.width, 700)) if detailed else 0
        self.alt = alt

    def save(self, path: FilePath) -> None:
        """Write the picture as SVG, PNG or PDF, according to the file's name."""
        path = checked_path(path, IMAGE_FORMATS)
        kind = path.suffix[1:].lower()
        if kind == "svg":
            write_file(path, svg.document(self._scene, self.alt))
            return
        if not find_spec("matplotlib"):
            raise ModuleNotFoundError(
                f"Saving as {kind.upper()} needs matplotlib, which is not installed "
                "here. Save as .svg."
            )
        from oandx.course.drawing.png_and_pdf import figure_of

        figure_of(self._scene).savefig(image := BytesIO(), format=kind, dpi=216)
        write_file(path, image.getvalue())

    def _repr_html_(self) -> str:
        data = svg.document(self._scene, self.alt).encode()
        image = image_tag(data, "svg+xml", self.alt, self._scene.width)
        if not self._least_width:
            return image
        return (
            '<div style="overflow-x:auto" tabindex="0">'
            f'<div style="min-width:{self._least_width}px">{image}</div></div>'
        )

    def __repr__(self) -> str:
        return f"<Picture: {self.alt}>"
