#!/usr/bin/env python3
"""Measures four bot peers over real UDP, on a LAN that this script makes and can spoil.

    sudo tests/lan/measure.py target/release/ticlock

Each peer runs in a network namespace of its own, whose only link is a TUN device. This script
carries the packets between them, adding delay and loss. Nothing reaches a real network.
"""

import contextlib
import fcntl
import heapq
import json
import os
import random
import select
import struct
import subprocess
import sys
import tempfile
import threading
import time

TUNSETIFF, TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
PEERS, TICS, PATIENCE_SECONDS = 4, 700, 240


class Lan:
    """Five machines, 10.0.0.1 to 10.0.0.5. Jitter is a tenth of the delay."""

    def __init__(self):
        self.delay, self.loss, self.running = 0, 0, True
        self.names = [f"ticlock-{os.getpid()}-{index}" for index in range(PEERS + 1)]
        self.links = [self.plug_in(name, index) for index, name in enumerate(self.names)]
        self.carrier = threading.Thread(target=self.carry)
        self.carrier.start()

    @staticmethod
    def plug_in(name, index):
        subprocess.run(["ip", "netns", "add", name], check=True)
        device, link = f"tl{os.getpid()}-{index}", os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(link, TUNSETIFF, struct.pack("16sH", device.encode(), TUN_WITHOUT_HEADER))
        subprocess.run(["ip", "link", "set", device, "netns", name], check=True)
        for words in (f"address add 10.0.0.{index + 1}/24 dev {device}", f"link set {device} up"):
            subprocess.run(["ip", "-n", name, *words.split()], check=True)
        return link

    def carry(self):
        chance, in_flight = random.Random(1), []
        while self.running:
            wait = max(0, in_flight[0][0] - time.monotonic()) if in_flight else 0.1
            for link in select.select(self.links, [], [], wait)[0]:
                packet = os.read(link, 2048)
                is_for_us = packet[0] >> 4 == 4 and 1 <= packet[19] <= len(self.links)
                if is_for_us and chance.random() >= self.loss:
                    heapq.heappush(in_flight, (time.monotonic() + self.delay * chance.uniform(0.9, 1.1), packet))
            while in_flight and in_flight[0][0] <= time.monotonic():
                packet = heapq.heappop(in_flight)[1]
                os.write(self.links[packet[19] - 1], packet)

    def close(self):
        self.running = False
        self.carrier.join()
        for name, link in zip(self.names, self.links):
            os.close(link)
            subprocess.run(["ip", "netns", "delete", name])


class Peer:
    """A process, and when it wrote each line of its news."""

    def __init__(self, lan, index, words, folder):
        command = ["ip", "netns", "exec", lan.names[index], BINARY, *words.split(), "--headless", "--bot", "--json"]
        self.started, self.news = time.monotonic(), []
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=folder)
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stderr:
            self.news.append((time.monotonic(), line))

    def said(self, text):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            for when, line in self.news:
                if text in line:
                    return when
            time.sleep(0.01)
        sys.exit(f"a peer never said {text!r}: {self.news}")

    def report(self):
        self.process.wait(PATIENCE_SECONDS)
        return json.loads(self.process.stdout.read() or sys.exit(f"a peer failed: {self.news}"))


@contextlib.contextmanager
def match(sync, round_trip=0, loss=0, last_guest=""):
    """Gives the peers of a match that has just started, and a way to add another."""
    with contextlib.closing(Lan()) as lan, tempfile.TemporaryDirectory() as folder:
        lan.delay, lan.loss, peers = round_trip / 2, loss, []

        def add(words):
            peers.append(Peer(lan, len(peers), words, folder))
            return peers[-1]

        try:
            add(f"host --iwad builtin --players {PEERS} --sync {sync} --tics {TICS}").said("Hosting")
            for guest in range(1, PEERS):
                add(f"join 10.0.0.1 {last_guest if guest == PEERS - 1 else ''}")
            peers[0].said("Started")
            yield peers, add
        finally:
            for peer in peers:
                peer.process.kill()


def agreed(peers):
    reports = [peer.report() for peer in peers]
    if len({(report["tics"], report["checksum"]) for report in reports}) != 1:
        sys.exit(f"the peers disagree: {reports}")
    return reports


def measure(sync):
    """Each figure is the worst peer's."""
    with match(sync, round_trip=0.2, loss=0.25) as (peers, _):
        reports = agreed(peers)
        yield "200 ms, 25 % loss: tics/s", min(report["tics_per_second"] for report in reports)
        yield "200 ms, 25 % loss: input delay, tics", max(report["input_delay_tics"] for report in reports)
    with match(sync) as (peers, _):
        reports = agreed(peers)
        yield "LAN input delay, tics", max(report["input_delay_tics"] for report in reports)
        yield "Payload per link, B/s", max(report["bytes_sent"] for report in reports) / (PEERS - 1) / (TICS / 35)
    with match(sync, last_guest="--inject-desync 100") as (peers, add):
        yield "Desync repaired after, s", peers[-1].said("Repaired") - peers[-1].said("Desync")
        time.sleep(2)
        latecomer = add("join 10.0.0.1")
        yield "Late join, launch to seat, s", latecomer.said("You are") - latecomer.started
        time.sleep(2)
        peers[0].process.kill()
        yield "Frozen after the host is killed, s", max(report["longest_stall_ms"] for report in agreed(peers[1:])) / 1000


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    BINARY = os.path.abspath(sys.argv[1])
    for sync in sys.argv[2:] or ["lockstep", "rollback"]:
        for label, figure in measure(sync):
            print(f"{sync:<9} {label:<40} {figure:8.2f}", flush=True)
