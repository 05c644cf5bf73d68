<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="21" failures="2" errors="0" skipped="5">
  <testsuite name="survparity" time="87.600" tests="21" failures="2" errors="0" skipped="5">
    <properties>
      <property name="outcome" value="fails" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 18 of 18 answers came from the cache." />
    </properties>
    <testcase classname="fit_coxnet" name="separable: lasso, at given penalties" time="25.543">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, at given penalties" time="0.076">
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
    <testcase classname="fit_coxnet" name="degenerate: lasso, at given penalties" time="0.179">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, at given penalties" time="0.080">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, at given penalties" time="0.073">
      <failure message="Asked for Breslow ties, the port matches Efron, to 2.39e-8. The judge finds R nearer the optimum: its objective is lower by up to 0.0159, and the port's KKT violation reaches 22.7 of λ against 6.62e-8. First to differ is coefficients: 0.168 against a limit of 1e-5 (G001, λ = 0.002567).">Asked for Breslow ties, the port matches Efron, to 2.39e-8. The judge finds R nearer the optimum: its objective is lower by up to 0.0159, and the port's KKT violation reaches 22.7 of λ against 6.62e-8. First to differ is coefficients: 0.168 against a limit of 1e-5 (G001, λ = 0.002567).
coefficients: error 0.168 at G001, λ = 0.002567 (limit 1e-5)
selected genes: error 14 at G011; G018; G020 (limit 0)</failure>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, at given penalties" time="0.072">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, at given penalties" time="0.070">
      <failure message="Asked for Breslow ties, the port matches Efron, to 2.39e-8. The judge finds R nearer the optimum: its objective is lower by up to 0.0159, and the port's KKT violation reaches 22.7 of λ against 6.62e-8. First to differ is coefficients: 0.168 against a limit of 1e-5 (G001, λ = 0.002567).">Asked for Breslow ties, the port matches Efron, to 2.39e-8. The judge finds R nearer the optimum: its objective is lower by up to 0.0159, and the port's KKT violation reaches 22.7 of λ against 6.62e-8. First to differ is coefficients: 0.168 against a limit of 1e-5 (G001, λ = 0.002567).
coefficients: error 0.168 at G001, λ = 0.002567 (limit 1e-5)
selected genes: error 14 at G011; G018; G020 (limit 0)</failure>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, at given penalties" time="0.280">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, at given penalties" time="3.470">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, at given penalties" time="2.055">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, at given penalties" time="0.275">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, at given penalties" time="0.000">
      <skipped message="The port does not take penalty_factor.">The port does not take penalty_factor.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, at given penalties" time="0.271">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, at given penalties" time="0.172">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, at given penalties" time="0.459">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, at given penalties" time="0.318">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, at given penalties" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
  </testsuite>
</testsuites>
