"""How large a job may be. docs/limits.md repeats these."""

SAMPLES_OR_GENES = 100_000_000
# Below the 2³¹ − 1 values that R passes to compiled code.
TABLE_VALUES = 2_000_000_000
# For a result that is larger than the input from which it comes: 8 GB.
RESULT_VALUES = 1_000_000_000

PENALTIES = 10_000
UNPENALISED_GENES = 10_000
DESIGN_COLUMNS = 5_000
GROUPS = 1_000
SUBTYPES = 200

# Each fold is a fit, and is scored on every sample at every penalty.
FOLDS_BY_SAMPLES = 25_000_000
NESTED_FOLDS = 100_000
REPEATS = 100_000
TGDR_STEPS = 1_000_000
TGDR_CANDIDATES = 2_000

NEIGHBOR_SAMPLES = 200_000
HOEFFDING_PAIRS_BY_GENES = 2_000_000_000_000
CEL_FILES = 20_000
MEDIAN_WIDTH = 1_001
JOBS = 1_024
