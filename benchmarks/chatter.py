"""A loose wire at 10 kHz for a minute: the daemon's memory, and the longest wait for its loop."""

from tempfile import TemporaryDirectory

from benchmarks.subject import Subject, resident_mb

if __name__ == "__main__":
    with TemporaryDirectory() as state, Subject("table", state) as table:
        for seconds in range(10, 61, 10):
            delay, memory = table.ask("chatter"), resident_mb(table.process.pid)
            print(f"after {seconds} s: {memory:.1f} MB, longest wait {1000 * delay:.1f} ms")
