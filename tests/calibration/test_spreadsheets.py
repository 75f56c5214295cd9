import pytest

from zcsim.calibration.readers.detection import read
from zcsim.inputs.errors import InputError
from zcsim.results.read import PollingCpu


@pytest.mark.parametrize(
    "text",
    [
        "operation,bytes,seconds\naes-128-gcm,2048,0.000002",
        "Algorithm;Block size (KiB);Time in µs\nAES-128 GCM;2;2,0",
        "op,size,time\nid-aes128-GCM,2 KiB,2 usec",
        "op,size,time,duration_ns\naes-128-gcm,2048,10:00:00,2000",
        "op,size,ops/s\naes-128-gcm,2048,500000",
        "op,size,throughput (MB/s)\naes-128-gcm,2048,1024",
        "op,size,MB/s,processes\naes-128-gcm,2048,4096,4",
    ],
)
def test_ways_to_give_one_timing(read_text, text):
    (measurement,) = read_text(text).measurements
    assert (measurement.operation, measurement.bytes, measurement.seconds) == ("aes-128-gcm", 2048, pytest.approx(2e-6))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("operation,time\nrsa2048-sign,2", "line 2, column 'time': '2' has no unit"),
        ("operation,time (ms)\nrsa2048-sign,-2", "line 2, .*cannot be right"),
        ("operation,time (ms)\nrsa2048-sign,0.000", "line 2, .*with enough decimals"),
        ("operation,time (ms)\nrsa2048-sign,2\n,3", "line 3, .*names no operation"),
        ("operation,size,time (ms)\nrsa-sign,2048,2", "line 2, .*put the key's size in its name"),
        ("operation,size,time (ms)\nsha1,1.024,2", "line 2, .*not a whole number"),
        ("operation,via,time (ms)\nsha1,cpafc,2", "Did you mean 'cpacf'"),
        ("operation,time (ms)\nrsa2048-sign,2\nGrand Total,2", "line 3, .*sums up others"),
        ("operation,time (ms)\nrsa2048-sign,2\nAvg:,2", "line 3, .*sums up others"),
        ("operation,bytes\nsha1,64", "line 1: no column gives the time"),
        ("interval (ms),cpu\n1.5,3", "line 2, column 'cpu': '3' has no unit"),
    ],
)
def test_errors_are_named_with_their_row(read_text, text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_a_column_that_could_change_the_meaning_is_not_passed_over_in_silence(read_text):
    (warning,) = read_text("operation,count,time (s)\nsha1,1000,2").warnings
    assert warning.text == "These columns were not used: 'count'."


def test_cpu_at_several_poll_intervals(samples):
    assert read(samples / "polling.csv").polling_cpu[0] == PollingCpu(0.00025, 0.036, 0.029, 100, 4000)
