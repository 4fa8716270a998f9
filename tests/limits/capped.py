"""Arguments for Python that run `pi-table` with little memory and processor time."""

MEGABYTES, SECONDS = 400, 60
CAPPED = (
    "-c",
    f"""
import resource
resource.setrlimit(resource.RLIMIT_DATA, ({MEGABYTES} << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS},) * 2)
from pi_engine.cli import main
main()
""",
)
