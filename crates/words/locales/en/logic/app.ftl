no-bank-file = This benchmark has no file that could hold a part of a bank. Export its questions as a table.
# Variables: $file
result-of-other-quiz = { $file } is the result of another quiz. Open that quiz's link, and give it there.
quiz-out-of-date = This quiz link is out of date: its settings no longer give the questions that they once did.
quiz-empty = No question that the record can answer fits these choices. Widen them.
# Variables: $file, $detail
not-a-quiz-result = { $file } is not a quiz result ({ $detail }). Ask the student to use “Save my result” at the end of the quiz.
# Variables: $a, $b
different-banks = These runs answer different questions ({ $a } and { $b }), so they cannot be compared. Choose two runs on one bank.
# Variables: $run
unreadable-changes = The changes to the run { $run } cannot be read, perhaps because a later release wrote them. They are left as they are. Reload the page to get the latest release.
no-such-run = That run is not in this browser. Runs stay where they were scored: drop its file, or its JSON report, again.
no-runs-of-bank = This browser has no scored run of that bank. Score one, or choose another bank.
# Variables: $file, $format
newer-format = { $file } has format { $format }, from a newer Vitalscope. Update, or reload the page.
# Variables: $file, $benchmark
unknown-benchmark = { $file } is a run on the benchmark “{ $benchmark }”, which this Vitalscope does not have. Update, or reload the page.
# Variables: $file, $right, $given
run-of-other-bank = { $file } was run on the bank “{ $right }”, whose questions are not those of { $given }, although ids may repeat. Score it on the bank that it was run on.
# Variables: $bank
nothing-matches = No reply matches a question of { $bank }.
# Variables: $n
judge-fell-short =
    { $n ->
        [one] The judge gave no verdict on { $n } reply. Judge again to try only that.
       *[other] The judge gave no verdict on { $n } replies. Judge again to try only those.
    }
judge-cut-off = The judge's reply was cut off.
judge-no-verdict = The judge's reply held no valid verdict.
# Variables: $n, $reason
some-unanswered =
    { $n ->
        [one] { $n } question got no reply. The first failure: { $reason }
       *[other] { $n } questions got no reply. The first failure: { $reason }
    }
# Variables: $done, $all
judged-so-far = Judged { $done } of { $all }
# Variables: $model
waiting-for = Waiting for { $model }
# Variables: $done, $all
asked-so-far = Asked { $done } of { $all }
prompt-seems-cut = The server counted under half of the tokens that were sent, so it may be cutting prompts short. For Ollama, raise OLLAMA_CONTEXT_LENGTH, and start the run anew.
# Variables: $file
already-judging = Another judge is writing { $file }. Wait for it, and its verdicts will cost nothing, or give --verdicts another path.
paid-result-not-stored = The browser would not store a result, so the calls have stopped. What has arrived is only in memory. Free some space, or start again to go on without storage, and download the results before you close this tab.
# Variables: $most
too-many-repeats = A question can be asked at most { $most } times.
# Variables: $id, $tokens
request-over-queue = The request for { $id } has about { $tokens } tokens, which is more than may be queued. Raise --max-queued-tokens if your tier allows, or use a shorter format.
# Variables: $file
bad-system-prompt = { $file } cannot be a system prompt. Save it as UTF-8 text that is not empty, and at most 100 kB.
# Variables: $n
some-cut-off =
    { $n ->
        [one] { $n } reply was cut off at the limit on tokens. Resume with a higher limit (--max-tokens on the command line) to ask only that one again.
       *[other] { $n } replies were cut off at the limit on tokens. Resume with a higher limit (--max-tokens on the command line) to ask only those again.
    }
# Variables: $n
plan-repeats = Each of a question's { $n } repeats is counted here.
one-call-at-a-time = A server on this machine gets one call at a time. “Calls at once”, under “More settings”, raises that.
