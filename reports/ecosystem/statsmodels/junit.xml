<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="76" failures="6" errors="2" skipped="15">
  <testsuite name="survparity" time="172.300" tests="76" failures="6" errors="2" skipped="15">
    <properties>
      <property name="outcome" value="fails" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 75 of 75 answers came from the cache." />
    </properties>
    <testcase classname="fit_coxnet" name="separable: lasso, at given penalties" time="0.398">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, at given penalties" time="1.658">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, at given penalties" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, Efron ties, at given penalties" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: lasso, at given penalties" time="0.000">
      <skipped message="The port does not take weights, offset, strata.">The port does not take weights, offset, strata.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: elastic net 0.5, Efron ties, at given penalties" time="0.000">
      <skipped message="The port does not take weights, offset, strata.">The port does not take weights, offset, strata.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, at given penalties" time="0.011">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, at given penalties" time="0.004">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, at given penalties" time="3.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, at given penalties" time="3.804">
      <failure message="Asked for Efron ties, the port matches Breslow, to 2.09e-8. The judge finds the certified fit nearer the optimum: its objective is lower by up to 0.015, and the port's KKT violation reaches 19 of λ against 1.73e-7. First to differ is coefficients: 0.167 against a limit of 1e-5 (G001, λ = 0.003061).">Asked for Efron ties, the port matches Breslow, to 2.09e-8. The judge finds the certified fit nearer the optimum: its objective is lower by up to 0.015, and the port's KKT violation reaches 19 of λ against 1.73e-7. First to differ is coefficients: 0.167 against a limit of 1e-5 (G001, λ = 0.003061).
coefficients: error 0.167 at G001, λ = 0.003061 (limit 1e-5)
selected genes: error 11 at G018; G011; G020 (limit 0)</failure>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, at given penalties" time="3.251">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, at given penalties" time="83.142">
      <failure message="No known cause fits. The judge finds R nearer the optimum: its objective is lower by up to 4.96e-9, and the port's KKT violation reaches 0.00299 of λ against 2.63e-7. First to differ is coefficients: 0.000116 against a limit of 1e-5 (G011, λ = 0.02846).">No known cause fits. The judge finds R nearer the optimum: its objective is lower by up to 4.96e-9, and the port's KKT violation reaches 0.00299 of λ against 2.63e-7. First to differ is coefficients: 0.000116 against a limit of 1e-5 (G011, λ = 0.02846).
coefficients: error 0.000116 at G011, λ = 0.02846 (limit 1e-5)
selected genes: error 1 at G011 (limit 0)</failure>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, at given penalties" time="23.518">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, at given penalties" time="18.826">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, at given penalties" time="0.004">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, at given penalties" time="0.000">
      <skipped message="The port does not take penalty_factor.">The port does not take penalty_factor.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, at given penalties" time="0.007">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, at given penalties" time="0.008">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, at given penalties" time="0.004">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, at given penalties" time="0.004">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, at given penalties" time="0.004">
      <skipped message="The port does not support this. Converging on more than 20 genes takes minutes.">The port does not support this. Converging on more than 20 genes takes minutes.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="separable: Breslow ties" time="0.000">
      <skipped message="R has no answer here that survparity's own confirms. `survparity check` says why.">R has no answer here that survparity's own confirms. `survparity check` says why.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="separable: Efron ties" time="0.000">
      <skipped message="R has no answer here that survparity's own confirms. `survparity check` says why.">R has no answer here that survparity's own confirms. `survparity check` says why.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Breslow ties" time="0.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Efron ties" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="counting: Breslow ties" time="0.035">
      <failure message="The port matches risk sets on [start, stop], to 4.65e-12. The judge finds R nearer the optimum: its objective is lower by up to 0.000541. First to differ is coef: 0.0432 against a limit of 1e-7 (G006).">The port matches risk sets on [start, stop], to 4.65e-12. The judge finds R nearer the optimum: its objective is lower by up to 0.000541. First to differ is coef: 0.0432 against a limit of 1e-7 (G006).
coef: error 0.0432 at G006 (limit 1e-7)
se: error 0.00512 at G002 (limit 1e-7)
p_value: error 0.297 at G006 (limit 1e-7)
log_likelihood: error 0.0549 (limit 1e-7)</failure>
    </testcase>
    <testcase classname="fit_cox" name="counting: Efron ties" time="0.028">
      <failure message="The port matches risk sets on [start, stop], to 1.2e-13. The judge finds R nearer the optimum: its objective is lower by up to 0.00107. First to differ is coef: 0.056 against a limit of 1e-7 (G002).">The port matches risk sets on [start, stop], to 1.2e-13. The judge finds R nearer the optimum: its objective is lower by up to 0.00107. First to differ is coef: 0.056 against a limit of 1e-7 (G002).
coef: error 0.056 at G002 (limit 1e-7)
se: error 0.00596 at G002 (limit 1e-7)
p_value: error 0.358 at G006 (limit 1e-7)
log_likelihood: error 0.0653 (limit 1e-7)</failure>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Breslow ties" time="0.017">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Efron ties" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Breslow ties" time="0.220">
      <error message="LinAlgError: Singular matrix (_linalg.py, line 144)">LinAlgError: Singular matrix (_linalg.py, line 144)</error>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Efron ties" time="0.359">
      <error message="LinAlgError: Singular matrix (_linalg.py, line 144)">LinAlgError: Singular matrix (_linalg.py, line 144)</error>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Breslow ties" time="0.017">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Efron ties" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Breslow ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Efron ties" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Breslow ties" time="0.072">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Efron ties" time="0.132">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Breslow ties" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Efron ties" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Breslow ties" time="0.036">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Efron ties" time="0.044">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Breslow ties" time="0.027">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Efron ties" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: three groups by one gene" time="0.009">
      <failure message="The port's p-values have 16 decimals, as from 1 − cdf, and the rest matches, exactly. First to differ is p_value: 11.6 against a limit of 1e-10.">The port's p-values have 16 decimals, as from 1 − cdf, and the rest matches, exactly. First to differ is p_value: 11.6 against a limit of 1e-10.
p_value: error 11.6 (limit 1e-10)</failure>
    </testcase>
    <testcase classname="logrank_test" name="separable: two groups by one gene" time="0.014">
      <failure message="The port's p-values have 16 decimals, as from 1 − cdf, and the rest matches, exactly. First to differ is p_value: 6.09e-6 against a limit of 1e-10.">The port's p-values have 16 decimals, as from 1 − cdf, and the rest matches, exactly. First to differ is p_value: 6.09e-6 against a limit of 1e-10.
p_value: error 6.09e-6 (limit 1e-10)</failure>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: three groups by one gene" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: two groups by one gene" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: three groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: two groups by one gene" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="clinical: three groups by one gene" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="clinical: two groups by one gene" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: two groups by one gene" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: two groups by one gene" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: three groups by one gene" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: three groups by one gene" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: three groups by one gene" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: three groups by one gene" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: two groups by one gene" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: three groups by one gene" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: two groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="separable: all patients" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="unrounded: all patients" time="0.013">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 3.33e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="counting: all patients" time="0.007">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 1.11e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="clinical: all patients" time="0.008">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 1.11e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="degenerate: all patients" time="0.012">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 3.33e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_days: all patients" time="0.008">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 1.67e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_years: all patients" time="0.008">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 1.67e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tall: all patients" time="0.008">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 9.99e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="censored: all patients" time="0.012">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 3.33e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="correlated: all patients" time="0.008">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 2.22e-16. The port declares this.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="wide: all patients" time="0.012">
      <system-out>explained: The port lists only the times of deaths, and matches at those, to 1.67e-16. The port declares this.</system-out>
    </testcase>
  </testsuite>
</testsuites>
