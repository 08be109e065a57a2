"""A log reads the same however it was saved, and what is ambiguous or wrong names its line."""

import copy
import pickle
import threading
import tracemalloc

import numpy as np
import pytest
import torch

import bucketc as bc
from bucketc import files

LOG = bc.ShapeLog([{"M": 8, "N": 512, "count": 3}, {"M": 1, "N": 4096}])
CLEAN = "M,N,count\n8,512,3\n1,4096,1\n"


@pytest.fixture
def read(tmp_path):
    def from_text(text, **options):
        (path := tmp_path / "log.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
        return bc.ShapeLog.read(path, **options)

    return from_text


SAVED = {
    "clean": CLEAN,
    "no counts": "M,N\n8,512\n1,4096\n8,512\n8,512",
    "columns in another order": "count,N,M\n1,4096,1\n3,512,8\n0,7,7\n",
    "tabs": CLEAN.replace(",", "\t"),
    "semicolons and decimal commas": "sep=;\nM;N;count\n8,0;512,00;3\n1;4096;1\n",
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old line ends": CLEAN.replace("\n", "\r"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big end first": b"\xfe\xff" + CLEAN.encode("utf-16-be"),
    "blank rows": "\n\nM,N,count\n,,\n8,512,3\n  \n1,4096,1\n\n",
    "title": 'Shapes of December\nExported,2026\n\n"Traffic, all hosts",,\n' + CLEAN,
    "spaces and quotes": ' M , "N", count \n 8 , "512", 3\n1 ,4096 ,1 \n',
    "floats": "M,N,count\n8.0,512.00,3.0\n1.,4096,1\n",
    "numpy.savetxt": "# M,N,count\n8.000000e+00,5.120000e+02,3.0e+00\n1.0e+00,4.096000E+03,1e0\n",
    "letter case": "m,n,Count\n8,512,3\n1,4096,1\n",
    "extra columns": b',at,M,note,N,ms,count,\n0,9:01,8,"a,\nb",512,1.5,3,\n1,9:02,1,caf\xe9,4096,2.25,1,\n',
    "joined files": "M,N,count\n8,512,2\n\ufeffM,N,count\n8,512,1\n1,4096,1\n",
    "json under a title": '# shapes\n{"M": 8, "N": 512, "count": 3}\n{"N": 4096, "M": 1}\n',
    "json lines": '{"M": 8, "N": 512, "count": 3}\n\n{"N": 4096, "M": 1}\n',
    "untidy json": '\ufeff{"m": 8.0, "N": "512", "COUNT": 3, "host": "a"}\r\n{"M": 1, "n": 4.096e3, "host": null}',
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them(read, name):
    assert read(SAVED[name]) == LOG == read(SAVED[name], dims=["M", "N"])


def test_a_single_column_under_a_title(read):
    assert read("My tokens\n\ntokens\n5\n5\n7\n") == bc.ShapeLog([{"tokens": 5, "count": 2}, {"tokens": 7}])
    assert len(read("M,N\n")) == 0


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "line 1: the file is empty"),
        ("8,512\n1,4096\n", "line 1: there is no header"),
        (CLEAN + "2,abc,1\n", "line 4: 'N' is 'abc', which is not a whole number"),
        ("M,N\n8.5,16\n", "line 2: 'M' is '8.5', which is not a whole number"),
        ("M,N\nabc,def\n1,2\n", "line 2: 'M' is 'abc'"),
        ("title\n\nM,N\n1,2\n-3,4\n", "line 5: 'M' is '-3', but must be from 0"),
        ("M;N\n1;1.000\n", "line 2: 'N' is '1.000', which may be thousands or a fraction"),
        ('M,N\n1,"4,096"\n', "line 2: 'N' is '4,096', which may be thousands"),
        ("M,N\n1,2\n1,4,096\n", "line 3: it has 3 values, but the header on line 1 has 2"),
        ("rows,tokens\n-,-\n1,2\n3,4\n", "line 2: 'rows' is '-'"),
        ("some words\nand more words\n", "line 1: there is no header"),
        ("M,N\n1,2\n3\n", "line 3: 'N' is missing"),
        ("M,N,count\n1,2,\n", "line 2: 'count' is missing"),
        ("M,N,M\n1,2,3\n", "line 1: the header names 'M' twice"),
        ("M,count,Count\n1,2,3\n", "line 1: the header names 'count' twice"),
        ('M,N,note\n1,2,"open\n3,4,x\n', "line 2: the quoting is broken"),
        ("tokens,ms\n1,2\n3,4\n5,6.5\n", "line 4: 'ms' is '6.5'.*name those that are with dims="),
        ("tokens\n1.5\n", "no column holds sizes. On line 2: 'tokens' is '1.5'"),
        (f"M\n{10**25}\n", "line 2: .*must be from 0 to 2"),
        ('{"M": 1}\n{"M": 1,}\n', "line 2: .*not valid JSON"),
        ('{"M": 1}\n{"M": true}\n', "line 2: 'M' is 'true'"),
        ('{"M": 1, "N": 2}\n{"M": 1}\n', "line 2: 'N' is missing"),
        ('{"M": 1, "M": 2}\n', "line 1: the key 'M' is repeated"),
        ('[{"M": 1}]\n', "line 1: each line must be one JSON object"),
        ('{"M": ' + "[" * 100_000, "line 1: .*nests too deep"),
        (CLEAN.encode("utf-16-le"), "not text in UTF-8"),
        ("M\n" + "1" * (1 << 21), "line 2: the line is longer than 1 MiB"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_faults_name_their_line(read, text, words):
    with pytest.raises(ValueError, match=f"log.txt, .*{words}") as raised:
        read(text)
    assert isinstance(raised.value, bc.Error)


def test_a_column_that_was_left_out_says_why_when_a_graph_needs_it(read):
    log, graph = read("batch,tokens\n1,many\n"), bc.trace(lambda x: x + 1, bc.Spec(("batch", "tokens"), "int8"))
    with pytest.raises(ValueError, match="line 2: 'tokens' is 'many'"):
        bc.compile(graph, target="cpu", strategy=bc.strategies.Fitted(log))
    with pytest.raises(ValueError, match="line 1: the header must name 'K' once"):
        read(CLEAN, dims=["K"])


def test_missing_and_huge_files(read, tmp_path, monkeypatch):
    with pytest.raises(FileNotFoundError, match=r"cannot read .*nothing\.csv"):
        bc.ShapeLog.read(tmp_path / "nothing.csv")
    monkeypatch.setattr(files, "MAX_BYTES", 5)
    with pytest.raises(ValueError, match="limit of 1 GiB"):
        read(CLEAN)


@pytest.mark.slow
def test_memory_grows_only_with_the_distinct_shapes(tmp_path):
    (path := tmp_path / "long.csv").write_text("id,M,N\n" + "".join(f"{k},{k % 7},{k % 11}\n" for k in range(154_000)))
    tracemalloc.start()
    log = bc.ShapeLog.read(path, dims=["M", "N"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(log), log.total) == (77, 154_000) and peak < 1 << 20


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl"])
def test_what_is_written_reads_back(tmp_path, suffix):
    log = bc.ShapeLog([{"=cmd()": 1, 'batch, "size"': 2, "m": 3, "M": 4, "count": 5}])
    log.write(path := tmp_path / f"log.{suffix}")
    assert list(bc.ShapeLog.read(path)) == list(log) and not path.read_text().startswith("=")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl"])
@pytest.mark.parametrize(
    "name",
    ["a\nb", "a\r\nb", "a\rb", "a\n\n1,2\nb", 'a"\n"b', "a;b;c;d", "a|b|c|d", "a\u2028b", "{a}", "ö\tb"],
)
def test_a_name_is_kept(tmp_path, suffix, name):
    for log in bc.ShapeLog([{name: 8, "N": 3}, {name: 9, "N": 1}]), bc.ShapeLog([{"N": 3, name: 8}]):
        log.write(path := tmp_path / f"log.{suffix}")
        assert list(bc.ShapeLog.read(path)) == list(bc.ShapeLog.read(path, log.dims)) == list(log)


@pytest.mark.parametrize("name", [" N", "N\n", "# N", "Count", "", "a\0", "\ud800"])
def test_a_name_that_would_change_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="would not read back"):
        bc.ShapeLog([{name: 8, "M": 1}]).write(tmp_path / "log.csv")
    assert not list(tmp_path.iterdir())


def test_lines_are_counted_past_a_name_with_a_line_break(read):
    with pytest.raises(ValueError, match="line 5"):
        read('"A title\n"batch\nsize",N\n1,2\n3,x\n')


def test_a_log_is_a_value():
    assert bc.ShapeLog(LOG) == pickle.loads(pickle.dumps(LOG)) == copy.deepcopy(LOG) == LOG != LOG + LOG
    assert bc.ShapeLog([{"N": np.int8(4), "M": 2.0}] * 2) == bc.ShapeLog([{"M": 2, "N": 4, "count": 2}])
    assert repr(LOG) == "<ShapeLog of 4 calls in 2 shapes, M from 1 to 8, N from 512 to 4096>"
    many = bc.ShapeLog({"N": n, "count": 10} for n in range(1000))
    first, second = many.split(0.25)
    assert first + second == many and 2300 < first.total < 2700


@pytest.mark.parametrize(
    "rows, error, words",
    [
        ("log.csv", TypeError, "use ShapeLog.read"),
        ([(1, 2)], TypeError, "row 0 of the log: it must be a dict"),
        ([{"M": 1}, {"N": 1}], ValueError, r"row 1 of the log: it has the dimensions \['N'\]"),
        ([{"M": -1}], ValueError, "'M' must be a whole number"),
        ([{"M": 1, "count": 0.5}], ValueError, "'count' must be a whole number"),
    ],
)
def test_bad_rows(rows, error, words):
    with pytest.raises(error, match=words):
        bc.ShapeLog(rows)


def test_recording_a_running_function():
    fn = bc.compile(
        bc.trace(lambda x, new: x[:1] + new[:1], bc.Spec(("past + seq",), "float32"), bc.Spec(("seq",), "float32")),
        target="cpu",
    )
    fn(np.ones(9, "float32"), np.ones(9, "float32"))

    def serve():
        for _ in range(200):
            fn(np.ones(5, "float32"), np.ones(2, "float32"))

    with bc.ShapeLog.record(fn) as log:
        threads = [threading.Thread(target=serve) for _ in range(4)]
        for action in ("start", "join"):
            for thread in threads:
                getattr(thread, action)()
        for _ in range(2):
            fn(torch.ones(3), torch.ones(3))
        fn(new=np.ones(1, "float32"), x=np.ones(8, "float32"))
        with pytest.raises(ValueError):
            fn(np.ones(1, "float32"), np.ones(2, "float32"))
    serve()
    assert log == bc.ShapeLog(
        [{"past": 3, "seq": 2, "count": 800}, {"past": 0, "seq": 3, "count": 2}, {"past": 7, "seq": 1}]
    )


def test_a_dimension_named_count_is_refused():
    fn = bc.compile(bc.trace(lambda x: x, bc.Spec(("count",), "int8")), target="cpu")
    with pytest.raises(ValueError, match="cannot hold a dimension named 'count'"), bc.ShapeLog.record(fn):
        pass
