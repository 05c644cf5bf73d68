<?xml version="1.0" encoding="utf-8"?>
<testsuites tests="453" failures="0" errors="0" skipped="6">
  <testsuite name="survparity" time="154.400" tests="453" failures="0" errors="0" skipped="6">
    <properties>
      <property name="outcome" value="holds" />
      <property name="reference" value="R was live. R 4.2.2, glmnet 4.1-6, limma 3.54.1, edgeR 3.40.2, survival 3.5-3, pROC 1.18.0, Hmisc 4.8-0, affy 1.76.0, affyio 1.68.0, preprocessCore 1.60.2, gcrma 2.79.0, rpy2 3.5.17. 815 of 825 answers came from the cache. In 106 checks, the R code was written for this project from the paper." />
    </properties>
    <testcase classname="roc_auc" name="wide: one gene against early death" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="wide: one gene as the risk score" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Breslow ties" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="wide: Efron ties" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, matched" time="0.058">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, as users call R" time="0.139">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: lasso, days against years" time="0.060">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, matched" time="0.075">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: elastic net 0.5, as users call R" time="0.148">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, matched" time="0.094">
      <system-out>explained: glmnet returns zeros at ridge's first penalty.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="wide: ridge, as users call R" time="0.130">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="wide: lasso, convention current, matched" time="0.956">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="wide: lasso, convention 4.1-6, matched" time="0.366">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="wide: lasso, measure concordance, matched" time="0.375">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="wide: elastic net 0.5, matched" time="0.511">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="wide: ridge, matched" time="0.106">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="wide: lasso, as users call R" time="0.918">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="wide: on R's fit" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="wide: on R's fit" time="0.051">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="wide: all patients" time="0.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: three groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="wide: two groups by one gene" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="wide: no weights, events against censored, a subset of 80 samples and 100 genes" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="wide: Pearson" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="wide: Spearman" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="wide: Hoeffding" time="0.017">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="random_patient_survival" name="wide: the first 80 samples" time="0.039">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="median_patient_survival" name="wide: the first 80 samples" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="wide: Pearson" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="wide: Spearman" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="wide: Hoeffding" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="wide: τ = 0.9" time="0.043">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="wide: three values of τ" time="0.104">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="tall: one gene against early death" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tall: one gene as the risk score" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Breslow ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tall: Efron ties" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, matched" time="0.102">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, as users call R" time="0.160">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: lasso, days against years" time="0.095">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, matched" time="0.075">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: elastic net 0.5, as users call R" time="0.164">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, matched" time="0.167">
      <system-out>explained: glmnet returns zeros at ridge's first penalty.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tall: ridge, as users call R" time="0.311">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tall: lasso, convention current, matched" time="1.062">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tall: lasso, convention 4.1-6, matched" time="0.326">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tall: lasso, measure concordance, matched" time="0.302">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tall: elastic net 0.5, matched" time="0.548">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tall: ridge, matched" time="0.165">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tall: lasso, as users call R" time="0.951">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="tall: on R's fit" time="0.019">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="tall: on R's fit" time="0.061">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tall: all patients" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: three groups by one gene" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tall: two groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tall: τ = 0.9" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="tall: three values of τ" time="0.069">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="correlated: one gene against early death" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="correlated: one gene as the risk score" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Breslow ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="correlated: Efron ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, matched" time="0.061">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, as users call R" time="0.112">
      <system-out>explained: glmnet's path ends elsewhere; glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: lasso, days against years" time="0.049">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, matched" time="0.086">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="correlated: elastic net 0.1, as users call R" time="0.136">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="correlated: lasso, convention current, matched" time="1.266">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="correlated: lasso, convention 4.1-6, matched" time="0.530">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="correlated: on R's fit" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="correlated: on R's fit" time="0.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="correlated: two halves of all samples and genes" time="0.036">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="correlated: all patients" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: three groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="correlated: two groups by one gene" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="correlated: τ = 0.9" time="0.027">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="ties_days: one gene against early death" time="0.019">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_days: one gene as the risk score" time="0.001">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Breslow ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_days: Efron ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="ties_days: all genes, by arbitrary groups" time="0.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="ties_days: joint refit" time="0.042">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, matched" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, as users call R" time="0.090">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's answer depends on the time unit; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, days against years" time="0.027">
      <system-out>explained: glmnet's answer depends on the time unit.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, matched" time="0.028">
      <skipped message="glmnet has Efron ties only from 5.0, and this is 4.1-6.">glmnet has Efron ties only from 5.0, and this is 4.1-6.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: lasso, Efron ties, as users call R" time="0.023">
      <skipped message="glmnet has Efron ties only from 5.0, and this is 4.1-6.">glmnet has Efron ties only from 5.0, and this is 4.1-6.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_days: no penalty, against coxph" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="ties_days: lasso, convention current, matched" time="0.554">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="ties_days: lasso, convention 4.1-6, matched" time="0.191">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="ties_days: on R's fit" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="ties_days: on R's fit" time="0.037">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="ties_days: one gene, cut at the other half's mean, by arbitrary groups" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="ties_days: one gene, cut at its own median, by arbitrary groups" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="ties_days: an empty signature, by arbitrary groups" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_days: all patients" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: three groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_days: two groups by one gene" time="0.037">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="ties_days: τ = 0.9" time="0.029">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="ties_years: one gene against early death" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="ties_years: one gene as the risk score" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Breslow ties" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="ties_years: Efron ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, matched" time="0.027">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, as users call R" time="0.057">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: lasso, days against years" time="0.052">
      <system-out>explained: glmnet's answer depends on the time unit.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="ties_years: no penalty, against coxph" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="ties_years: lasso, convention current, matched" time="0.512">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="ties_years: lasso, convention 4.1-6, matched" time="0.206">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="ties_years: on R's fit" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="ties_years: on R's fit" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="ties_years: all patients" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: three groups by one gene" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="ties_years: two groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="ties_years: τ = 0.9" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="censored: one gene against early death" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="censored: one gene as the risk score" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Breslow ties" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="censored: Efron ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, matched" time="0.044">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, as users call R" time="0.077">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, days against years" time="0.040">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, matched" time="0.043">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="censored: lasso, penalty factors, as users call R" time="0.087">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="censored: lasso, convention current, matched" time="0.403">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="censored: lasso, convention 4.1-6, matched" time="0.190">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="censored: on R's fit" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="censored: on R's fit" time="0.046">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="censored: one gene, cut at the other half's mean, by arbitrary groups" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="censored: one gene, cut at its own median, by arbitrary groups" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="censored: an empty signature, by arbitrary groups" time="0.017">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="censored: all patients" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: three groups by one gene" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="censored: two groups by one gene" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nested_cv_coxnet" name="censored: lasso, matched" time="0.134">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="censored: τ = 0.9" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="degenerate: one gene against early death" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="degenerate: highest mean, synthetic mapping, all samples and genes" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="degenerate: mean, synthetic mapping, all samples and genes" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="degenerate: one gene as the risk score" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Breslow ties" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="degenerate: Efron ties" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="degenerate: all genes, by arbitrary groups" time="0.040">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="degenerate: joint refit" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, matched" time="0.062">
      <system-out>explained: Some genes are one column after scaling.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, as users call R" time="0.075">
      <system-out>explained: glmnet's path ends elsewhere; Some genes are one column after scaling; glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, days against years" time="0.069">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, matched" time="0.026">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="degenerate: lasso, unscaled, as users call R" time="0.073">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="degenerate: lasso, convention current, matched" time="0.499">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="degenerate: lasso, convention 4.1-6, matched" time="0.339">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="degenerate: on R's fit" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="degenerate: on R's fit" time="0.040">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="degenerate: two halves of all samples and genes" time="0.048">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="degenerate: all patients" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: three groups by one gene" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="degenerate: two groups by one gene" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="degenerate: all samples and genes" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="degenerate: a subset of 60 samples and 24 genes, by the other samples" time="0.001">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="degenerate: τ = 0.9" time="0.039">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="separable: one gene against early death" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="separable: one gene as the risk score" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="separable: Breslow ties" time="0.017">
      <system-out>explained: The likelihood has no maximum.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="separable: Efron ties" time="0.010">
      <system-out>explained: The likelihood has no maximum.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="separable: all genes, by arbitrary groups" time="0.046">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="separable: joint refit" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="separable: lasso, matched" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="separable: lasso, as users call R" time="0.063">
      <system-out>explained: glmnet's path ends elsewhere; glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="separable: lasso, days against years" time="0.054">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="separable: lasso, convention current, matched" time="0.245">
      <system-out>explained: The chosen penalty is out of glmnet's reach.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="separable: lasso, convention 4.1-6, matched" time="0.180">
      <system-out>explained: The chosen penalty is out of glmnet's reach.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="separable: on R's fit" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="separable: on R's fit" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="separable: all patients" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: three groups by one gene" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="separable: two groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="separable: τ = 0.9" time="0.027">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="clinical: one gene against early death" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="clinical: one gene as the risk score" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Breslow ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="clinical: Efron ties" time="0.033">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: lasso, matched" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: lasso, as users call R" time="0.061">
      <system-out>explained: glmnet's path ends elsewhere; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: lasso, days against years" time="0.041">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: elastic net 0.5, Efron ties, matched" time="0.024">
      <skipped message="glmnet has Efron ties only from 5.0, and this is 4.1-6.">glmnet has Efron ties only from 5.0, and this is 4.1-6.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: elastic net 0.5, Efron ties, as users call R" time="0.032">
      <skipped message="glmnet has Efron ties only from 5.0, and this is 4.1-6.">glmnet has Efron ties only from 5.0, and this is 4.1-6.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="clinical: no penalty, against coxph" time="0.030">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="clinical: lasso, convention current, matched" time="0.178">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="clinical: lasso, convention 4.1-6, matched" time="0.076">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="clinical: on R's fit" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="clinical: on R's fit" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="clinical: all patients" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="clinical: three groups by one gene" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="clinical: two groups by one gene" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nested_cv_coxnet" name="clinical: lasso, without strata, matched" time="0.207">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="counting: one gene against early death" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="counting: one gene as the risk score" time="0.001">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="counting: Breslow ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="counting: Efron ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, matched" time="0.029">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, as users call R" time="0.102">
      <system-out>explained: glmnet counts rows that enter after the last death.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, days against years" time="0.040">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, Efron ties, matched" time="0.013">
      <skipped message="glmnet has Efron ties only from 5.0, and this is 4.1-6.">glmnet has Efron ties only from 5.0, and this is 4.1-6.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: lasso, Efron ties, as users call R" time="0.032">
      <skipped message="glmnet has Efron ties only from 5.0, and this is 4.1-6.">glmnet has Efron ties only from 5.0, and this is 4.1-6.</skipped>
    </testcase>
    <testcase classname="fit_coxnet" name="counting: no penalty, against coxph" time="0.044">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="counting: lasso, convention current, matched" time="0.159">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="counting: lasso, convention 4.1-6, matched" time="0.084">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="counting: on R's fit" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="counting: on R's fit" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="counting: all patients" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: three groups by one gene" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="counting: two groups by one gene" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="counting: Pearson" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="counting: Spearman" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="counting: Hoeffding" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nested_cv_coxnet" name="counting: lasso, without start, matched" time="0.234">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="random_patient_survival" name="counting: the first 112 samples" time="0.017">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="median_patient_survival" name="counting: the first 112 samples" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="counting: Pearson" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="counting: Spearman" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="counting: Hoeffding" time="0.060">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="unrounded: one gene against early death" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="unrounded: one gene as the risk score" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Breslow ties" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="unrounded: Efron ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, matched" time="0.035">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, as users call R" time="0.052">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="unrounded: lasso, days against years" time="0.033">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="unrounded: lasso, convention current, matched" time="0.098">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="unrounded: lasso, convention 4.1-6, matched" time="0.076">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="unrounded: on R's fit" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="unrounded: on R's fit" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="unrounded: all patients" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: three groups by one gene" time="0.019">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="unrounded: two groups by one gene" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="unrounded: τ = 0.9" time="0.038">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="subtypes: all genes, by subtypes" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="subtypes: joint refit" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="subtypes: one gene, cut at the other half's mean, by subtypes" time="0.026">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="subtypes: one gene, cut at its own median, by subtypes" time="0.042">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="subtypes: an empty signature, by subtypes" time="0.037">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="subtypes: a τ for each subtype" time="0.047">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="subtypes: pooled risk sets" time="0.046">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="subtypes: τ = 0, unscaled" time="0.068">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="subtypes: an unstable step" time="0.019">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="subtypes: every τ, from a range that is too short" time="0.098">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="subtypes: pooled risk sets" time="0.076">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="subtypes: the paper's step" time="0.065">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="counts: voom's weights, a subset of 24 samples and 120 genes" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="counts: a subset of 6 samples and 600 genes" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="counts: a subset of 6 samples and 600 genes, with values blanked" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="tmm_factors" name="counts: all samples and genes" time="0.035">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="voom" name="counts: all samples and genes" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="sparse_counts: voom's weights, a subset of 16 samples and 100 genes" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="sparse_counts: a subset of 6 samples and 400 genes" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="sparse_counts: a subset of 6 samples and 400 genes, with values blanked" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="tmm_factors" name="sparse_counts: all samples and genes" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="voom" name="sparse_counts: all samples and genes" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tgdr_original: Gui and Li's coefficients" time="0.220">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="tgdr_original: Gui and Li's curves" time="0.204">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="mergemaid_original: without the diagonal" time="0.001">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="mergemaid_original: with the diagonal" time="0.001">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="probe_affinities" name="gcrma_original: random sequences" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma_background" name="gcrma_original: fast" time="0.043">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma_background" name="gcrma_original: slow" time="0.066">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="gcrma_original: from CEL files, fast" time="0.190">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="gcrma_original: from CEL files, slow, with unknown sequences" time="0.164">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_cel" name="arrays: text, plain and gzipped" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_cel" name="arrays: binary, plain and gzipped" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_cel" name="arrays: Calvin, plain and gzipped" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_chip_layout" name="arrays: text CDF" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_chip_layout" name="arrays: binary CDF" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_chip_layout" name="arrays: probe table" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="running_median" name="arrays: width 21" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="loess" name="arrays: with ties and outliers" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="probe_affinities" name="arrays: random sequences" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma_background" name="arrays: fast" time="0.050">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma_background" name="arrays: slow" time="0.108">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="arrays: from CEL files, fast" time="0.131">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="arrays: from CEL files, slow" time="0.174">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="summarize_probes" name="arrays: normalisation alone, with ties" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="summarize_probes" name="arrays: with median polish, three arrays" time="0.068">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="rma" name="arrays: from CEL files" time="0.173">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_cel" name="u95a: every file" time="0.995">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="read_chip_layout" name="u95a: probe table" time="0.410">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="u95a: from CEL files, fast" time="2.058">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="u95a: from CEL files, slow" time="3.793">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="rma" name="u95a: from CEL files" time="1.238">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="gcrma" name="u95a_gcrma_original: from CEL files, fast" time="1.399">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="tcga_gbm: one gene against early death" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="tcga_gbm: highest mean, synthetic mapping, a subset of 153 samples and 3,997 genes" time="0.106">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="tcga_gbm: mean, synthetic mapping, a subset of 153 samples and 3,997 genes" time="0.107">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tcga_gbm: one gene as the risk score" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tcga_gbm: Breslow ties" time="0.003">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tcga_gbm: Efron ties" time="0.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_gbm: lasso, matched" time="0.663">
      <system-out>explained: Some genes are one column after scaling.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_gbm: lasso, as users call R" time="2.333">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_gbm: lasso, days against years" time="0.685">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_gbm: elastic net 0.5, matched" time="0.773">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_gbm: elastic net 0.5, as users call R" time="2.278">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_gbm: no penalty, against coxph" time="0.019">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tcga_gbm: lasso, convention current, matched" time="7.601">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tcga_gbm: lasso, convention 4.1-6, matched" time="2.109">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="tcga_gbm: on R's fit" time="0.161">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="tcga_gbm: on R's fit" time="0.519">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_gbm: one gene, cut at the other half's mean, by arbitrary groups" time="0.036">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_gbm: one gene, cut at its own median, by arbitrary groups" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_gbm: an empty signature, by arbitrary groups" time="0.023">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="tcga_gbm: two halves of a subset of 153 samples and 1,428 genes" time="0.206">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tcga_gbm: all patients" time="0.021">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tcga_gbm: three groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tcga_gbm: two groups by one gene" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="tcga_gbm: no weights, events against censored, a subset of 153 samples and 3,997 genes" time="0.071">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_gbm: Pearson" time="0.156">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_gbm: Spearman" time="0.453">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_gbm: Hoeffding" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nested_cv_coxnet" name="tcga_gbm: lasso, matched" time="1.533">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="tcga_gbm: a subset of 30 samples and 19,984 genes" time="0.094">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="tcga_gbm: a subset of 30 samples and 19,984 genes, with values blanked" time="0.147">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="random_patient_survival" name="tcga_gbm: the first 153 samples" time="0.036">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="median_patient_survival" name="tcga_gbm: the first 153 samples" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="tcga_gbm: a subset of 153 samples and 3,997 genes" time="0.416">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="tcga_gbm: a subset of 77 samples and 3,997 genes, by the other samples" time="0.778">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_gbm: Pearson" time="0.041">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_gbm: Spearman" time="0.060">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_gbm: Hoeffding" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tcga_gbm: τ = 0.9" time="0.349">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="tcga_luad: one gene against early death" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="tcga_luad: highest mean, synthetic mapping, a subset of 500 samples and 3,475 genes" time="0.162">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="tcga_luad: mean, synthetic mapping, a subset of 500 samples and 3,475 genes" time="0.165">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tcga_luad: one gene as the risk score" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tcga_luad: Breslow ties" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tcga_luad: Efron ties" time="0.005">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_luad: lasso, matched" time="3.694">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_luad: lasso, as users call R" time="6.938">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's answer depends on the time unit; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_luad: lasso, days against years" time="2.480">
      <system-out>explained: glmnet's answer depends on the time unit.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_luad: no penalty, against coxph" time="0.018">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tcga_luad: lasso, convention current, matched" time="23.043">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tcga_luad: lasso, convention 4.1-6, matched" time="8.730">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="tcga_luad: on R's fit" time="0.500">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="tcga_luad: on R's fit" time="1.896">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_luad: one gene, cut at the other half's mean, by arbitrary groups" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_luad: one gene, cut at its own median, by arbitrary groups" time="0.039">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_luad: an empty signature, by arbitrary groups" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="tcga_luad: two halves of a subset of 500 samples and 1,490 genes" time="0.236">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tcga_luad: all patients" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tcga_luad: three groups by one gene" time="0.014">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tcga_luad: two groups by one gene" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="tcga_luad: voom's weights, a subset of 561 samples and 3,990 genes" time="0.651">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_luad: Pearson" time="0.154">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_luad: Spearman" time="0.283">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_luad: Hoeffding" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="tcga_luad: a subset of 30 samples and 55,852 genes" time="0.289">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="tcga_luad: a subset of 30 samples and 55,852 genes, with values blanked" time="0.431">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="random_patient_survival" name="tcga_luad: the first 500 samples" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="median_patient_survival" name="tcga_luad: the first 500 samples" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="tcga_luad: a subset of 500 samples and 3,475 genes" time="1.955">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="tcga_luad: a subset of 250 samples and 3,475 genes, by the other samples" time="0.752">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_luad: Pearson" time="0.031">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_luad: Spearman" time="0.057">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_luad: Hoeffding" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tcga_luad: τ = 0.9" time="1.473">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="tmm_factors" name="tcga_luad: a subset of 80 samples and 55,852 genes" time="0.535">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="voom" name="tcga_luad: all samples and genes" time="33.805">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="tcga_lusc: one gene against early death" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="tcga_lusc: highest mean, synthetic mapping, a subset of 494 samples and 3,452 genes" time="0.166">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="tcga_lusc: mean, synthetic mapping, a subset of 494 samples and 3,452 genes" time="0.169">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="tcga_lusc: one gene as the risk score" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tcga_lusc: Breslow ties" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="tcga_lusc: Efron ties" time="0.002">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_lusc: lasso, matched" time="3.649">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_lusc: lasso, as users call R" time="7.480">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's answer depends on the time unit; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_lusc: lasso, days against years" time="2.781">
      <system-out>explained: glmnet's answer depends on the time unit.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="tcga_lusc: no penalty, against coxph" time="0.027">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tcga_lusc: lasso, convention current, matched" time="23.794">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="tcga_lusc: lasso, convention 4.1-6, matched" time="9.449">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="tcga_lusc: on R's fit" time="0.271">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="tcga_lusc: on R's fit" time="2.353">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_lusc: one gene, cut at the other half's mean, by arbitrary groups" time="0.016">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_lusc: one gene, cut at its own median, by arbitrary groups" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_lusc: an empty signature, by arbitrary groups" time="0.015">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="tcga_lusc: two halves of a subset of 494 samples and 1,480 genes" time="0.259">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="tcga_lusc: all patients" time="0.004">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tcga_lusc: three groups by one gene" time="0.017">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="tcga_lusc: two groups by one gene" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="tcga_lusc: voom's weights, a subset of 550 samples and 3,781 genes" time="0.325">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_lusc: Pearson" time="0.184">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_lusc: Spearman" time="0.324">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="tcga_lusc: Hoeffding" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="tcga_lusc: a subset of 30 samples and 60,483 genes" time="0.285">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="tcga_lusc: a subset of 30 samples and 60,483 genes, with values blanked" time="0.365">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="random_patient_survival" name="tcga_lusc: the first 494 samples" time="0.026">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="median_patient_survival" name="tcga_lusc: the first 494 samples" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="tcga_lusc: a subset of 494 samples and 3,452 genes" time="0.573">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="tcga_lusc: a subset of 247 samples and 3,452 genes, by the other samples" time="0.430">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_lusc: Pearson" time="0.039">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_lusc: Spearman" time="0.061">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="tcga_lusc: Hoeffding" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tcga_lusc: τ = 0.9" time="1.300">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="tmm_factors" name="tcga_lusc: a subset of 80 samples and 60,483 genes" time="0.591">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="voom" name="tcga_lusc: all samples and genes" time="43.349">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="tcga_lung: all genes, by subtypes" time="2.817">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cox_filter" name="tcga_lung: joint refit" time="0.145">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_lung: one gene, cut at the other half's mean, by subtypes" time="0.458">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_lung: one gene, cut at its own median, by subtypes" time="0.012">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="tcga_lung: an empty signature, by subtypes" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tcga_lung: a τ for each subtype" time="1.550">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="tcga_lung: pooled risk sets" time="2.544">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="tcga_lung: two values of τ, up to 8 steps" time="3.333">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="roc_auc" name="gse50081: one gene against early death" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="gse50081: highest mean, synthetic mapping, all samples and genes" time="0.077">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="collapse_probes" name="gse50081: mean, synthetic mapping, all samples and genes" time="0.081">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="concordance_index" name="gse50081: one gene as the risk score" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="gse50081: Breslow ties" time="0.007">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox" name="gse50081: Efron ties" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: lasso, matched" time="0.145">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: lasso, as users call R" time="0.334">
      <system-out>explained: glmnet spaces its grid in single precision; glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: lasso, days against years" time="0.221">
      <system-out>explained: glmnet's answer depends on the time unit.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: elastic net 0.5, matched" time="0.157">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: elastic net 0.5, as users call R" time="0.412">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: ridge, matched" time="0.267">
      <system-out>explained: glmnet returns zeros at ridge's first penalty.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: ridge, as users call R" time="0.446">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="fit_coxnet" name="gse50081: no penalty, against coxph" time="0.028">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="gse50081: lasso, convention current, matched" time="2.185">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="gse50081: lasso, convention 4.1-6, matched" time="0.928">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="gse50081: lasso, measure concordance, matched" time="1.022">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="gse50081: elastic net 0.5, matched" time="1.368">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="gse50081: ridge, matched" time="0.372">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_coxnet" name="gse50081: lasso, as users call R" time="2.093">
      <system-out>explained: glmnet's default stops short of the optimum.</system-out>
    </testcase>
    <testcase classname="predict_coxnet" name="gse50081: on R's fit" time="0.056">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="coxnet_survival" name="gse50081: on R's fit" time="0.177">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="gse50081: one gene, cut at the other half's mean, by arbitrary groups" time="0.035">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="gse50081: one gene, cut at its own median, by arbitrary groups" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="evaluate_risk" name="gse50081: an empty signature, by arbitrary groups" time="0.020">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="integrative_correlation" name="gse50081: two halves of a subset of 127 samples and 1,193 genes" time="0.060">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="kaplan_meier" name="gse50081: all patients" time="0.008">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="gse50081: three groups by one gene" time="0.009">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="logrank_test" name="gse50081: two groups by one gene" time="0.006">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="moderated_t" name="gse50081: no weights, events against censored, all samples and genes" time="0.047">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="gse50081: Pearson" time="0.064">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="gse50081: Spearman" time="0.072">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nearest_neighbor_survival" name="gse50081: Hoeffding" time="0.032">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="nested_cv_coxnet" name="gse50081: lasso, matched" time="0.471">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="gse50081: a subset of 30 samples and 3,577 genes" time="0.036">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="quantile_normalize" name="gse50081: a subset of 30 samples and 3,577 genes, with values blanked" time="0.053">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="random_patient_survival" name="gse50081: the first 127 samples" time="0.013">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="median_patient_survival" name="gse50081: the first 127 samples" time="0.011">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="gse50081: all samples and genes" time="0.443">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="scale_genes" name="gse50081: a subset of 64 samples and 3,577 genes, by the other samples" time="0.302">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="gse50081: Pearson" time="0.010">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="gse50081: Spearman" time="0.023">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="sample_similarity" name="gse50081: Hoeffding" time="0.024">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="fit_cox_tgdr" name="gse50081: τ = 0.9" time="0.095">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
    <testcase classname="cv_cox_tgdr" name="gse50081: three values of τ" time="0.267">
      <system-out>agree: Every output is within its tolerance.</system-out>
    </testcase>
  </testsuite>
</testsuites>
