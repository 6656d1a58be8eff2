"""A logo never takes a table past its memory, and one that does not fit never stops it."""

import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from firmware_host.cli.main import main
from firmware_host.imaging.logo import NoRoomError, read_logo
from tests.owner.owning import WITH_CODE, Owned
from tests.support import logos

pytestmark = pytest.mark.process


def large(path, side=5000, mode="RGBA", **options):
    logos.drawn(ground=logos.WHITE).convert(mode).resize((side, side), 0).save(path, **options)
    return path


@pytest.fixture(scope="module")
def webp(tmp_path_factory):
    return large(tmp_path_factory.mktemp("logos") / "large.webp", method=0)


def peak_mib(table):
    status = Path(f"/proc/{table.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def test_a_configs_logo_that_does_not_fit_is_left_out_and_told_of(tmp_path, webp):
    config = f'{WITH_CODE}kiosk.enabled = true\nlook.title = "Dice"\nlook.logo = "{webp}"'
    with Owned(tmp_path, config) as table:
        assert "too large to read" in table.state()["health"]["logo"]
        assert table.request("page/logo.png")[0] == 404
        table.log_in().change({"look.title": "More dice"})
        assert peak_mib(table) < 100
    assert main(["config", str(tmp_path / "config.toml")]) == 0


def test_so_is_one_that_an_earlier_release_took_as_an_upload(tmp_path, webp):
    (upload := tmp_path / "state/files/0123456789abcdef").parent.mkdir(parents=True)
    upload.write_bytes(webp.read_bytes())
    (tmp_path / "state/settings.toml").write_text(f'look.logo = "files/{upload.name}"')
    with Owned(tmp_path) as table:
        table.log_in().change({"look.title": "Dice"})
        assert (table.page_state()["faults"], upload.exists()) == ([], True)
        assert "too large to read" in table.state()["health"]["logo"]


def test_an_upload_that_does_not_fit_is_refused_and_a_large_png_is_shown(tmp_path, webp):
    png = large(tmp_path / "large.png", compress_level=1).read_bytes()
    with Owned(tmp_path) as table:
        status, answer = table.log_in().request("settings/files/look.logo", webp.read_bytes())
        assert (status, "picture is too large" in answer["error"]) == (422, True)
        assert (table.settings, list(table.state_dir.glob("files/*"))) == ([], [])
        assert peak_mib(table) < 100
        table.restarted(lambda: table.call("files/look.logo", png))
        assert (table.request("page/logo.png")[0], peak_mib(table) < 100) == (200, True)


@pytest.mark.parametrize(
    ("name", "options"),
    [("progressive.jpg", {"progressive": True}), ("large.tif", {"compression": "tiff_lzw"})],
)
def test_a_lack_of_memory_is_not_taken_for_damage(tmp_path, name, options):
    with pytest.raises(NoRoomError):
        read_logo(str(large(tmp_path / name, mode="RGB", **options)))


@pytest.mark.parametrize("name", ["cut.png", "cut.jpg", "cut.webp"])
def test_damage_is_not_taken_for_a_lack_of_memory(tmp_path, name):
    whole = (file := large(tmp_path / name, 1200, "RGB")).read_bytes()
    file.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(ValueError, match="cut short"):
        read_logo(str(file))


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "LA"])
def test_a_png_that_is_read_in_bands_equals_the_same_picture_read_whole(tmp_path, mode):
    size = 1301, 703
    fractal = Image.effect_mandelbrot(size, (-2, -1, 1, 1), 60)
    ramps = (it("L").resize(size) for it in (Image.linear_gradient, Image.radial_gradient))
    picture = Image.merge("RGBA", (fractal, *ramps, ImageChops.invert(fractal))).convert(mode)
    for name in "logo.png", "logo.tif":
        picture.save(tmp_path / name)
    in_bands, whole = (read_logo(str(tmp_path / name)) for name in ("logo.png", "logo.tif"))
    assert (in_bands.size, in_bands.tobytes()) == (whole.size, whole.tobytes())
