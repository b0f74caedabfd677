"""Relays UDP from one loopback port to another, and loses a share of it once play has begun."""

import random
import select
import socket
import sys

GAMEDATA = b"\x00\x06"
front_port, server_port, percent = map(int, sys.argv[1:])
dice = random.Random(1)


def bound(port):
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", port))
    return udp


front = bound(front_port)
socket_of, client_of, playing, lost = {}, {}, False, 0
print("relaying", file=sys.stderr, flush=True)
while ready := select.select([front, *client_of], [], [], 180)[0]:
    for udp in ready:
        datagram, sender = udp.recvfrom(2048)
        playing |= udp is not front and datagram.startswith(GAMEDATA)
        if playing and dice.randrange(100) < percent:
            lost += 1
            print("lost", lost, file=sys.stderr, flush=True)
        elif udp is not front:
            front.sendto(datagram, client_of[udp])
        else:
            if sender not in socket_of:
                socket_of[sender] = bound(0)
                client_of[socket_of[sender]] = sender
            socket_of[sender].sendto(datagram, ("127.0.0.1", server_port))
