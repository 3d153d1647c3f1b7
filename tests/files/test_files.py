import pytest
from hypothesis import given
from hypothesis import strategies as st

from bjtrainer.files.atomic import replacing, save_text
from bjtrainer.files.errors import BadInputError, located
from bjtrainer.files.grids import read_grid, write_grid
from bjtrainer.files.text import decode, read_text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode(f"café{line_end}16,H{line_end}\x1a".encode(encoding)) == "café\n16,H\n"


@given(st.binary(max_size=200))
def test_any_bytes_give_clean_text_or_a_clear_error(content):
    try:
        text = decode(content)
    except BadInputError as error:
        text = str(error)
    assert not {"\r", "\x00"} & set(text)


def test_unreadable_files_are_refused_by_name(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 1_000_001)
    (tmp_path / "book").write_bytes(b"PK\x03\x04")
    for name, cause in {
        "big": "limit of 1 MB",
        "book": "Save it as CSV",
        "gone": "no such file",
        "": "folder",
    }.items():
        with pytest.raises(BadInputError, match=cause) as raised:
            read_text(tmp_path / name)
        assert raised.value.path == tmp_path / name


def test_an_error_keeps_the_innermost_place(tmp_path):
    with (
        pytest.raises(BadInputError) as raised,
        located(path=tmp_path / "outer", line=1),
        located(path=tmp_path),
    ):
        raise BadInputError("Wrong.", line=7)
    assert str(raised.value) == f"{tmp_path}, line 7: Wrong."


@pytest.mark.parametrize("mark", [";", "\t", "|"])
def test_a_comma_in_a_label_or_a_title_is_no_separator(mark):
    rows = read_grid(f"My chart, six decks, H17\n\nA,7{mark}S{mark} Ds\n8,8{mark}P{mark}P\n")
    assert [(row.line, row.cells) for row in rows[1:]] == [(3, ("A,7", "S", "Ds")), (4, ("8,8", "P", "P"))]


def test_written_text_is_never_a_formula():
    assert write_grid([["=1+1", "@x", "-2", -3, "+a"]]) == "'=1+1,'@x,-2,-3,'+a\r\n"


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path):
    def fail_halfway():
        with replacing(tmp_path / "game") as scratch:
            scratch.write_text("half")
            raise OSError("full")

    save_text(tmp_path / "game", "whole")
    with pytest.raises(OSError, match="full"):
        fail_halfway()
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"game": "whole"}


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_quote_left_open_cannot_swallow_the_rows_below(end):
    with pytest.raises(BadInputError, match="line 3: A quotation mark"):
        read_grid(f'board,lead\n1,"A"\n2,"K\n3,Q{end}')
