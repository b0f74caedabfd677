#!/usr/bin/env python3
"""Measures bot peers over real UDP, on LANs that this script makes and can spoil.

    sudo tests/lan/measure.py target/release/ticlock [lockstep|rollback ...] [CASE ...]

Each peer runs in a network namespace of its own. Its only link is a TUN device, whose packets this
script carries with delay and loss, or else a port of a bridge. Nothing reaches a real network.
The cases are lossy, lan, crash, stutter, isolation, transfer, lobby and spectator, and
between homes nat, random_nat, double_nat and housemates, which need nftables.
"""

import contextlib
import fcntl
import heapq
import json
import os
import random
import select
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time

TUNSETIFF, TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
PEERS, TICS, LONG_TICS, PATIENCE_SECONDS = 4, 700, 2100, 240
NAT_RULES = os.path.join(os.path.dirname(os.path.abspath(__file__)), "nat.nft")


def run(words):
    subprocess.run(words.split(), check=True)


class Switch:
    """Six machines on a bridge, 10.0.0.1 to 10.0.0.6, where ARP and queues are the kernel's own."""

    def __init__(self):
        self.name = f"ticlock-{os.getpid()}-switch"
        self.seats = self.names = [f"ticlock-{os.getpid()}-{index}" for index in range(6)]
        run(f"ip netns add {self.name}")
        run(f"ip -n {self.name} link add switch up type bridge")
        for index, name in enumerate(self.names):
            run(f"ip netns add {name}")
            run(f"ip -n {self.name} link add port{index} type veth peer name eth0 netns {name}")
            run(f"ip -n {self.name} link set port{index} master switch up")
            run(f"ip -n {name} address add 10.0.0.{index + 1}/24 dev eth0")
            run(f"ip -n {name} link set eth0 up")

    def set_port(self, index, words):
        run(f"bridge -n {self.name} link set dev port{index} {words}")

    def bytes_received(self, index):
        words = f"ip -n {self.names[index]} -json -stats link show eth0"
        return json.loads(subprocess.check_output(words.split()))[0]["stats64"]["rx"]["bytes"]

    def close(self):
        for name in [*self.names, self.name]:
            run(f"ip netns delete {name}")


class Lan:
    """Five machines, 10.0.0.1 to 10.0.0.5. Jitter is a tenth of the delay."""

    def __init__(self, device="eth0", subnet="10.0.0"):
        self.delay, self.loss, self.running = 0, 0, True
        self.seats = self.names = [f"ticlock-{os.getpid()}-{index}" for index in range(PEERS + 1)]
        self.subnet = bytes(map(int, subnet.split(".")))
        self.links = [self.plug_in(name, index, device, subnet) for index, name in enumerate(self.names)]
        self.carrier = threading.Thread(target=self.carry)
        self.carrier.start()

    @staticmethod
    def plug_in(name, index, renamed, subnet):
        subprocess.run(["ip", "netns", "add", name], check=True)
        device, link = f"tl{os.getpid()}-{index}", os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(link, TUNSETIFF, struct.pack("16sH", device.encode(), TUN_WITHOUT_HEADER))
        subprocess.run(["ip", "link", "set", device, "netns", name, "name", renamed], check=True)
        for words in (f"address add {subnet}.{index + 1}/24 dev {renamed}", f"link set {renamed} up"):
            subprocess.run(["ip", "-n", name, *words.split()], check=True)
        return link

    def carry(self):
        chance, in_flight = random.Random(1), []
        while self.running:
            wait = max(0, in_flight[0][0] - time.monotonic()) if in_flight else 0.1
            for link in select.select(self.links, [], [], wait)[0]:
                packet = os.read(link, 2048)
                is_for_us = packet[0] >> 4 == 4 and packet[16:19] == self.subnet and 1 <= packet[19] <= len(self.links)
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


class Homes(Lan):
    """The same, with each machine as the router of a home, but for the first, which is public.

    A port-keeping NAT lets players punch holes. With `flags="fully-random"` they need a relay.
    """

    def __init__(self, flags="", depth=1, routers=(1, 2, 3, 4)):
        super().__init__(device="wan", subnet="203.0.113")
        self.delay, self.loss = 0.05, 0.05
        self.made, inner = [], {}
        for name in self.names:
            run(f"ip -n {name} route add default dev wan")
        for index in set(routers):
            router = self.names[index]
            for subnet in ["100.64.0"] * (depth - 1):
                self.make_router(router, subnet, flags)
                router = self.plug_into(router, subnet)
            self.make_router(router, "192.168.1", flags)
            inner[index] = router
        self.seats = [self.names[0], *(self.plug_into(inner[index], "192.168.1") for index in routers)]

    @staticmethod
    def make_router(name, subnet, flags):
        run(f"ip -n {name} link add lan up type bridge")
        run(f"ip -n {name} address add {subnet}.1/24 dev lan")
        run(f"ip netns exec {name} sysctl -qw net.ipv4.ip_forward=1")
        subprocess.run(["ip", "netns", "exec", name, "nft", "-f", NAT_RULES], check=True)
        run(f"ip netns exec {name} nft add rule inet filter postrouting oifname wan masquerade {flags}")

    def plug_into(self, router, subnet):
        host = len(self.made) + 2
        name = f"{router}-{host}"
        run(f"ip netns add {name}")
        self.made.append(name)
        run(f"ip -n {router} link add port{host} up master lan type veth peer name wan netns {name}")
        for words in ("link set wan up", f"address add {subnet}.{host}/24 dev wan", f"route add default via {subnet}.1"):
            run(f"ip -n {name} {words}")
        return name

    def close(self):
        for name in self.made:
            run(f"ip netns delete {name}")
        super().close()


class Peer:
    """A process, and when it wrote each line of its news."""

    def __init__(self, lan, index, words, folder):
        words += " --headless --json" if "--spectate" in words or "serve" in words else " --headless --json --bot"
        command = ["ip", "netns", "exec", lan.seats[index], BINARY, *words.split()]
        self.started, self.news = time.monotonic(), []
        home = os.path.join(folder, f"home{index}")
        os.makedirs(home, exist_ok=True)
        own = {name: home for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(command, cwd=home, env=os.environ | own, **pipes)
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stderr:
            self.news.append((time.monotonic(), line))

    def said(self, text, after=0):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            for when, line in self.news:
                if text in line and when > after:
                    return when
            time.sleep(0.01)
        sys.exit(f"a peer never said {text!r}: {self.news}")

    def report(self):
        self.process.wait(PATIENCE_SECONDS)
        return json.loads(self.process.stdout.read() or sys.exit(f"a peer failed: {self.news}"))


@contextlib.contextmanager
def machines(lan):
    """Gives the peers so far, and a way to start one on the next machine or a given one."""
    with contextlib.closing(lan), tempfile.TemporaryDirectory() as folder:
        peers = []

        def add(words, index=None):
            peers.append(Peer(lan, len(peers) if index is None else index, words, folder))
            return peers[-1]

        try:
            yield peers, add
        finally:
            for peer in peers:
                peer.process.kill()


@contextlib.contextmanager
def match(lan, sync, players=PEERS, tics=TICS, host="", guests="", last_guest=""):
    """The same, for a match that has just started."""
    with machines(lan) as (peers, add):
        add(f"host --iwad builtin --players {players} --sync {sync} --tics {tics} {host}").said("Hosting")
        for guest in range(1, players):
            add(f"join 10.0.0.1 {guests} {last_guest if guest == players - 1 else ''}")
        peers[0].said("Started")
        yield peers, add


def agreed(peers):
    reports = [peer.report() for peer in peers]
    if len({(report["tics"], report["checksum"]) for report in reports}) != 1:
        sys.exit(f"the peers disagree: {reports}")
    return reports


def worst(reports, key):
    return (min if key == "tics_per_second" else max)(report[key] for report in reports)


def absences(peers):
    return max(sum("is away" in line for _, line in peer.news) for peer in peers)


def lossy(sync):
    network = Lan()
    network.delay, network.loss = 0.1, 0.25
    with match(network, sync) as (peers, _):
        reports = agreed(peers)
        yield "200 ms, 25 % loss: tics/s", worst(reports, "tics_per_second")
        yield "200 ms, 25 % loss: input delay, tics", worst(reports, "input_delay_tics")
        yield "200 ms, 25 % loss: absences", absences(peers)


def lan(sync):
    with match(Lan(), sync, tics=LONG_TICS) as (peers, _):
        reports = agreed(peers)
        yield "LAN input delay, tics", worst(reports, "input_delay_tics")
        yield "Payload per link, B/s", worst(reports, "bytes_sent") / (PEERS - 1) / (LONG_TICS / 35)
    password = "--password swordfish"
    with match(Lan(), sync, tics=LONG_TICS, host=password, guests=password) as (peers, _):
        sent = worst(agreed(peers), "bytes_sent")
        yield "Payload per private link, B/s", sent / (PEERS - 1) / (LONG_TICS / 35)


def crash(sync):
    with match(Lan(), sync, last_guest="--inject-desync 100") as (peers, add):
        yield "Desync repaired after, s", peers[-1].said("Repaired") - peers[-1].said("Desync")
        time.sleep(2)
        latecomer = add("join 10.0.0.1")
        yield "Late join, launch to seat, s", latecomer.said("You are") - latecomer.started
        time.sleep(2)
        peers[0].process.kill()
        yield "Frozen after the host is killed, s", worst(agreed(peers[1:]), "longest_stall_ms") / 1000


def stutter(sync):
    """One of four runs for 0.5 s and stops for 2 s, eight times."""
    with match(Switch(), sync, tics=875) as (peers, _):
        peers[-1].said("Started")
        for _ in range(8):
            for seconds, order in ((0.5, signal.SIGSTOP), (2, signal.SIGCONT)):
                time.sleep(seconds)
                peers[-1].process.send_signal(order)
        others = agreed(peers)[:-1]
        yield "One stutters: the others' tics/s", worst(others, "tics_per_second")
        yield "One stutters: their input delay, tics", worst(others, "input_delay_tics")


def isolation(sync):
    """Five guests can reach only the host."""
    switch = Switch()
    for guest in range(1, 6):
        switch.set_port(guest, "isolated on")
    with match(switch, sync, players=6) as (peers, _):
        reports = agreed(peers)
        yield "Client isolation: tics/s", worst(reports, "tics_per_second")
        yield "Client isolation: longest stall, s", worst(reports, "longest_stall_ms") / 1000


def transfer(sync):
    """A latecomer fetches 2 MB over the host's 1 Mbit/s uplink, which queues for 2 s."""
    size, switch = 2_000_000, Switch()
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/big.wad", "wb") as wad:
        wad.write(b"PWAD" + struct.pack("<II", 0, 12) + random.Random(1).randbytes(size - 12))
        wad.flush()
        files = f"--file {wad.name}"
        with match(switch, sync, players=3, tics=1050, host=files, guests=files) as (peers, add):
            run(f"tc -n {switch.names[0]} qdisc add dev eth0 root tbf rate 1mbit burst 4kb latency 2s")
            latecomer = add("join 10.0.0.1")
            yield "Transfer: time, s", latecomer.said("done") - latecomer.started
            yield "Transfer: bytes on the wire per byte", switch.bytes_received(3) / size
            yield "Transfer: longest stall, s", worst(agreed(peers)[:-1], "longest_stall_ms") / 1000


def lobby(sync):
    """A guest is killed in the lobby, and started again at once."""
    with machines(Switch()) as (peers, add):
        host = add(f"host --iwad builtin --players 3 --sync {sync} --tics 105")
        host.said("Hosting")
        killed = add("join 10.0.0.1 --name Ann")
        host.said("2 of 3")
        killed.process.kill()
        restarted = add("join 10.0.0.1 --name Ann", index=1)
        restarted.said("2 of 3")
        reports = agreed([host, restarted, add("join 10.0.0.1")])
        yield "Restart in the lobby: longest stall, s", worst(reports, "longest_stall_ms") / 1000


def spectator(sync):
    """A spectator is cut off for 4 s."""
    switch = Switch()
    with match(switch, sync, players=2, tics=420) as (peers, add):
        watcher = add("join 10.0.0.1 --spectate")
        watcher.said("Watching")
        time.sleep(1)
        switch.set_port(2, "state 0")
        time.sleep(4)
        switch.set_port(2, "state 3")
        mended = time.monotonic()
        yield "Spectator: back after the link is, s", watcher.said("Watching", after=mended) - mended
        agreed(peers)


def evening(label, homes, sync, has_server=False):
    """At 100 ms and 5 % loss, three start, a fourth comes after 5 s, and 10 s later the leader leaves."""
    with machines(homes) as (peers, add):
        words = f"--invite --iwad builtin --players 3 --sync {sync} --tics 1400"
        host = add(f"serve {words}" if has_server else f"host {words} --name Ada")
        host.said("ticlock://")
        link = next(line for _, line in host.news if line.startswith("ticlock://"))
        leader = add(f"join {link} --name Ada") if has_server else host
        leader.said("here: Ada")
        guests = [add(f"join {link} --name {name}") for name in ("Bob", "Cy")]
        leader.said("Started")
        time.sleep(5)
        late = add(f"join {link} --name Di")
        yield f"{label}: launch to seat, s", late.said("You are") - late.started
        time.sleep(10)
        leader.process.send_signal(signal.SIGINT)
        reports = agreed([*guests, late])
        yield f"{label}: tics/s", worst(reports, "tics_per_second")
        yield f"{label}: longest stall, s", worst(reports[:-1], "longest_stall_ms") / 1000
        yield f"{label}: absences", absences([*guests, late])


def nat(sync):
    return evening("Plain NAT", Homes(), sync)


def random_nat(sync):
    return evening("Port-randomising NAT", Homes(flags="fully-random"), sync, has_server=True)


def double_nat(sync):
    return evening("Double NAT", Homes(depth=2), sync)


def housemates(sync):
    return evening("Two behind one router", Homes(routers=(1, 1, 2)), sync)


if __name__ == "__main__":
    modes, cases = ["lockstep", "rollback"], [lossy, lan, crash, stutter, isolation, transfer, lobby, spectator]
    cases += [nat, random_nat, double_nat, housemates]
    words = sys.argv[2:]
    if len(sys.argv) < 2 or set(words) - {*modes, "classic", *(case.__name__ for case in cases)}:
        sys.exit(__doc__)
    BINARY = os.path.abspath(sys.argv[1])
    for sync in [mode for mode in [*modes, "classic"] if mode in words] or modes:
        for case in [case for case in cases if case.__name__ in words] or cases:
            for label, figure in case(sync):
                print(f"{sync:<9} {label:<44} {figure:8.2f}", flush=True)
