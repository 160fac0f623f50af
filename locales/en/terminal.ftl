### What only the command line says.

# Variables: $file, $detail
cannot-write = { $file } cannot be written ({ $detail }). Check the path and its permissions.
# Variables: $file, $detail
not-the-raw-file = { $file } is not WearableQA's raw file ({ $detail }). Give WearableQA_raw.json from the authors' repository.
no-questions = it holds no questions
needs-questions = These predictions carry no gold answers. Name their bank with --questions BANK.
# Variables: $bank
withheld-cannot-score = { $bank } has no answers, so it cannot be scored. Use its -with-answers file once that is out, or “vitalscope check” until then.
field-flags = Use --id-field NAME and --answer-field NAME.
# Variables: $facets
bad-filter = write FACET=VALUE, where FACET is one of: { $facets }
# Variables: $score, $lost, $lucky, $unsure
careful-line =
    { $unsure ->
        [one] Careful reading: { $score }. Points lost to formatting: { $lost }. Lucky points: { $lucky }. Unsure, and so neither: { $unsure } item.
       *[other] Careful reading: { $score }. Points lost to formatting: { $lost }. Lucky points: { $lucky }. Unsure, and so neither: { $unsure } items.
    }
judge-confirm = Send them? [y/N]
judge-needs-yes = Nothing was sent. Add --yes to send these calls.
repeats-flag = Use --repeats N; it is 1 if the run had no repeats.
# Variables: $bank, $predictions
swapped = The arguments look swapped: { $bank } is a question bank, and { $predictions } holds predictions. Write: --questions { $bank } { $predictions }
standard-input = standard input
# Variables: $url
key-in-the-clear = Warning: the key will be sent unencrypted to { $url }, so others on that network can read it.
# Variables: $file
nothing-to-explain = { $file } has no published answers, so nothing is worked out for it.
seem-several-runs = Warning: these files look like separate runs, since they answer the same questions or name different models. Together they are scored as one run, in which the last reply to each question counts. To score them apart, give each its own command.
# Variables: $points, $cause
cause-with-cost = Lost { $points } points: { $cause }
# Variables: $file
report-among-files = { $file } is a Vitalscope report, which is a whole run. Open it by itself.
