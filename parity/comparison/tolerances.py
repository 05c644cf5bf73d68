"""Every tolerance that the harness applies, with its reason."""

from parity.comparison.evidence import Tolerance

TOLERANCES = {
    tolerance.key: tolerance
    for tolerance in [
        Tolerance(
            key="kkt",
            output="Optimality of a Coxnet fit",
            limit=1e-6,
            scale="largest KKT violation, as a share of λ (of 1e-4 × the lasso's largest λ, "
            "where λ is smaller)",
            reason="The conditions are necessary and sufficient for the optimum, so this "
            "certifies a fit without any reference.",
        ),
        Tolerance(
            key="objective",
            output="Coxnet objective against R's",
            limit=1e-10,
            scale="excess of Python's penalised objective over R's",
            reason="An optimum is never worse than another point, beyond the rounding of a sum "
            "and the second-order effect of the KKT tolerance.",
        ),
        Tolerance(
            key="grid",
            output="Penalty grid",
            limit=1e-9,
            scale="relative",
            reason="The grid follows from one gradient in closed form, so only rounding differs.",
        ),
        Tolerance(
            key="coefficient",
            output="Coxnet coefficients",
            limit=1e-5,
            scale="absolute, per standard deviation of the gene, duplicate genes summed",
            reason="glmnet stops on the size of its last step, and at its tightest practical "
            "threshold is still about 1e-6 from the optimum on correlated genes.",
        ),
        Tolerance(
            key="deviance",
            output="Deviance ratio and cross-validation curve",
            limit=1e-5,
            scale="absolute below 1, relative above",
            reason="These are smooth in the coefficients and inherit their tolerance.",
        ),
        Tolerance(
            key="risk",
            output="Out-of-fold risk and its correlation with time",
            limit=1e-5,
            scale="absolute below 1, relative above",
            reason="These are smooth in the coefficients and inherit their tolerance.",
        ),
        Tolerance(
            key="prediction",
            output="Predictions and survival curves from one path",
            limit=1e-9,
            scale="absolute below 1, relative above (cumulative hazard: relative)",
            reason="Both sides are given the same coefficients, so only rounding differs.",
        ),
        Tolerance(
            key="exact",
            output="Counts, folds, selected genes and chosen penalties",
            limit=0,
            scale="number of differences",
            reason="A discrete result is the same or it is not. Borderline genes and tied minima "
            "are identified first, and reported apart.",
        ),
        Tolerance(
            key="cox",
            output="Cox model",
            limit=1e-7,
            scale="absolute below 1, relative above",
            reason="Both sides take Newton steps, which converge quadratically to the same point.",
        ),
        Tolerance(
            key="voom",
            output="voom's log-CPM, weights and trend",
            limit=1e-9,
            scale="relative (log-CPM, which passes through 0: absolute below 1)",
            reason="There is no iteration to converge: only the order of sums differs, and the "
            "weights raise that to the fourth power.",
        ),
        Tolerance(
            key="metric",
            output="Log-rank test, Kaplan-Meier curve, concordance, AUC, risk groups, 1-NN and "
            "its baselines",
            limit=1e-10,
            scale="absolute below 1, relative above (p-values: on the log scale)",
            reason="These are finite sums and products, so only rounding differs.",
        ),
        Tolerance(
            key="cox_filter",
            output="Cox filter",
            limit=1e-6,
            scale="absolute below 1, relative above (p-values: absolute on the log scale)",
            reason="Both sides take Newton steps to the same point, but coxph stops on the change "
            "in likelihood, and a log p-value grows with the square of the estimate.",
        ),
        Tolerance(
            key="preprocessing",
            output="Quantile normalisation, TMM factors, probe collapse and scaling",
            limit=1e-9,
            scale="absolute below 1, relative above",
            reason="Both sides rank and trim the same numbers, so only the order of sums differs.",
        ),
        Tolerance(
            key="integrative_correlation",
            output="Integrative correlation",
            limit=1e-10,
            scale="absolute",
            reason="The short form is an identity, so only rounding differs.",
        ),
        Tolerance(
            key="moderated_t",
            output="Weighted linear model and moderated t",
            limit=1e-9,
            scale="absolute below 1, relative above (p-values: on the log scale)",
            reason="Both sides solve by orthogonalisation, and find the prior as the root of one "
            "smooth equation.",
        ),
        Tolerance(
            key="tgdr",
            output="Cox TGDR's coefficients, risk scores and cross-validation curves",
            limit=1e-9,
            scale="absolute below 1, relative above (coefficients: of the scaled genes)",
            reason="Both sides take the same fixed steps, and a stable step does not amplify "
            "rounding. One gene on the wrong side of one threshold would far exceed this.",
        ),
        Tolerance(
            key="tgdr_original",
            output="Cox TGDR against Gui and Li's program",
            limit=1e-10,
            scale="absolute below 1, relative above",
            reason="The stored values have 15 digits, and at most 200 steps add their rounding.",
        ),
        Tolerance(
            key="cel",
            output="Intensities read from a CEL file",
            limit=0,
            scale="relative",
            reason="A stored number has one nearest double.",
        ),
        Tolerance(
            key="rma",
            output="RMA, its normalisation and its median polish",
            limit=1e-9,
            scale="absolute, in log₂ units",
            reason="Both sides find modes on the same grids and polish for the same rounds, so "
            "only rounding differs. One grid step or one round would far exceed this.",
        ),
        Tolerance(
            key="smoother",
            output="loess, running medians and probe affinities",
            limit=1e-10,
            scale="absolute below 1, relative above",
            reason="These are a fixed number of small linear fits, so only rounding differs.",
        ),
        Tolerance(
            key="gcrma",
            output="GCRMA on synthetic arrays",
            limit=1e-8,
            scale="absolute, in log₂ units (corrected intensities: relative)",
            reason="Both sides make the same random draw, and the stored values have 12 digits.",
        ),
        Tolerance(
            key="gcrma_real",
            output="GCRMA on real arrays",
            limit=1e-6,
            scale="absolute, in log₂ units",
            reason="The stored values have 10 digits, and among 200,000 probes rounding can part "
            "a tie, which moves a value by one step of the normalised distribution.",
        ),
    ]
}
