<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="9" failures="0" errors="0" skipped="0">
  <testsuite name="survparity" time="0.800" tests="9" failures="0" errors="0" skipped="0">
    <properties>
      <property name="outcome" value="holds" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 11 of 11 answers came from the cache." />
    </properties>
    <testcase classname="voom" name="sparse_counts: all samples and genes" time="0.418">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="voom" name="counts: all samples and genes" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="sparse_counts: voom's weights, a subset of 16 samples and 100 genes" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="counts: voom's weights, a subset of 24 samples and 120 genes" time="0.023">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="wide: no weights, events against censored, a subset of 80 samples and 100 genes" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="sparse_counts: a subset of 6 samples and 400 genes" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="sparse_counts: a subset of 6 samples and 400 genes, with values blanked" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="counts: a subset of 6 samples and 600 genes" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="counts: a subset of 6 samples and 600 genes, with values blanked" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
  </testsuite>
</testsuites>
