import socket

import pytest
from censuses import timeless

import lifelab
from lifelab.experiments.census.cluster import connection, runner
from lifelab.experiments.census.devices import Device

psutil = pytest.importorskip("psutil")
pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    lifelab.census(1), lifelab.census(1, board="20x12")  # fills the cache
    with connection.connect("local", Device.CPU, 2) as client:
        yield client


@pytest.fixture(autouse=True)
def short_tasks(monkeypatch):
    monkeypatch.setattr(runner, "_TASK_SECONDS", 0.01)
    monkeypatch.setattr(runner, "_ROLL_CALL_SECONDS", 0.1)


def claim_version(client, version, workers=None):
    client.run(lambda: setattr(__import__("lifelab"), "__version__", version), workers=workers)


def test_a_local_cluster_listens_on_loopback_alone(client):
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    sockets = [found for process in processes for found in process.net_connections()]
    assert {found.laddr.ip for found in sockets if found.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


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
