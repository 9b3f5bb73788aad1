# The one-folder app. `python packaging/build.py` draws the icons first, and then runs this.
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from companion.version import __version__

root, icons = Path(SPECPATH), Path(SPECPATH) / "build" / "icons"


def inside(package, pattern):
    folder = Path(find_spec(package).origin).parent
    found = [(str(path), str(path.parent.relative_to(folder.parent))) for path in folder.glob(pattern)]
    if not found:
        raise SystemExit(f"{package} has no {pattern}.")
    return found


analysis = Analysis(
    [str(root / "packaging" / "entry.py")],
    pathex=[str(root), str(root / "packaging")],
    # The collectors look for lib*.so, and so miss sqlite-vec's extension.
    binaries=inside("sqlite_vec", "vec0.*"),
    datas=[
        (str(root / "resources"), "companion/_resources"),
        *inside("qtawesome", "__init__.py"),
        *inside("qtawesome", "fonts/phosphor*"),
        *copy_metadata("keyring"),
        *collect_data_files("chardet"),
        *collect_data_files("dateparser"),
        *collect_data_files("latex2mathml"),
        *collect_data_files("courlan"),
        *collect_data_files("py3langid"),
        *collect_data_files("trafilatura"),
        *collect_data_files("tzdata"),
        *collect_data_files("ziafont"),
        *collect_data_files("ziamath"),
        *copy_metadata("APScheduler"),
    ],
    hiddenimports=[
        "companion.llm.install.keeper",
        "huggingface_hub.file_download",
        "sqlite_vec",  # The store finds its folder, and never imports it.
        "ziafont.fonts",
        "ziamath.fonts",
        *collect_submodules("chardet"),
        *collect_submodules("dateparser.data"),
        *collect_submodules("keyring.backends"),
    ],
    excludes=["tkinter", "hypothesis", "mypy", "pytest", "qtawesome", "setuptools"],
)
archive = PYZ(analysis.pure)


def program(name, *, console):
    icon = str(icons / "companion.ico") if sys.platform == "win32" else None
    return EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program has a console or hasn't, so the window and the commands need one each.
programs = [program("companion", console=sys.platform != "darwin")]
programs += [program("companion-window", console=False)] if sys.platform == "win32" else []
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="companion")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Companion.app",
        icon=str(icons / "companion.icns"),
        bundle_identifier="app.companion.desktop",
        version=__version__,
        info_plist={"NSHighResolutionCapable": True, "LSApplicationCategoryType": "public.app-category.productivity"},
    )
