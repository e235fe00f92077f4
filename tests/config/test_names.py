import unicodedata

import pytest

ENGLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467\u200d\U0001f466"


@pytest.fixture
def imported(cli, tmp_path):
    def with_line(line):
        text = f"popdome game 1\nedition classic\nplayers red,blue\n{line}\nrolloff red 3\n"
        (tmp_path / "game").write_text(text, encoding="utf-8")
        return cli("import", tmp_path / "game", "--state", tmp_path)

    return with_line


@pytest.mark.parametrize(
    "name",
    [
        "Mia \U0001fa77",
        "Mia \U0001faef",
        f"Tom {ENGLAND * 4}",
        "\U0001f1eb\U0001f1f7" * 24,
        f"Us {FAMILY * 5}",
        "\u05d3\u05df\u200f",
        unicodedata.normalize("NFD", "\u1ec7" * 24),
        unicodedata.normalize("NFD", "\ud55c" * 24),
    ],
    ids=ascii,
)
def test_any_ordinary_name_comes_back_as_it_was_given(imported, cli, tmp_path, name):
    assert imported(f"name red {name}")[0] == 0
    assert f"name red {name}\n" in cli("export", "--state", tmp_path)[1]
    assert f"{name} popped 3." in cli("replay", "--state", tmp_path)[1]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("name red \x1b[2J", "cannot be shown"),
        ("name red a\x9bb", "cannot be shown"),
        ("name red a\u202eb", "cannot be shown"),
        ("name red " + "a" * 25, "longer than 24"),
        ("name red a" + "\u0301" * 200, "longer than 24"),
        ("name green Zoe", ":4: green has a name but no seat"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_no_name_is_refused(imported, line, complaint):
    status, _, said = imported(line)
    assert (status, complaint in said) == (2, True)
