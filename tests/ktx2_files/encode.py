#!/usr/bin/env python3
"""Makes the KTX2 files in this folder: encode.py [BASISU], with the encoder of Debian's gpu-basis-universal."""

import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path


def png(width, height, texel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(texel(x, y)) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


# Red and green above blue and mid grey.
QUARTERS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (128, 128, 128, 255)]
PICTURES = {
    "quarters": png(256, 256, lambda x, y: QUARTERS[x // 128 + 2 * (y // 128)]),
    # Green, and clear from the ninth column on. Neither side is a whole number of blocks.
    "cut-out": png(18, 10, lambda x, y: (0, 255, 0, 255 if x < 8 else 0)),
    # The normal (0.6, 0, 0.8).
    "normal": png(8, 8, lambda x, y: (204, 128, 230, 255)),
}
MIPS = "-mipmap -mip_filter box"
FILES = {
    "quarters-etc1s": f"-etc1s {MIPS}",
    "quarters-uastc-zstd": f"-uastc {MIPS}",
    "quarters-uastc-zstd-no-mips": "-uastc",
    "cut-out-etc1s": f"-etc1s {MIPS}",
    "cut-out-uastc": f"-uastc -ktx2_no_zstandard {MIPS}",
    "normal-rrrg-etc1s": f"-etc1s -linear -swizzle rrrg {MIPS}",
    "normal-rrrg-uastc": f"-uastc -ktx2_no_zstandard -linear -swizzle rrrg {MIPS}",
}

encoder = sys.argv[1] if len(sys.argv) > 1 else "basisu"
for name, options in FILES.items():
    with tempfile.NamedTemporaryFile(suffix=".png") as source:
        source.write(next(picture for kind, picture in PICTURES.items() if name.startswith(kind)))
        source.flush()
        output = Path(__file__).with_name(f"{name}.ktx2")
        command = [encoder, "-ktx2", *options.split(), source.name, "-output_file", output]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
