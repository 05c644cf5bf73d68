"""What Tian (2015) reports, as it is printed there."""

CITATION = (
    "Tian, Identification of subtype-specific prognostic genes for early-stage lung adenocarcinoma "
    "and squamous cell carcinoma patients using an embedded feature selection algorithm, "
    "PLoS ONE (2015)"
)
TGDR, FILTER = METHODS = ("Cox-TGDR-specific", "Cox-filter")
COHORTS = ("microarray", "RNA-seq")
# For each part of Table 1, the share of genes that integrative correlation drops.
QUANTILES = {"A": 0.5, "B": 0.9}
STAGES = {"A": "early stages", "B": "RNA-seq of all stages"}
DATA = {
    "A": "The paper has 169 microarray patients (127 AC, 42 SCC), 125 RNA-seq patients of "
    "stages I and II with no adjuvant treatment (70 AC, 55 SCC; 19 deaths), and "
    "7,286 of 16,363 common genes.",
    "B": "The paper has the same microarray patients, and RNA-seq patients of all stages.",
}
SWEEP = (0.5, 0.6, 0.7, 0.8, 0.9)
# Genes that the paper names as telling AC from SCC.
MARKERS = ("KRT5", "TP63", "NKX2-1")
# Figure 2: genes of the microarray's signature only, of both, and of the RNA-seq's only.
OVERLAP = ("33", "0", "13")

_NONE = ("—", "—", "—")
# By part, method and training cohort: the genes, then accuracy, AUC and log-rank p on that cohort
# and on the other.
TABLE_1 = {
    ("A", TGDR, 0): (
        "33 (18/18)",
        ("70.4", "70.10/86.06", "5.55e-15"),
        ("60.8", "53.88/67.26", "0.154"),
    ),
    ("A", TGDR, 1): (
        "13 (10/5)",
        ("74.4", "55.32/72.32", "3.86e-3"),
        ("50.3", "51.63/48.32", "0.119"),
    ),
    ("A", FILTER, 0): (
        "83 (81/2)",
        ("76.3", "85.23/78.43", "1.11e-15"),
        ("64", "60.34/56.55", "0.623"),
    ),
    ("A", FILTER, 1): ("0 (0/0)", _NONE, _NONE),
    ("B", TGDR, 0): (
        "30 (15/22)",
        ("65.7", "67.21/86.78", "3.25e-8"),
        ("60.9", "56.08/52.89", "0.167"),
    ),
    ("B", TGDR, 1): (
        "16 (16/7)",
        ("72.8", "56.85/72.82", "2.90e-3"),
        ("51.5", "54.57/51.68", "0.313"),
    ),
    ("B", FILTER, 0): ("46 (46/0)", ("66.9", "77.24/50", "0.385"), _NONE),
    ("B", FILTER, 1): ("0 (0/0)", _NONE, _NONE),
}
