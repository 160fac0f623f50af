### What went wrong with a run, a judge or the page itself.

# Variables: $n
line = line { $n }
no-such-run = That run is not in this browser. Runs stay where they were scored: drop its file, or its JSON report, again.
# Variables: $detail
worker-crashed = The background worker stopped ({ $detail }) and has been restarted. Your saved runs are intact; try again.
# Variables: $a, $b
different-banks = These runs answer different questions ({ $a } and { $b }), so they cannot be compared. Choose two runs on one bank.
quiz-empty = No question that the record can answer fits these choices. Widen them.
# Variables: $file, $format
newer-format = { $file } has format { $format }, from a newer Vitalscope. Update, or reload the page.
judge-cut-off = The judge's reply was cut off.
judge-no-verdict = The judge's reply held no valid verdict.
# Variables: $n, $reason
judge-given-up = Judging stopped after { $n } failures in a row; the verdicts so far are kept. The last was: { $reason }
# Variables: $file, $benchmark
unknown-benchmark = { $file } is a run on the benchmark “{ $benchmark }”, which this Vitalscope does not have. Update, or reload the page.
not-loaded = it could not be loaded; reloading the page may help
# Variables: $file, $right, $given
run-of-other-bank = { $file } was run on the bank “{ $right }”, whose questions are not those of { $given }, although ids may repeat. Score it on the bank that it was run on.
# Variables: $run
unreadable-changes = The changes to the run { $run } cannot be read, perhaps because a later release wrote them. They are left as they are. Reload the page to get the latest release.
