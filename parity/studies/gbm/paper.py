"""What the paper reports. No computation is tuned to it."""

CITATION = (
    'Kim and Bredel (2013), "Feature selection and survival modeling in The Cancer Genome Atlas"'
)
DATA = "538 TCGA tumour samples on the HT_HG-U133A array, of which it used the deaths"
GENOME_SIZE = 12_042
SET_SIZE = 300

NEIGHBOR_ERROR = 386.2
RANDOM_ERROR = 455.8
NEIGHBOR_CORRELATION = 0.18
NEIGHBOR_P_VALUE = 0.00018
GENOME_CORRELATION = -0.22
SET_CORRELATION = -0.24
GENOME_SELECTED = 164
SET_SELECTED = 88

FOLDS = 10
RANDOM_REPEATS = 100
TOP_GENES = 32

TABLE_3 = {
    "Wnt": ["FZD7", "CTNNB1", "FZD8", "DVL3"],
    "JNK": ["MAPK8", "RAC3"],
    "Apoptosis": ["CASP3"],
    "ECM receptor interaction": ["LAMB4"],
    "ERBB": ["CCDC6", "ETS1", "IL8", "EGF", "FGF5", "MET", "TPM3"],
    "HIF": ["HIF1A", "EGLN3", "EPAS1"],
    "AKT": ["CBL"],
    "NFkB": ["NFKB1", "NFKBIA", "CHUK", "TRAF3"],
    "Retinoic acid receptor": ["RARB"],
    "Hedgehog": ["BMP4", "GLI2", "BMP2", "SHH"],
    "Inflammation": ["IL6"],
    "Resistance to chemotherapy": ["MITF"],
    "Cell cycle": ["RB1"],
    "Myeloid and B-lymphoid development": ["SPI1"],
}
# The text names one gene more than the table has.
SET_GENES = ["NCOA4", *(gene for genes in TABLE_3.values() for gene in genes)]
GENOME_GENES = [
    *("SLC25A20", "CLEC5A", "ZNF208", "C13orf18", "NYX", "PCNXL2"),
    *("RBP1", "EFEMP2", "HIST3H2A", "ELA2B", "RPS28"),
]
