### Taking files, and the report on a run.

score-title = Score predictions
score-about = By the official rules of either benchmark. The file is read in your browser, and never leaves it.
drop-here = Drop a run's files, or its folder, here
choose-files = Choose files
score-another = Score another run
paste-instead = Paste text instead
paste-here = JSONL, JSON, CSV, or cells from a spreadsheet
pasted-name = pasted text
score-text = Score this text
samples = Samples
samples-about = Made-up runs on the made-up demo.
# Variables: $benchmark
strong-sample = A strong { $benchmark } run
# Variables: $benchmark
weak-sample = A weak { $benchmark } run
submitting-title = Submitting to ESL-Bench
submitting-about = The newest batch cannot be scored until the next one ships, but a run on it can be checked here. The upload rules are inferred from the publisher's harness, as its site's own are not published. Uploads are open for about four hours a month.
upload-window = See the official site for the window
formats-title = Accepted files
formats-plain = JSONL, JSON, pandas' layouts, CSV, TSV, xlsx and Parquet, plain, gzipped or zipped. Shards and retries become one run, and files that answer the same questions become several. A report exported from here opens again.
formats-tools = Logs of ESL-Bench's harness, lm-evaluation-harness, Inspect, OpenCompass, evalscope, lighteval and promptfoo, and batch results from OpenAI, vLLM, Anthropic and Gemini.
formats-limits = Limits: 4 GB a file, packed or unpacked, but 32 GB for an unpacked Inspect log; 64 MB a line; 512 MB of replies; a million rows; JSON nested 127 deep.
id-field = The id is in
answer-field = The reply is in
use-fields = Use these fields
change-bank = Use another bank
which-bank = Which bank is this run for?
several-banks = Ids repeat across banks, and name different questions in each, so these ids do not settle it.
rows-only = The file has row numbers and no ids. Choose its bank; the match is then verified against the gold that it logs.
# Variables: $id
unknown-ids = Its ids, such as “{ $id }”, are in no bank of this source. Choose a bank to match it by row, or check that the file and the source belong together.
ids-held = Your ids in it
another-bank = Another bank
your-runs = Your runs
no-runs = None yet. Runs that you score are kept in this browser.
run-name = Name
delete = Delete
delete-for-good = Delete for good
not-saved = This run could not be saved, as the browser's storage is full or refused. It lasts until you close the page: export it as JSON to keep it.
official-score = Official score
official-by-question = Official score, by question (the paper's)
estimated-by-question = Estimate, by question (the paper's)
by-dimension-leaderboard = By dimension (leaderboard)
of-answered = Over the questions answered
# Variables: $interval, $n, $people
clustered = 95% interval { $interval }; n={ $n }, clustered by { $people } people
# Variables: $interval, $n
unclustered = 95% interval { $interval }; n={ $n }, of one person, so not clustered
# Variables: $interval
wilson = Wilson interval, as in the paper: { $interval }
careful-about = The careful reading scores what each reply means to an attentive reader, whatever its format.
points-lost = Points lost to formatting
# Variables: $n
lost-about =
    { $n ->
        [one] On { $n } item. You can win these back.
       *[other] On { $n } items. You can win these back.
    }
lucky-points = Lucky points
# Variables: $n
lucky-about =
    { $n ->
        [one] On { $n } item. These flatter the model.
       *[other] On { $n } items. These flatter the model.
    }
# Variables: $n, $low, $high
bounds =
    { $n ->
        [one] This total is an estimate: { $n } answer needs a judge. Whatever a judge says, it lies between { $low } and { $high }.
       *[other] This total is an estimate: { $n } answers need a judge. Whatever a judge says, it lies between { $low } and { $high }.
    }
# Variables: $chart, $format
save-chart = Save “{ $chart }” as { $format }
one-person-note = † One person, so the interval is not clustered.
# Variables: $score, $certainty
inducement-about = Inducement score: { $score } ({ $certainty }). It is the harmonic mean of the scores on false and on true premises.
inducement-needs = The inducement score needs graded answers on both false and true premises.
the-axes = The two axes
axes-crossed = The axes crossed
radar = Strengths at a glance
position-bias = Position bias
position-bias-about = Each bar is how often a letter was chosen; its tick is how often that letter is the gold.
# Variables: $letter
letter-name = Option { $letter }
# Variables: $chosen, $gold
chosen-and-gold = chosen { $chosen } · gold { $gold }
published = Published results
this-run = ▶ This run
not-ranked = This run is not ranked among them: only a whole run on the published dataset can be.
items = Items
reply = Reply
gold-details = Key points, steps and source
# Variables: $line
replaced-reply = Another reply with this id, on line { $line }, was not scored
# Variables: $n, $score
mean-of-repeats = The mean of { $n } repeats: { $score }
# Variables: $score
harness-gave = The harness's report gives this item { $score }.
export = Export
export-about = The JSON holds the whole run, and opens here again. The CSV has a row for each item; Markdown and LaTeX have the scores.
print = Print
preflight = Pre-flight check
clean-submission = Make a clean submission
# Variables: $n
submission-keeps =
    { $n ->
        [one] The file will have { $n } line: one string answer for each question that has a usable reply.
       *[other] The file will have { $n } lines: one string answer for each question that has a usable reply.
    }
# Variables: $n
left-failed =
    { $n ->
        [one] Left out: { $n } failed request. Here they are in no mean; the leaderboard will count each as 0, so its score will be lower.
       *[other] Left out: { $n } failed requests. Here they are in no mean; the leaderboard will count each as 0, so its score will be lower.
    }
# Variables: $n
left-empty =
    { $n ->
        [one] Left out: { $n } empty answer. They score 0 either way.
       *[other] Left out: { $n } empty answers. They score 0 either way.
    }
# Variables: $n
left-repeats =
    { $n ->
        [one] Left out: { $n } further line for a question. The last usable reply to each is kept, so a score averaged over epochs may change.
       *[other] Left out: { $n } further lines for a question. The last usable reply to each is kept, so a score averaged over epochs may change.
    }
# Variables: $n
left-foreign =
    { $n ->
        [one] Left out: { $n } reply to no question of this bank, which changes nothing.
       *[other] Left out: { $n } replies to no question of this bank, which changes nothing.
    }
download-submission = Download the submission
# Variables: $n
review-restated =
    { $n ->
        [one] Review { $n } answer line that could be restated
       *[other] Review { $n } answer lines that could be restated
    }
restate-about = Each reply stays whole, and gains the marked line, which repeats its own stated answer in the form that the scorer reads. A line is added only where it cannot lower the score.
download-restated = Download with these lines added
missing-ids = Missing ids
blank-template = Blank template
compare-with = Compare with
choose-run = Another run…
# Variables: $a, $b
versus = { $a } against { $b }
is-it-real = Is the difference real?
difference = Difference
# Variables: $points
paired-difference = Paired difference { $points };
# Variables: $p
mcnemar = McNemar's exact test, which takes the questions as independent: p { $p }.
# Variables: $n
left-out-of-comparison =
    { $n ->
        [one] { $n } question is left out, as not both runs have a score there.
       *[other] { $n } questions are left out, as not both runs have a score there.
    }
comparison-estimated = Some of these scores are local estimates, not a judge's.
by-slice = By slice
exploratory = The slices' intervals are exploratory: among many, some will leave out zero by chance.
flipped-items = Items that flipped
# Variables: $n, $a, $m, $b
flips-about = { $a } does better on { $n }, and { $b } on { $m }.
judge-title = Your own judge
judge-about = Text and behavioural answers need a language model to judge them. Any OpenAI-compatible endpoint will do, local or hosted. This is off unless you start it, and is the only way in which a reply leaves your browser.
set-up-judge = Set up a judge
judge-address = Address
judge-model = Model
judge-key = Key, if it needs one
judge-concurrency = Calls at once
judge-form-about = For Ollama, the address is http://localhost:11434/v1. The key stays in this page's memory, and is never stored.
preview-calls = Show what will be sent
# Variables: $n
verdicts-known =
    { $n ->
        [one] { $n } earlier verdict of this judge will be used again, at no cost.
       *[other] { $n } earlier verdicts of this judge will be used again, at no cost.
    }
start-judging = Start judging
# Variables: $answer, $id
read-from = Replies were read from “{ $answer }”, and ids from “{ $id }”. Change
give-files-again = Choose the files again, to read these fields
repeats-field = Times that each question was asked
use-repeats = Use this number
# Variables: $score
with-failures-as-zero = With failures as zero: { $score }
# Variables: $models
by-own-judge = By your own judge, { $models }
# Variables: $models
own-judge-by-question = Score with your own judge, { $models }, by question
official-without-failures = By question, leaving out failed requests
# Variables: $n
unsure-about =
    { $n ->
        [one] On { $n } item it is unsure, and the official score stands.
       *[other] On { $n } items it is unsure, and the official score stands.
    }
judge-timeout = Seconds of silence allowed
judge-again = Judge again
remove-verdicts = Remove this run's verdicts
# Variables: $place, $models
ranked = This run would be number { $place }, beside the { $models } published models whose figures we have.
# Variables: $n
published-count = These are all { $n } whose figures we have.
# Variables: $low, $high
estimate-footnote = * An estimate: some answers need a judge. Whatever a judge says, the score by question lies between { $low } and { $high }.
# Variables: $score, $n
rule-scored-only =
    { $n ->
        [one] The { $n } item that the rules decide scores exactly { $score }.
       *[other] The { $n } items that the rules decide score exactly { $score }.
    }
# Variables: $n
harness-differs =
    { $n ->
        [one] On { $n } item our rule score differs from the one in the harness's report.
       *[other] On { $n } items our rule score differs from the one in the harness's report.
    }
# Variables: $calls, $url, $model, $characters
judge-plan =
    { $calls ->
        [one] { $calls } call to { $model } at { $url }, with { $characters } characters in all.
       *[other] { $calls } calls to { $model } at { $url }, with { $characters } characters in all.
    }
judge-sends = Each call sends one question, its gold answer and source data, and your reply. Our prompt follows the publisher's rubric, so it approximates the official judge. The first call is:
failures-as-zero = By question, with failures as 0
# Variables: $n
failures-left-out =
    { $n ->
        [one] { $n } failed request is left out of the other figures. The leaderboard counts a question with no reply as 0.
       *[other] { $n } failed requests are left out of the other figures. The leaderboard counts a question with no reply as 0.
    }
# Variables: $models
judged-by-own = Text and behavioural answers were scored by your own judge, { $models }, and not by the official one.
remove-verdicts-confirm = Remove the judge's verdicts from this run?
# Variables: $interval
score-range = Sampling interval { $interval }
# Variables: $low, $high
estimate-bounds = Whatever a judge says: { $low } to { $high }
overview-legend = The line is the interval, and the upright mark is the floor, which a reply gets without reading any record.
published-marks = A diamond is the figure that the paper gives for a leading model.
about-this-run = Bank and files
# Variables: $n
radar-about = The first { $n } runs of the table, at most. Sort the table to choose them.
# Variables: $score
lucky-in-brief = This score rests largely on lucky points. By the careful reading it is { $score }.
# Variables: $score
partial-in-brief = Many questions have no reply. On those that have, the score is { $score }.
