"""A router at ADDRESS that lies by PCP and NAT-PMP, and whose UPnP server never answers.

It ends after three quiet minutes.
"""

import select
import socket
import sys

address = sys.argv[1]
mapper, ssdp = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
mapper.bind((address, 5351))
ssdp.bind(("", 1900))
group = socket.inet_aton("239.255.255.250") + socket.inet_aton(address)
ssdp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, group)
tarpit = socket.create_server((address, 5000))
LOOPBACK = socket.inet_aton("127.0.0.1")

print("listening", file=sys.stderr, flush=True)
while ready := select.select([mapper, ssdp], [], [], 180)[0]:
    for udp in ready:
        request, sender = udp.recvfrom(2048)
        if udp is ssdp:
            answer = f"HTTP/1.1 200 OK\r\nLOCATION: http://{address}:5000/\r\n\r\n".encode()
        elif request[0] == 2:
            answer = bytes([2, request[1] | 128]) + request[2:-4] + LOOPBACK
        else:
            answer = bytes([0, request[1] | 128]) + bytes(6) + (request[4:] or LOOPBACK)
        udp.sendto(b"", sender)
        udp.sendto(answer, sender)
