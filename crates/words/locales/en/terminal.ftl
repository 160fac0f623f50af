### What only the command line says.

field-flags = Use --id-field NAME and --answer-field NAME.
# Variables: $score, $lost, $lucky, $unsure
careful-line =
    { $unsure ->
        [one] Careful reading: { $score }. Points lost to formatting: { $lost }. Lucky points: { $lucky }. Unsure, and so neither: { $unsure } item.
       *[other] Careful reading: { $score }. Points lost to formatting: { $lost }. Lucky points: { $lucky }. Unsure, and so neither: { $unsure } items.
    }
confirm-calls = Send them? [y/N]
calls-need-yes = Nothing was sent. Add --yes to send these calls.
repeats-flag = Use --repeats N; it is 1 if the run had no repeats.
# Variables: $bank, $predictions
swapped = The arguments look swapped: { $bank } is a question bank, and { $predictions } holds predictions. Write: --questions { $bank } { $predictions }
# Variables: $url
key-in-the-clear = Warning: the key will be sent unencrypted to { $url }, so others on that network can read it.
# Variables: $file
nothing-to-explain = { $file } has no published answers, so nothing is worked out for it.
seem-several-runs = Warning: these files look like separate runs, since they answer the same questions or name different models. Together they are scored as one run, in which the last reply to each question counts. To score them apart, give each its own command.
# Variables: $points, $cause
cause-with-cost = At stake, { $points } points: { $cause }
bank-is-unclear = More than one bank has these ids, for different questions. Choose with --questions:
# Variables: $name, $held, $ids, $questions
bank-holds = { $name } has { $held } of the { $ids } ids, among { $questions } questions
# Variables: $reason
bank-not-found = The bank could not be looked up. { $reason } A file of questions can be given with --questions BANK.
# Variables: $name
found-bank = Bank: { $name }
hub-is-offline = HF_HUB_OFFLINE is set, so only what is in the cache can be read.
not-a-name = write a name as “vitalscope list” gives it, such as esl/202604/full-20260324 or wearableqa
not-a-filter = write FACET=VALUE, such as dimension=Trend
not-points = give points out of 100, above 1: for 60%, write 60
not-a-model-id = write DEVELOPER/MODEL, in letters, digits, dots and dashes
bank-with-answers = bank, with answers
bank-withheld = bank, answers withheld
a-record = record
# Variables: $kept, $questions, $failed, $empty, $repeats, $foreign
submission-written = The submission answers { $kept } of { $questions } questions. Left out: { $failed } failed, { $empty } empty, { $repeats } repeated, { $foreign } of no question.
# Variables: $n
answer-lines-added =
    { $n ->
        [one] An answer line was added to { $n } reply.
       *[other] An answer line was added to { $n } replies.
    }
# Variables: $n
answer-lines-offered =
    { $n ->
        [one] The scorer would miss the answer in { $n } reply. --add-answer-lines restates each on a last line.
       *[other] The scorer would miss the answer in { $n } replies. --add-answer-lines restates each on a last line.
    }
# Variables: $baseline, $difference, $interval, $n
gate-difference = Against { $baseline }: { $difference } points (95% interval { $interval }; n={ $n }).
gate-on-estimate = This rests on an estimate, since some answers need a judge.
# Variables: $file
baseline-shares-too-little = { $file } answers too few of this bank's questions to be a baseline. Give an earlier run of the same bank.
# Variables: $file
wrote = Wrote { $file }
# Variables: $flag, $benchmark
flag-does-not-apply = { $flag } does not apply to { $benchmark }. Leave it out.
# Variables: $file, $answered, $all
run-ended = { $file } has replies to { $answered } of { $all } questions.
run-again = The same command asks only the rest.
# Variables: $folder
batch-exists = { $folder } already holds batch files. Remove them, or give --out another folder.
# Variables: $n, $tokens
batch-written = Requests: { $n }, with about { $tokens } input tokens in all. “vitalscope score” takes the service's output files as they are.
built-without-site = This copy of vitalscope was built without the site. Install the wheel, or give a built site with --site DIR.
# Variables: $folder
not-a-site = { $folder } has no index.html. Give the folder that scripts/build writes.
# Variables: $detail
cannot-listen = The port cannot be used ({ $detail }). Choose another with --port.
serving = The site is served to this machine alone. Ctrl-C stops it.
no-tool-was-called = Warning: the model called no tool, so it saw nothing of the records. Check that its server and its chat template support tools.
# Variables: $variable
no-key-is-set = No key was sent to the model. If it needs one, put it in { $variable }.
serving-network = Serving to everyone on this machine's networks, who can use the addresses after the first. Press Ctrl+C to stop.
# Variables: $folder
not-a-pack = { $folder } is not a pack that this release reads. Make one with “vitalscope pack”.
# Variables: $folder, $size, $people, $written
packed = { $folder }: { $size }. People: { $people }. Files of the Hub added this time: { $written }.
# Variables: $date
pack-notice = This folder is a copy of the datasets below, as they were on { $date }. Their files were compressed, and ESL-Bench's timelines were converted to Parquet and JSON, by “vitalscope pack”. LICENSE.txt is the licence of ESL-Bench.
# Variables: $credit, $address, $commit
pack-credit = { $credit }: { $address }, commit { $commit }
citation-flag = For a sentence of method and the benchmark's BibTeX, add --format citation.
different-subsets = These runs are on different subsets of the bank. Each score is over its own questions, and each difference is over the questions that it shares with the first run.
export-needs-bank = This table is made from a bank. Name one with --questions.
# Variables: $reason
export-lacks-words = The column “question” is left empty, since the questions' words could not be had: { $reason }
# Variables: $file
export-over-input = { $file } is the bank that is being read. Give --out another name.
gate-by-question = There are too few people to resample, so the interval is over questions, and says nothing of other people.
# Variables: $n
to-ask-again = Questions still to ask, since their reply is missing, failed, empty or cut off: { $n }.
words-are-elsewhere = they are not on the Hub that HF_ENDPOINT names, and no other host was asked. Give the authors' WearableQA_raw.json with --questions.
eee-has-unknowns = Its reviewers will also ask for --eee-deployment and --eee-availability, which only you know.
# Variables: $detail
certificates-unreadable = SSL_CERT_FILE or SSL_CERT_DIR gives no certificate ({ $detail }). Name a PEM file, or unset it.
# Variables: $detail
tls-failed = No secure connection could be made ({ $detail }). If your network has an authority of its own, put its certificate in the system's store or name it in SSL_CERT_FILE.
# Variables: $detail
proxy-failed = A request through your proxy failed ({ $detail }). Check https_proxy, http_proxy and all_proxy, or add the host to no_proxy.
interrupted-once = Finishing the calls under way, which are paid for. Press Ctrl-C again to quit without them.
# Variables: $place
header-needs-variable = Header { $place } must be NAME=VARIABLE, where that environment variable is set and holds the value.
# Variables: $flag
one-call-by-default = A server on this machine gets one call at a time, since many queue the others. If yours takes more, raise that with { $flag }.
# Variables: $files, $tokens
batch-in-turn = Submit the { $files } files in turn, each once the one before it has finished: a provider fails a batch that takes its queue past its limit. Each file has under { $tokens } tokens, which --max-queued-tokens changes.
# Variables: $questions, $people, $folder
made-batch = Wrote { $questions } questions about { $people } to { $folder }.
# Variables: $questions, $file
made-questions = Wrote { $questions } questions to { $file }.
made-licence = Its people's terms still hold. WearableQA's are under CC BY-NC 4.0, for research and benchmarking only.
funnel-about = Effect, robustness and reality are how many candidates each gate removed. Of the rest, so many are kept that no answer is a shortcut.
funnel-candidates = Candidates
funnel-effect = Effect
funnel-robustness = Robustness
funnel-reality = Reality
funnel-kept = Kept
# Variables: $input
format-needs-text = --format lays out the readings as text, which --input { $input } does not send.
field-arguments = From Python, give id_field= and answer_field=.
loaded-before-fork = This bank was loaded before the process forked. Call vitalscope.load again in this process.
# Variables: $date
pack-stands-in = The Hub was not reached, so the data is from the pack of { $date }.
