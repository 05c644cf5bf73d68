<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="98" failures="0" errors="2" skipped="20">
  <testsuite name="survparity" time="4.700" tests="98" failures="0" errors="2" skipped="20">
    <properties>
      <property name="outcome" value="incomplete" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 95 of 95 answers came from the cache." />
    </properties>
    <testcase classname="fit_coxnet" name="separable: lasso, at given penalties" time="0.066">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, at given penalties" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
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
    <testcase classname="fit_coxnet" name="degenerate: lasso, at given penalties" time="0.063">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, at given penalties" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, at given penalties" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, at given penalties" time="0.000">
      <skipped message="The port does not take ties.">The port does not take ties.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, at given penalties" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, at given penalties" time="0.109">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, at given penalties" time="0.149">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, at given penalties" time="0.020">
      <skipped message="The port does not support this. l1_ratio must be above 0, and penalty factors finite.">The port does not support this. l1_ratio must be above 0, and penalty factors finite.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, at given penalties" time="0.151">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, at given penalties" time="0.003">
      <skipped message="The port does not support this. l1_ratio must be above 0, and penalty factors finite.">The port does not support this. l1_ratio must be above 0, and penalty factors finite.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, at given penalties" time="0.556">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, at given penalties" time="0.231">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, at given penalties" time="2.144">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, at given penalties" time="0.459">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, at given penalties" time="0.004">
      <skipped message="The port does not support this. l1_ratio must be above 0, and penalty factors finite.">The port does not support this. l1_ratio must be above 0, and penalty factors finite.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="separable: Breslow ties" time="0.000">
      <skipped message="R has no answer here that survparity's own confirms. `survparity check` says why.">R has no answer here that survparity's own confirms. `survparity check` says why.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="separable: Efron ties" time="0.000">
      <skipped message="R has no answer here that survparity's own confirms. `survparity check` says why.">R has no answer here that survparity's own confirms. `survparity check` says why.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Breslow ties" time="0.025">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Efron ties" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="counting: Breslow ties" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="counting: Efron ties" time="0.000">
      <skipped message="The port does not take start.">The port does not take start.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Breslow ties" time="0.000">
      <skipped message="The port does not take weights, offset, strata.">The port does not take weights, offset, strata.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Efron ties" time="0.000">
      <skipped message="The port does not take weights, offset, strata.">The port does not take weights, offset, strata.</skipped>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Breslow ties" time="0.014">
      <error message="LinAlgError: A singular matrix detected: slice(s) [0] are singular. (_basic.py, line 84)">LinAlgError: A singular matrix detected: slice(s) [0] are singular. (_basic.py, line 84)</error>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Efron ties" time="0.012">
      <error message="LinAlgError: A singular matrix detected: slice(s) [0] are singular. (_basic.py, line 84)">LinAlgError: A singular matrix detected: slice(s) [0] are singular. (_basic.py, line 84)</error>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Breslow ties" time="0.025">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Efron ties" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Breslow ties" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Efron ties" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Breslow ties" time="0.052">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Efron ties" time="0.056">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Breslow ties" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Efron ties" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Breslow ties" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Efron ties" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Breslow ties" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Efron ties" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: two groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: three groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="clinical: three groups by one gene" time="0.000">
      <skipped message="The port does not take strata.">The port does not take strata.</skipped>
    </testcase>
    <testcase classname="logrank_test" name="clinical: two groups by one gene" time="0.000">
      <skipped message="The port does not take strata.">The port does not take strata.</skipped>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: three groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: two groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: three groups by one gene" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: two groups by one gene" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: three groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: two groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: three groups by one gene" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: two groups by one gene" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: three groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="separable: all patients" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="unrounded: all patients" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="counting: all patients" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="clinical: all patients" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="degenerate: all patients" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_days: all patients" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_years: all patients" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tall: all patients" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="censored: all patients" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="correlated: all patients" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="wide: all patients" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="separable: one gene as the risk score" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="separable: one gene as the risk score, with near ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="unrounded: one gene as the risk score" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="unrounded: one gene as the risk score, with near ties" time="0.002">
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
    <testcase classname="concordance_index" name="degenerate: one gene as the risk score" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="degenerate: one gene as the risk score, with near ties" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_days: one gene as the risk score" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_days: one gene as the risk score, with near ties" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_years: one gene as the risk score" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_years: one gene as the risk score, with near ties" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tall: one gene as the risk score" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tall: one gene as the risk score, with near ties" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="censored: one gene as the risk score" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="censored: one gene as the risk score, with near ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="correlated: one gene as the risk score" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="correlated: one gene as the risk score, with near ties" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="wide: one gene as the risk score" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="wide: one gene as the risk score, with near ties" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
  </testsuite>
</testsuites>
