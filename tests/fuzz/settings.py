"""For a long run: `CHAGUAN_FUZZ_TIMES=100 CHAGUAN_FUZZ_SEED=7 pytest tests/fuzz`."""

import os

TIMES = int(os.environ.get("CHAGUAN_FUZZ_TIMES", "1"))
SEED = int(os.environ.get("CHAGUAN_FUZZ_SEED", "1"))
