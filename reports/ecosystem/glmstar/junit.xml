<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="21" failures="1" errors="0" skipped="0">
  <testsuite name="survparity" time="17.000" tests="21" failures="1" errors="0" skipped="0">
    <properties>
      <property name="outcome" value="fails" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 18 of 18 answers came from the cache." />
    </properties>
    <testcase classname="fit_coxnet" name="separable: lasso, at given penalties" time="3.603">
      <failure message="The port returns 10 of 12 penalties, and matches at those, but only to 0.00575. First to differ is coef: inf against a limit of 1e-5 (shape (5, 10) against (5, 12)).">The port returns 10 of 12 penalties, and matches at those, but only to 0.00575. First to differ is coef: inf against a limit of 1e-5 (shape (5, 10) against (5, 12)).
coef: error inf at shape (5, 10) against (5, 12) (limit 1e-5)
lambdas: error inf at shape (10,) against (12,) (limit 1e-9)</failure>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, at given penalties" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, at given penalties" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, Efron ties, at given penalties" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: lasso, at given penalties" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: elastic net 0.5, Efron ties, at given penalties" time="0.025">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, at given penalties" time="0.027">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, at given penalties" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, at given penalties" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, at given penalties" time="0.037">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, at given penalties" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, at given penalties" time="0.063">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, at given penalties" time="0.062">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, at given penalties" time="0.046">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, at given penalties" time="0.079">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, at given penalties" time="0.145">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, at given penalties" time="0.326">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, at given penalties" time="0.129">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, at given penalties" time="0.919">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, at given penalties" time="0.182">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, at given penalties" time="0.047">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
  </testsuite>
</testsuites>
