import json
import os
import signal
import socket
import ssl
import subprocess
import sys
import time

import pytest
from plans import timeless

import lifelab
from lifelab.censuses.cluster import connection, runner
from lifelab.censuses.devices import Device

psutil = pytest.importorskip("psutil")
distributed = pytest.importorskip("distributed")

# A worker that tells Dask of another version than it has.
DISGUISED_WORKER = """
import asyncio, sys, distributed
from distributed import versions
scheduler, package, version = sys.argv[1:]
real = versions.get_package_info
versions.get_package_info = lambda packages: real(packages) | {package: version}
async def serve():
    async with distributed.Worker(scheduler, nthreads=1, host="127.0.0.1", name="stranger") as worker:
        await worker.finished()
asyncio.run(serve())
"""


@pytest.fixture(scope="module")
def client():
    lifelab.census(1), lifelab.census(1, board="20x12")  # fills the cache
    addresses = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, memory_limit=0, **addresses) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def spoil(client):
    """Makes workers raise an error on every batch that starts at or after a soup."""

    def install(error, first):
        from lifelab.censuses.cluster import tasks
        from lifelab.censuses.worker import run_in_pieces

        def run_or_fail(run, batch, size):
            if error and batch.start >= first:
                raise error
            return run_in_pieces(run, batch, size)

        tasks.run_in_pieces = run_or_fail

    yield lambda error, first, workers=None: client.run(install, error, first, workers=workers)
    client.run(install, None, 0)


@pytest.fixture(autouse=True)
def short_tasks(monkeypatch):
    monkeypatch.setattr(runner, "_TASK_SECONDS", 0.01)
    monkeypatch.setattr(runner, "_ROLL_CALL_SECONDS", 0.1)


def claim_version(client, version, workers=None):
    client.run(lambda: setattr(__import__("lifelab"), "__version__", version), workers=workers)


def listening():
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [found for process in processes for found in process.net_connections()]
    return {found.laddr for found in sockets if found.status == psutil.CONN_LISTEN}


def first_byte(address, greeting, context=None):
    """What a port answers before it hangs up. A Dask port that accepts a connection speaks first."""
    try:
        plain = socket.create_connection(address, timeout=30)
        with context.wrap_socket(plain) if context else plain as stream:
            stream.sendall(greeting)
            return stream.recv(1)
    except (ssl.SSLError, ConnectionError):
        return b""


def test_every_port_of_a_local_cluster_wants_its_certificate():
    alert = b"\x15"  # the first byte of a TLS refusal
    anonymous = ssl.create_default_context()
    anonymous.check_hostname, anonymous.verify_mode = False, ssl.CERT_NONE
    before = listening()
    with connection.connect("local", Device.CPU, 1) as client:
        ports = listening() - before
        assert [port.ip for port in ports] == ["127.0.0.1"] * 3  # the scheduler, a nanny and its worker
        for port in ports:
            assert first_byte(port, b"GET /health HTTP/1.0\r\n\r\n") in (b"", alert)
            assert first_byte(port, b"", anonymous) == b""
        assert client.submit(abs, -1).result() == 1


@pytest.mark.parametrize("rule", ["Life", "23/3/3"])
def test_own_starts_travel_to_the_workers(client, rule):
    starts = [*(lifelab.soup(f"far{number}", rule=rule).to_rle() for number in range(400)), "2o$q!"]
    for own in starts, starts[200:]:  # The workers must not mix up two censuses of one plan.
        result = lifelab.census(starts=own, cluster=client.scheduler.address)
        assert timeless(result).to_dict() == timeless(lifelab.census(starts=own)).to_dict()


def test_a_local_cluster_gives_the_same_census():
    result = lifelab.census(2000, seed="test", cluster="local", threads=1)
    assert timeless(result) == timeless(lifelab.census(2000, seed="test"))


def test_a_local_cluster_ends_quietly_when_its_time_is_up():
    program = [sys.executable, "-c", "from lifelab.cli.main import main; main()"]
    options = ["--cluster=local", "--threads=2", "--duration=4", "--seed=test", "--json"]
    census = subprocess.run([*program, "census", *options], capture_output=True, text=True, check=True)
    assert "Traceback" not in census.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_a_closed_terminal_ends_a_local_cluster_quietly(tmp_path):
    store = tmp_path / "s"
    program = [sys.executable, "-c", "from lifelab.cli.main import main; main()"]
    options = ["--cluster=local", "--threads=1", "--duration=5m", "--seed=test", f"--store={store}", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*program, "census", *options], **pipes, text=True, start_new_session=True) as census:
        while not store.exists() and census.poll() is None:
            time.sleep(0.05)
        os.killpg(census.pid, signal.SIGHUP)
        out, err = census.communicate()  # The pipes end only when the workers have ended too.
    complaints = [line for line in err.splitlines() if not line.startswith("Found ")]
    assert (json.loads(out)["soups"], complaints) == (lifelab.report(store).soups, ["Interrupted."])


def test_a_cluster_gives_the_same_census_and_records(client):
    here, there, options = [], [], {"seed": "test", "board": "20x12"}
    result = lifelab.census(9000, cluster=client.scheduler.address, each=there.append, **options)
    assert timeless(result) == timeless(lifelab.census(9000, each=here.append, **options))
    assert here == there


def test_a_rule_that_does_not_settle_is_refused_from_afar(client):
    with pytest.raises(lifelab.DoesNotSettleError, match="within 2 generations"):
        lifelab.census(max_generations=2, cluster=client.scheduler.address)


def test_a_worker_of_another_version_is_named_and_refused(client, caplog):
    stranger = min(client.nthreads())
    try:
        claim_version(client, "0.0.1", [stranger])
        result = lifelab.census(4000, seed="test", cluster=client.scheduler.address)
        assert f"Refused worker {stranger}: it has lifelab 0.0.1" in caplog.text
        assert timeless(result) == timeless(lifelab.census(4000, seed="test"))
        claim_version(client, "0.0.1")
        with pytest.raises(lifelab.InputError, match=f"{stranger} is refused: it has lifelab 0.0.1"):
            lifelab.census(cluster=client.scheduler.address)
    finally:
        claim_version(client, lifelab.__version__)


@pytest.mark.parametrize(
    "error", [MemoryError(), OSError("disk\nfailed"), lifelab.InputError("the GPU failed")], ids=repr
)
def test_a_worker_that_raises_is_refused_and_its_batch_runs_elsewhere(client, spoil, error, caplog):
    faulty = min(client.nthreads())
    spoil(error, 100, [faulty])
    result = lifelab.census(4000, seed="test", cluster=client.scheduler.address)
    assert timeless(result) == timeless(lifelab.census(4000, seed="test"))
    assert caplog.text.count("Refused worker") == caplog.text.count(f"Refused worker {faulty}: ") == 1


def test_an_error_on_every_worker_ends_the_census_and_keeps_its_counts(client, spoil, tmp_path):
    spoil(ZeroDivisionError("everywhere"), 3000)
    counted = []
    with pytest.raises(lifelab.InputError, match=r"no worker can run .* ZeroDivisionError: everywhere"):
        lifelab.census(
            9000, seed="test", cluster=client.scheduler.address, store=tmp_path / "s", progress=counted.append
        )
    assert timeless(lifelab.report(tmp_path / "s")) == timeless(lifelab.census(counted[-1], seed="test"))


def test_a_fault_of_the_rule_refuses_no_worker(client, spoil, caplog):
    spoil(lifelab.DoesNotSettleError("it explodes"), 100)
    with pytest.raises(lifelab.DoesNotSettleError, match="it explodes"):
        lifelab.census(cluster=client.scheduler.address)
    assert "Refused" not in caplog.text


@pytest.mark.filterwarnings("error:Mismatched versions")
@pytest.mark.parametrize(
    ("package", "version", "moment"), [("python", "3.7.0.final.0", 1), ("distributed", "2020.1.0", None)]
)
def test_no_task_reaches_a_worker_of_another_python_or_dask(client, caplog, package, version, moment):
    """The worker joins once so many soups are done, or else before the census."""
    strangers = []

    def join():
        command = [sys.executable, "-c", DISGUISED_WORKER, client.scheduler.address, package, version]
        strangers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        client.wait_for_workers(3, timeout=120)

    def progress(done):
        if not strangers and done >= moment:
            join()
        if "Refused worker" in caplog.text and done > 4000:
            raise KeyboardInterrupt

    known = set(client.nthreads())
    try:
        if moment is None:
            join()
        with pytest.raises(KeyboardInterrupt):
            lifelab.census(200_000, cluster=client.scheduler.address, progress=progress)
        (stranger,) = set(client.nthreads()) - known
        assert f"refused worker {stranger}: it has {package} {version[:5]}" in caplog.text.lower()
        assert client.run(lambda dask_worker: len(dask_worker.state.log), workers=[stranger]) == {stranger: 0}
        client.retire_workers([stranger], close_workers=True)
    finally:
        for process in strangers:
            process.kill()
            process.wait()


def test_killing_every_worker_in_mid_run_changes_nothing(client, tmp_path):
    victims = list(client.run(lambda: __import__("os").getpid()).values())

    def kill_one(done):
        if done > 1000 and victims:
            psutil.Process(victims.pop()).kill()

    options = {"seed": "test", "lifespans": True}
    result = lifelab.census(8000, cluster=client.scheduler.address, store=tmp_path / "s", progress=kill_one, **options)
    assert not victims
    assert timeless(result) == timeless(lifelab.report(tmp_path / "s")) == timeless(lifelab.census(8000, **options))


def test_a_scheduler_that_is_not_there_gets_a_message(monkeypatch):
    monkeypatch.setattr(connection, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in f"tcp://127.0.0.1:{unused.getsockname()[1]}", "smoke://signals":
            with pytest.raises(lifelab.InputError, match="cannot reach a Dask scheduler"):
                lifelab.census(cluster=address)
