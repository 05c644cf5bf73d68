<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="98" failures="1" errors="2" skipped="28">
  <testsuite name="survparity" time="79.800" tests="98" failures="1" errors="2" skipped="28">
    <properties>
      <property name="outcome" value="fails" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 97 of 97 answers came from the cache." />
    </properties>
    <testcase classname="fit_coxnet" name="separable: lasso, at given penalties" time="2.495">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 8.14e-7. The judge finds R nearer the optimum: its objective is lower by up to 4.58e-5, and the port's KKT violation reaches 0.998 of λ against 4.06e-8. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, at given penalties" time="2.285">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 3.15e-8. The judge finds R nearer the optimum: its objective is lower by up to 8.88e-6, and the port's KKT violation reaches 0.99 of λ against 1.31e-8. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, at given penalties" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, Efron ties, at given penalties" time="0.000">
      <skipped message="The port does not take ties, start.">The port does not take ties, start.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: lasso, at given penalties" time="0.000">
      <skipped message="The port does not take weights, offset, strata.">The port does not take weights, offset, strata.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: elastic net 0.5, Efron ties, at given penalties" time="0.000">
      <skipped message="The port does not take ties, weights, offset, strata.">The port does not take ties, weights, offset, strata.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, at given penalties" time="0.386">
      <error message="ConvergenceError: Convergence halted due to matrix inversion problems. Suspicion is high collinearity. Please see the following tips in the lifelines documentation: https://lifelines.readthedocs.io/en/latest/Examples.html#problems-with-convergence-in-the-cox-proportional-hazard-modelA singular matrix detected: slice(s) [0] are singular. (coxph_fitter.py, line 1539)">ConvergenceError: Convergence halted due to matrix inversion problems. Suspicion is high collinearity. Please see the following tips in the lifelines documentation: https://lifelines.readthedocs.io/en/latest/Examples.html#problems-with-convergence-in-the-cox-proportional-hazard-modelA singular matrix detected: slice(s) [0] are singular. (coxph_fitter.py, line 1539)</error>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, at given penalties" time="0.000">
      <skipped message="The port does not take standardize.">The port does not take standardize.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, at given penalties" time="2.442">
      <system-out>explained: Asked for Breslow ties, the port matches Efron, and the port matches genes scaled by the SD with divisor n − 1, to 2.46e-8. The judge finds R nearer the optimum: its objective is lower by up to 0.0158, and the port's KKT violation reaches 22.7 of λ against 6.62e-8. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, at given penalties" time="0.000">
      <skipped message="The port does not take ties.">The port does not take ties.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, at given penalties" time="2.662">
      <system-out>explained: Asked for Breslow ties, the port matches Efron, and the port matches genes scaled by the SD with divisor n − 1, to 2.46e-8. The judge finds R nearer the optimum: its objective is lower by up to 0.0158, and the port's KKT violation reaches 22.7 of λ against 6.62e-8. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, at given penalties" time="26.456">
      <failure message="The port matches genes scaled by the SD with divisor n − 1, but not in selected genes. The port is 0 away, and its own answer moves by 0 when the genes are put in reverse order, as that of a solver that stops early does. The judge finds R nearer the optimum: its objective is lower by up to 2.01e-7, and the port's KKT violation reaches 0.999 of λ against 2.63e-7. First to differ is coefficients: 0.00059 against a limit of 1e-5 (G001, λ = 0.2008).">The port matches genes scaled by the SD with divisor n − 1, but not in selected genes. The port is 0 away, and its own answer moves by 0 when the genes are put in reverse order, as that of a solver that stops early does. The judge finds R nearer the optimum: its objective is lower by up to 2.01e-7, and the port's KKT violation reaches 0.999 of λ against 2.63e-7. First to differ is coefficients: 0.00059 against a limit of 1e-5 (G001, λ = 0.2008).
coefficients: error 0.00059 at G001, λ = 0.2008 (limit 1e-5)
selected genes: error 1 at G008 (limit 0)</failure>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, at given penalties" time="8.635">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 7.87e-9. The judge finds R nearer the optimum: its objective is lower by up to 1.75e-7, and the port's KKT violation reaches 0.5 of λ against 1.74e-7. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, at given penalties" time="0.695">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 1.2e-7. The judge finds R nearer the optimum: its objective is lower by up to 1.83e-7, and the port's KKT violation reaches 0.00158 of λ against 1.75e-8. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, at given penalties" time="3.200">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 5.83e-8. The judge finds R nearer the optimum: its objective is lower by up to 3.26e-7, and the port's KKT violation reaches 0.998 of λ against 1.19e-7. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, at given penalties" time="0.000">
      <skipped message="The port does not take penalty_factor.">The port does not take penalty_factor.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, at given penalties" time="5.499">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 5.97e-8. The judge finds R nearer the optimum: its objective is lower by up to 5.46e-6, and the port's KKT violation reaches 0.999 of λ against 1.4e-7. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, at given penalties" time="5.868">
      <system-out>explained: The port matches genes scaled by the SD with divisor n − 1, to 7.49e-9. The judge finds R nearer the optimum: its objective is lower by up to 3.83e-6, and the port's KKT violation reaches 0.0997 of λ against 1.95e-8. The port declares this.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, at given penalties" time="0.009">
      <skipped message="The port does not support this. CoxPHFitter is not meant for more genes than samples.">The port does not support this. CoxPHFitter is not meant for more genes than samples.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, at given penalties" time="0.003">
      <skipped message="The port does not support this. CoxPHFitter is not meant for more genes than samples.">The port does not support this. CoxPHFitter is not meant for more genes than samples.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, at given penalties" time="0.006">
      <skipped message="The port does not support this. CoxPHFitter is not meant for more genes than samples.">The port does not support this. CoxPHFitter is not meant for more genes than samples.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="separable: Breslow ties" time="0.000">
      <skipped message="R has no answer here that survparity's own confirms. `survparity check` says why.">R has no answer here that survparity's own confirms. `survparity check` says why.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="separable: Efron ties" time="0.000">
      <skipped message="R has no answer here that survparity's own confirms. `survparity check` says why.">R has no answer here that survparity's own confirms. `survparity check` says why.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Breslow ties" time="0.006">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Efron ties" time="0.043">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="counting: Breslow ties" time="0.010">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="counting: Efron ties" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Breslow ties" time="0.012">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Efron ties" time="0.057">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Breslow ties" time="0.007">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Efron ties" time="0.024">
      <error message="ConvergenceError: Convergence halted due to matrix inversion problems. Suspicion is high collinearity. Please see the following tips in the lifelines documentation: https://lifelines.readthedocs.io/en/latest/Examples.html#problems-with-convergence-in-the-cox-proportional-hazard-modelA singular matrix detected: slice(s) [0] are singular. (coxph_fitter.py, line 1539)">ConvergenceError: Convergence halted due to matrix inversion problems. Suspicion is high collinearity. Please see the following tips in the lifelines documentation: https://lifelines.readthedocs.io/en/latest/Examples.html#problems-with-convergence-in-the-cox-proportional-hazard-modelA singular matrix detected: slice(s) [0] are singular. (coxph_fitter.py, line 1539)</error>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Breslow ties" time="0.003">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Efron ties" time="0.026">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Breslow ties" time="0.004">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Efron ties" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Breslow ties" time="0.006">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="tall: Efron ties" time="0.048">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Breslow ties" time="0.006">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="censored: Efron ties" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Breslow ties" time="0.006">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Efron ties" time="0.023">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Breslow ties" time="0.005">
      <skipped message="The port does not support this. lifelines has Efron ties only.">The port does not support this. lifelines has Efron ties only.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="wide: Efron ties" time="0.034">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: three groups by one gene" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: two groups by one gene" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: three groups by one gene" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: two groups by one gene" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: three groups by one gene" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: two groups by one gene" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="clinical: three groups by one gene" time="0.000">
      <skipped message="The port does not take strata.">The port does not take strata.</skipped>
    </testcase>
    <testcase classname="logrank_test" name="clinical: two groups by one gene" time="0.000">
      <skipped message="The port does not take strata.">The port does not take strata.</skipped>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: three groups by one gene" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: two groups by one gene" time="0.038">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: three groups by one gene" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: two groups by one gene" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: three groups by one gene" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: two groups by one gene" time="0.029">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: three groups by one gene" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: two groups by one gene" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: three groups by one gene" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: two groups by one gene" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: three groups by one gene" time="0.037">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: two groups by one gene" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: three groups by one gene" time="0.029">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: two groups by one gene" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="separable: all patients" time="0.030">
      <system-out>explained: The port matches limits on the log-log scale, to 3.44e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="unrounded: all patients" time="0.024">
      <system-out>explained: The port matches limits on the log-log scale, to 1.22e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="counting: all patients" time="0.024">
      <system-out>explained: The port matches limits on the log-log scale, to 4.44e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="clinical: all patients" time="0.015">
      <system-out>explained: The port matches limits on the log-log scale, to 3.89e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="degenerate: all patients" time="0.020">
      <system-out>explained: The port matches limits on the log-log scale, to 2.11e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_days: all patients" time="0.013">
      <system-out>explained: The port matches limits on the log-log scale, to 5.55e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_years: all patients" time="0.015">
      <system-out>explained: The port matches limits on the log-log scale, to 5.55e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tall: all patients" time="0.028">
      <system-out>explained: The port matches limits on the log-log scale, to 3.44e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="censored: all patients" time="0.020">
      <system-out>explained: The port matches limits on the log-log scale, to 2.22e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="correlated: all patients" time="0.022">
      <system-out>explained: The port matches limits on the log-log scale, to 2.11e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="wide: all patients" time="0.018">
      <system-out>explained: The port matches limits on the log-log scale, to 2.11e-15. The port declares this.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="separable: one gene as the risk score" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="separable: one gene as the risk score, with near ties" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="unrounded: one gene as the risk score" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="unrounded: one gene as the risk score, with near ties" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="counting: one gene as the risk score" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="concordance_index" name="counting: one gene as the risk score, with near ties" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="concordance_index" name="clinical: one gene as the risk score" time="0.000">
      <skipped message="The port does not take weights, strata.">The port does not take weights, strata.</skipped>
    </testcase>
    <testcase classname="concordance_index" name="clinical: one gene as the risk score, with near ties" time="0.000">
      <skipped message="The port does not take weights, strata.">The port does not take weights, strata.</skipped>
    </testcase>
    <testcase classname="concordance_index" name="degenerate: one gene as the risk score" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="degenerate: one gene as the risk score, with near ties" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_days: one gene as the risk score" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_days: one gene as the risk score, with near ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_years: one gene as the risk score" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_years: one gene as the risk score, with near ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tall: one gene as the risk score" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tall: one gene as the risk score, with near ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="censored: one gene as the risk score" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="censored: one gene as the risk score, with near ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="correlated: one gene as the risk score" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="correlated: one gene as the risk score, with near ties" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="wide: one gene as the risk score" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="wide: one gene as the risk score, with near ties" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
  </testsuite>
</testsuites>
