### Several runs: telling them apart, their table, and sharing one.

which-runs = Which files are one run?
which-runs-about = They answer some of the same questions, or could be put together in more than one way. In one run, the last reply to a question counts.
all-one-run = They are all one run
each-a-run = Each is a run
use-grouping = Group them as shown
# Variables: $n
run-number = Run { $n }
# Variables: $name
rename-run = Rename { $name }

nav-runs = Runs
runs-title = Which run is best?
no-runs-to-compare = This browser has no scored run yet. Drop several runs' files at once, or one after another, and they stand side by side here.
add-runs = Add runs
all-runs = All runs of this bank
side-by-side = See them side by side
# Variables: $run, $score
highest-total = { $run } has the highest score, { $score }.
only-one-run = This is the only run of this bank. Add another to compare them.
run = Run
baseline = baseline
baseline-field = Baseline
against-baseline = Against the baseline
scored-on = Scored on
tokens = Tokens
time-taken = Time
# Variables: $n
n-seconds = { $n } s
# Variables: $n
n-minutes = { $n } min
# Variables: $n
n-hours = { $n } h
# Variables: $n, $all
answered-only = Answered { $n } of { $all }; the rest count as 0
show-published = Published models
# Variables: $name
published-model = { $name } (published)
table-intervals = Scores are out of 100, with 95% intervals clustered by person.
table-time = Time is summed over the questions.
# Variables: $n
table-differences =
    { $n ->
        [one] Differences are paired, over the questions that both runs answered, and their intervals are corrected for { $n } comparison (Bonferroni). † marks one that chance would not explain.
       *[other] Differences are paired, over the questions that both runs answered, and their intervals are corrected for { $n } comparisons (Bonferroni). † marks one that chance would not explain.
    }
table-estimates = * marks an estimate: some answers need a judge.
intervals-title = Scores and their intervals
intervals-about = Each point is a score out of 100, and its line is the 95% interval, clustered by person. The dashed line is the baseline.
# Variables: $bank
scores-on = Scores on { $bank }
heat-title = Where they differ
heat-about = Each cell is a run's score on a slice, and leads to its questions. A stronger colour is a higher score.
slice-by = Slice by
# Variables: $run, $slice, $score
cell-name = { $run } on { $slice }: { $score }
shared-questions = Question by question
shared-about = Each question has a square for each run, in the order of the table: full for a score of 1, half for at least 0.5, and crossed for less.
# Variables: $n, $all
right-in = Right in { $n } of { $all }

share = Share
share-about = A run stays in the browser that scored it. To show it to someone, send them this one file, which opens whole, with your marks.
save-run = Save the run as one file
share-address = Or put that file online, and give its address
copy-share-link = Copy a link to this view
share-needs-address = The address must start with https://, and its host must let other sites read it, as Hugging Face does.
shared-run = A shared run
# Variables: $host
fetch-run-about = This link names a run's file on { $host }. Fetching it tells that host your network address, and keeps the run in this browser. What it holds is its sender's word.
# Variables: $host
fetch-run = Fetch it from { $host }
run-elsewhere = This run is in another browser
run-elsewhere-about = Runs stay where they were scored. Ask whoever sent the link for the run's file (Share, on its report), and give it here: it opens at the same place.
open-run-file = Open the run's file
# Variables: $n
became-runs = The files became { $n } runs.
# Variables: $points, $run
lead-real = Its lead of { $points } points over { $run } is real.
# Variables: $points, $run
lead-chance = Its lead of { $points } points over { $run } could be chance.
# Variables: $points, $run
lead-one-person = It is { $points } points ahead of { $run }, but on one person's questions, so there is no telling whether that is real.
# Variables: $run
lead-none = On the questions that both answered, it is not ahead of { $run }.
# Variables: $run
lead-untested = It shares no question with the next, { $run }, so its lead cannot be tested.
# Variables: $n
lead-allows = That allows for these two being the best of { $n } runs.
column-failed = Failed
column-missing = Missing
table-failures = A failed request and a missing reply both count as 0.
# Variables: $failed, $missing
failed-and-missing = { $failed } failed, { $missing } missing
ablations-title = What one setting changed
ablation-facet = Split by
no-facet = Nothing
# Variables: $setting, $value
setting-is = { $setting }: { $value }
original-questions = published
not-set = not set
# Variables: $baseline
against-arm = Points against “{ $baseline }”
baseline-score = Baseline's score
# Variables: $model, $condition
in-the-paper = Paper: { $model }, { $condition }
contrast-intervals = Each difference is paired, on the questions that both runs answered. Each has its own 95% interval, which is not widened for the number of rows.
contrast-paper = The paper's rows are for its own models, on all 4,084 questions. It does not publish its prompts for statistics, charts or tools, so ours differ.
on-twins = on twins, which Vitalscope made
twins-show = A twin has its original's answer, under another letter and on other dates. A real drop on the twins shows that a model leans on letters or on memory. It cannot prove that the model saw the questions in training, and no drop cannot rule that out.
