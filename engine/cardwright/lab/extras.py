"""Parts of the lab that need a package which a plain install leaves out."""

from importlib.util import find_spec

from cardwright.errors import CardwrightError


def require(extra: str, module: str, purpose: str) -> None:
    if find_spec(module) is None:
        raise CardwrightError(
            f"{purpose} needs the {extra} extra, which is not installed. "
            f'Install it with: pip install "cardwright[{extra}]" (in a clone: pip install -e ".[{extra}]").'
        )
