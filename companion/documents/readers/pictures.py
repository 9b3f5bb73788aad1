"""A picture, upright and no larger than a model can use. Where and when it was taken is left behind."""

import base64
import io
import warnings

from PIL import Image, ImageOps

from companion.errors import InvalidInput

# The longest side, in pixels. Vision models scale a larger picture down themselves.
_KEPT, _THUMBNAIL = 1600, 480
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


def read(name: str, content: bytes) -> tuple[str, str]:
    """The picture and its thumbnail, each as a JPEG in Base64."""
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(io.BytesIO(content), formats=_FORMATS) as opened,
        ):
            opened.draft(None, (_KEPT, _KEPT))
            upright = ImageOps.exif_transpose(opened).convert("RGBA")
    except (Image.DecompressionBombWarning, Image.DecompressionBombError) as error:
        raise InvalidInput(f"{name} has more than 89 million pixels. Make it smaller first.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise InvalidInput(f"{name} is damaged, or is not a picture. Save it again as PNG or JPEG.") from error
    return _jpeg(upright, _KEPT), _jpeg(upright, _THUMBNAIL)


def _jpeg(picture: Image.Image, side: int) -> str:
    picture.thumbnail((side, side))
    on_white, encoded = Image.new("RGB", picture.size, "white"), io.BytesIO()
    on_white.paste(picture, mask=picture)
    on_white.save(encoded, "JPEG", quality=90)
    return base64.b64encode(encoded.getvalue()).decode()
