"""Tables, against Python's csv module, and as spreadsheets and feeds save them."""

import csv
import io
from random import Random

import pytest
from command import error, noticed, output, rows, run, save

CSV = ["--format", "csv"]


def written(row, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerow(row)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("fields", [[], ["TWO"], ["2"], ["one", "3"]])
def test_random_tables(separator, fields):
    random = Random(f"{separator}{fields}")
    titles = ["One", "Two", "Three"]
    table = [["".join(random.choices('aab,;\t"\n ', k=4)) for _ in titles] for _ in range(200)]
    quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    header, *lines = (written(r, delimiter=separator, quoting=quoting) for r in [titles, *table])
    if quoting == csv.QUOTE_MINIMAL:
        table = [[c if {*c} & {*f'{separator}"\n'} else c.strip(" ") for c in r] for r in table]
    if fields == ["2"]:
        header, titles = "", ["1", "2", "3"]
    columns = {"TWO": 1, "2": 1, "one": 0, "3": 2}
    expected = [
        [str(number), titles[column], str(start)]
        for number, row in enumerate(table, 1)
        for column in [columns[field] for field in fields] or range(3)
        for start in range(4)
        if row[column].startswith(('a"', "ab"), start)
    ]
    selected = sorted({int(number) for number, *_ in expected})
    arguments = [*CSV, "-e", 'a"', "-e", "ab", *(f"--field={field}" for field in fields), "-sj3"]
    arguments.append(save("table", header + "".join(lines)))
    for size in (1, 100, 99999):
        assert [row[:3] for row in rows("--matches", "--chunk-size", size, *arguments)] == expected
    assert output(*arguments).decode() == header + "".join(lines[n - 1] for n in selected)


@pytest.mark.parametrize(
    "table",
    [
        "note,id\nx,1\ny,7",
        "\ufeffnote;ID\r\nx;1\r\n\r\ny;7\r\n",
        "note\t Id\u00a0\rx\t1\ry\t7\r",
        'Report, "draft\n\n;\nnote;id\n1,5;1\n2,5;7\n',
        "sep=|\nnote|id\nx|1\ny|7\n",
        '# made today\n# "note","id"\n"x", "1"\n"y", "7"\n',
        "#separator \\x09\n#fields\tnote\tid\nx\t1\ny\t7\n",
        '"two\nlines",id,,\n5" disk,1,,\ny,7\n',
        "id\n7,1\n7\n",
        "note , id \nx , 1 \ny ,\u00a07 \n",
        '#fields\tid\tnote\n#types\tcount\tstring\n1\t"x\n7\ty\n#close\n',
        "id,note\n1,x,\n7,y,\n",
        '"id","note"\n\n"r1",1,"x"\n"7",7,"y"\n',
        "note,id,n\nx,1,2,3\ny,7,4\n",
        "id\nr1\t1\nr2\t7\n",
        '"id"\n"r1",1\n"r2",7\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_tables_as_people_save_them(table, encoding):
    text = table.encode(encoding)
    [found] = rows(*CSV, "--field=id", "--matches", "-x", "7", "--chunk-size=3", stdin=text)
    assert (found[0], found[1].lower()) == ("2", "id")


def test_the_header():
    names = [save("a", "title\nid,n\n7,id\n8,x\n7,y"), save("b", "id\n8\n")]
    assert output(*CSV, "--field=id", "7", *names) == b"a:id,n\na:7,id\na:7,y\n"
    assert output(*CSV, "--field=id", "-c", "id", "a") == b"0\n"
    assert output(*CSV, "--field=1", "id", "a") == b"id,n\n"
    assert output(*CSV, "-x", "id", "a") == b"title\nid,n\n7,id\n"


@pytest.mark.parametrize(
    ("fields", "table", "column"),
    [
        (["03"], "id,03,04\na,7,1\n", "03"),
        (["0"], ",0,1\na,7,1\n", "0"),
        (["2024"], "Sales\nid,2023,2024\na,1,7\n", "2024"),
        (["id", "2024"], "id,2023,2024\na,1,7\n", "2024"),
        (["2024"], "2024\n7\n", "2024"),
        (["2"], "2,1\n1,7\n", "2"),
        (["3"], "a,b\nc,d\ne,f,7\n", "3"),
    ],
)
def test_digits_that_name_a_column(fields, table, column):
    arguments = [*CSV, *(f"--field={field}" for field in fields), "-s", "--matches", "7"]
    for size in (1, 9999):
        [found] = rows(*arguments, "--chunk-size", size, stdin=table.encode())
        assert found[1] == column


def test_comments_do_not_choose_the_separator():
    text = b"# one, two\n# three, four\na;7\nb;8\n"
    assert noticed(*CSV, "--field=2", "-x", "7", stdin=text)[0] == b"a;7\n"


def test_an_ambiguous_separator():
    text = b"1,5;2,5;x\n3,5;4,5;y\n"
    assert "--separator" in error(*CSV, "--field=2", "2,5", stdin=text)
    assert output(*CSV, "--field=2", "--separator=;", "2,5", stdin=text) == b"1,5;2,5;x\n"


@pytest.mark.parametrize("row", ['"open,hit', '"a"b,hit'])
def test_a_malformed_row_is_named_and_the_rest_searched(row):
    for size in (1, 9999):
        name = save("text", f'a,b\n"x\n",hit\n{row}\ny,hit\n')
        result = run(*CSV, "hit", "--chunk-size", size, name)
        assert (result.stdout, result.returncode) == (b'a,b\n"x\n",hit\ny,hit\n', 2)
        assert result.stderr.startswith(b"manymatch: text:4: table record 2")


def test_notices():
    names = [save("one", "a,b\nx,x\n"), save("two", "name\nx\n")]
    _, [notice] = noticed(*CSV, "--field=name", "x", *names)
    assert "1 table has no row that names the column" in notice
    _, [notice] = noticed(*CSV, "--field=b", "x", stdin=b"a,b\nx\nx,\n")
    assert notice == "1 record lacks the field 'b'; check --field"


def test_a_hashtag_below_a_lists_header_is_an_entry():
    name = save("list", "#about\ntag\n#sale\n# some words\n####\noak\n")
    found = rows("-f", name, "--list-column=tag", "--unmatched")
    assert found == [["#sale"], ["oak"]]


@pytest.mark.parametrize("excess", [0, 1, 2])
def test_the_limit_of_a_quoted_cell(excess):
    name = save("text", b'a,b\n1,"' + b"x" * ((64 << 20) + excess) + b'"\n1,y\n')
    result = run(*CSV, "--field=a", "--separator=,", "-c", "1", name)
    assert int(result.stdout) == (1 if excess else 2)
    assert (b"limit of 64 MiB" in result.stderr) == (excess > 0)


def test_a_long_row_of_many_lines_from_a_pipe():
    row = b'"' + b"x\n" * (2 << 20) + b'",hit\n'
    assert output(*CSV, "--field=b", "hit", stdin=b"a,b\n" + row + b"x,y\n") == b"a,b\n" + row


def test_many_equal_titles():
    text = b"a," * 400_000 + b"b\n" + b"x," * 400_000 + b"x\n"
    assert int(output(*CSV, "--field=a", "--count-matches", "x", stdin=text)) == 400_000


@pytest.mark.parametrize("fields", [["name"], ["a", "name"], ["3"], ["0"]])
def test_a_column_that_no_row_has_is_an_error(fields):
    arguments = [*CSV, *(f"--field={field}" for field in fields), "-v", "y"]
    assert f"no record has the field '{fields[-1]}'" in error(*arguments, stdin=b"a,b\nx,x\n")
    assert output(*arguments, stdin=b"\n") == b""


@pytest.mark.parametrize("size", [1, 9999])
def test_the_first_row_is_searched_too(size):
    arguments = [*CSV, "--chunk-size", size, save("text", "1,oak\n2,elm\n3,oak\n")]
    assert output("-c", "oak", *arguments) == b"2\n"
    assert output("-v", "oak", *arguments) == b"2,elm\n"
    assert [row[0] for row in rows("--matches", "oak", *arguments)] == ["0", "2"]
    assert output("elm", *arguments) == b"1,oak\n2,elm\n"
    assert output("-vc", "elm", *arguments) == b"1\n"
    assert output("--no-header", "elm", *arguments) == b"2,elm\n"
    assert output("--no-header", "-vc", "elm", *arguments) == b"2\n"
    assert rows("--no-header", "--matches", "elm", *arguments)[0][:2] == ["2", "2"]


@pytest.mark.parametrize("size", [1, 9999])
def test_joined_zeek_logs(size):
    logs = ["#fields\tts\tq\n1\tx\n", "#fields\tq\nno\n", "#fields\tts\tid\tq\n2\ty\tx\n"]
    text = "#close\n#separator \\x09\n".join(logs).encode()
    found = output(*CSV, "--field=q", "-x", "x", "--chunk-size", size, stdin=text)
    assert found.decode() == logs[0] + logs[2]


def test_tabs_without_quoting():
    text = b'id\ttext\na\t"We left\nb\tplain\nc\tand came back."\nd\t"No," he said\n'
    assert output("--format=tsv", "--field=id", "-vc", "z", stdin=text) == b"4\n"
    notice, fault = sorted(error(*CSV, "--field=id", "z", stdin=text).splitlines(), reverse=True)
    assert "--format tsv" in notice and "--format tsv" in fault


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_value_may_be_decomposed(form):
    text = '"a"\n"cafe\u0301"\n'.encode()
    assert output("--format", form, "-xc", "caf\u00e9", stdin=text) == b"1\n"
