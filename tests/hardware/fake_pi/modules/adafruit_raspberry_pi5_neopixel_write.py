from fake import ROOT, send


def neopixel_write(gpio, buffer):
    if not (ROOT / "dev/pio0").exists():
        raise RuntimeError("Failed to open PIO device (error -2)")
    send(gpio._pin.id, bytes(buffer))
