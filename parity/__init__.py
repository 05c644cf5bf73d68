"""The harness: cohorts, checks, verdicts, reports and the command."""
