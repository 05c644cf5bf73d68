"""Every request goes to a loopback server, which serves synthetic files in the real layouts."""

import gzip
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from parity.cli import app
from parity.cohorts import real_specs
from parity.fetch import data_folder, download, fetched_folder, sources
from parity.readers import limits
from python_impl import InputError

MATRIX, SURVIVAL = "HT_HG-U133A.gz", "GBM_survival.txt"
PATIENTS, GENES = 40, 30


def synthetic_files():
    rng = np.random.default_rng(1)
    genes = pd.Index([f"ENSG{n}" for n in range(GENES)], name="sample")

    def tcga(site, vial):
        names = [f"TCGA-{site}-{n:04}-01{vial}" for n in range(PATIENTS)]
        names = pd.Index([*names, f"TCGA-{site}-0000-11{vial}"], name="sample")
        outcome = {"OS": np.arange(len(names)) % 2, "OS.time": rng.integers(1, 999, len(names))}
        table = pd.DataFrame({"_PATIENT": names.str[:12], **outcome}, names)
        return pd.DataFrame(rng.poisson(20, (GENES, len(names))), genes, names), table

    counts, survival = tcga("02", "")
    tables = {MATRIX: np.log2(counts + 0.3), SURVIVAL: survival}
    for site, project in [("05", "TCGA-LUAD"), ("18", "TCGA-LUSC")]:
        counts, survival = tcga(site, "A")
        stage = np.where(np.arange(len(survival)) < 30, "Stage IA", "Stage IV")
        clinical = {"project_id.project": project, "ajcc_pathologic_stage.diagnoses": stage}
        tables[f"{project}.star_counts.tsv.gz"] = np.log2(counts + 1)
        tables[f"{project}.survival.tsv.gz"] = survival
        tables[f"{project}.clinical.tsv.gz"] = pd.DataFrame(clinical, survival.index)
    tables["gencode.v36.annotation.gtf.gene.probemap"] = pd.DataFrame({"gene": genes}, genes)
    texts = {name: table.to_csv(sep="\t") for name, table in tables.items()}
    texts["GPL570.annot.gz"] = (
        "^Annotation\n!platform_table_begin\nID\tGene symbol\n1_at\tA\n!platform_table_end\n"
    )
    texts["GSE50081_series_matrix.txt.gz"] = (
        "!Series_title\tSynthetic\n!Sample_geo_accession\tGSM1\tGSM2\tGSM3\n"
        "!Sample_characteristics_ch1\thistology: adenocarcinoma\thistology: squamous cell carcinoma"
        "\thistology: squamous cell carcinoma X2\n"
        "!Sample_characteristics_ch1\tsurvival time: 1.5\tsurvival time: 2\tsurvival time: 3\n"
        "!Sample_characteristics_ch1\tstatus: dead\tstatus: alive\tstatus: dead\n"
        "!series_matrix_table_begin\nID_REF\tGSM1\tGSM2\tGSM3\n1_at\t1.5\t2\t3\n"
        "!series_matrix_table_end\n"
    )
    return {
        name: gzip.compress(text.encode()) if name.endswith(".gz") else text.encode()
        for name, text in texts.items()
    }


FILES = synthetic_files()
PATHS = {unquote(one.address("/")) for paper in sources().values() for one in paper}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = unquote(self.path).rpartition("/")[2]
        self.server.requests.append(name)
        faults = self.server.faults.get(name)
        fault, body = faults.pop(0) if faults else None, FILES[name]
        if fault == "absent" or unquote(self.path) not in PATHS:
            return self.send_error(404)
        body = {
            "corrupt": body[:-20] + bytes(5) + body[-15:],
            "page": b"<html>Sign in</html>",
            "changed": body.replace(b"0001", b"9001"),
        }.get(fault, body)
        self.send_response(200)
        if fault != "no length":
            self.send_header("Content-Length", str(len(body)))
        if fault == "encoded":
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        is_cut = fault in ("cut", "no length")
        self.wfile.write(body[: body.rindex(b"\n", 0, -1) + 1] if is_cut else body)
        return None

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("SURVPARITY_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "SECONDS_BEFORE_RETRIES", (0, 0))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], {}
        mirror = ["--mirror", f"http://127.0.0.1:{server.server_port}"]
        server.fetch = lambda *papers: CliRunner().invoke(app, ["fetch", *papers, *mirror])
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_fetched_files_are_the_default_folders_cohorts_and_are_fetched_once(server):
    assert fetched_folder() is None
    assert server.fetch().exit_code == 0
    cohorts = {spec.name: spec.load() for spec in real_specs(fetched_folder())}
    assert {name: one.summary.samples for name, one in cohorts.items()} == {
        "gbm_u133a": 40,
        "gse50081_whole": 2,
        "xena_luad": 40,
        "xena_lusc": 40,
        "xena_lung": 60,
    }
    assert cohorts["xena_lung"].summary.subtypes == ["TCGA-LUAD", "TCGA-LUSC"]
    assert (cohorts["xena_luad"].counts % 1 == 0).all(axis=None)
    assert server.fetch().exit_code == 0
    assert sorted(server.requests) == sorted(FILES)


FAULTS = [
    (MATRIX, "corrupt"),
    (MATRIX, "page"),
    (MATRIX, "absent"),
    (SURVIVAL, "cut"),
    (SURVIVAL, "page"),
    (SURVIVAL, "no length"),
]


@pytest.mark.parametrize(("name", "fault"), FAULTS)
def test_a_bad_download_never_gets_its_name_and_a_retry_mends_it(server, name, fault):
    server.faults[name] = [fault] * 4
    result = server.fetch("gbm")
    assert result.exit_code == 2
    assert f"and save it as {data_folder() / name}" in result.stderr
    others = {MATRIX, SURVIVAL, "fetched.json"} - {name}
    assert {path.name for path in data_folder().iterdir()} == others
    assert server.fetch("gbm").exit_code == 0
    assert (data_folder() / name).read_bytes() == FILES[name]


@pytest.mark.parametrize("fault", [None, "no length"])
def test_a_download_past_the_size_limit_is_refused(server, monkeypatch, fault):
    server.faults[MATRIX] = [fault] * 3
    monkeypatch.setattr(download, "_CHUNK_BYTES", 64)
    monkeypatch.setattr(limits, "FILE_BYTES", 200)
    result = server.fetch("gbm")
    assert result.exit_code == 2
    assert f"{MATRIX}: it has more than 200 bytes, which is the limit" in result.stderr
    assert list(data_folder().iterdir()) == []


def test_a_zipped_file_stays_zipped_whatever_the_server_calls_it(server):
    server.faults[MATRIX] = ["encoded"] * 3
    assert server.fetch("gbm").exit_code == 0
    assert (data_folder() / MATRIX).read_bytes() == FILES[MATRIX]


def test_a_file_that_changed_is_noticed_and_replaced_only_by_the_recorded_one(server):
    server.fetch("gbm")
    (data_folder() / SURVIVAL).write_bytes(FILES[SURVIVAL][:-1])
    with pytest.raises(InputError, match=f"{SURVIVAL} has changed"):
        fetched_folder()
    server.faults[SURVIVAL] = ["changed"] * 3
    assert "differs from the file fetched before" in server.fetch("gbm").stderr
    assert server.fetch("gbm").exit_code == 0
    assert fetched_folder() == data_folder()


def test_files_put_there_by_hand_are_adopted_only_if_whole(server):
    server.faults = {MATRIX: ["absent"] * 9, SURVIVAL: ["absent"] * 9}
    data_folder().mkdir()
    for name in (MATRIX, SURVIVAL):
        (data_folder() / name).write_bytes(FILES[name][:-9])
    assert "2 of 2 files are missing" in server.fetch("gbm").stderr
    assert fetched_folder() is None
    for name in (MATRIX, SURVIVAL):
        (data_folder() / name).write_bytes(FILES[name])
    assert server.fetch("gbm").exit_code == 0
    assert [spec.name for spec in real_specs(fetched_folder())] == ["gbm_u133a"]
    assert (fetched_folder("gbm"), fetched_folder("lung")) == (data_folder(), None)


def test_offline_it_says_which_file_to_put_where(server):
    server.shutdown()
    server.server_close()
    result = server.fetch("gbm")
    assert result.exit_code == 2
    assert "the connection failed" in result.stderr
    assert f"survival%2F{SURVIVAL}\n  and save it as {data_folder() / SURVIVAL}" in result.stderr
