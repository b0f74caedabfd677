"""Makes a TUN device, and hands back what is routed into it, late and with a share lost.

    delay.py DEVICE MILLISECONDS PERCENT

It stands in for netem, which not every kernel has, and ends after three quiet minutes.
"""

import fcntl
import os
import random
import select
import struct
import sys
import time
from collections import deque

TUNSETIFF, TUN_WITHOUT_HEADER = 0x400454CA, 0x1001
device, delay, percent = sys.argv[1], int(sys.argv[2]) / 1000, int(sys.argv[3])
dice, in_flight = random.Random(1), deque()

link = os.open("/dev/net/tun", os.O_RDWR)
fcntl.ioctl(link, TUNSETIFF, struct.pack("16sH", device.encode(), TUN_WITHOUT_HEADER))
print("delaying", file=sys.stderr, flush=True)
while True:
    wait = max(0, in_flight[0][0] - time.monotonic()) if in_flight else 180
    if select.select([link], [], [], wait)[0]:
        packet = os.read(link, 2048)
        if dice.randrange(100) >= percent:
            in_flight.append((time.monotonic() + delay, packet))
    elif not in_flight:
        break
    while in_flight and in_flight[0][0] <= time.monotonic():
        os.write(link, in_flight.popleft()[1])
