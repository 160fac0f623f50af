### What a score is worth: floors, sample sizes, subsets, profiles and citation.

floor = Floor
# Variables: $score
floor-is = floor { $score }
# Variables: $score
at-floor-of = no better than the floor, { $score }
at-floor = ≤ floor
# Variables: $score, $baselines
floor-about = The floor is { $score }, which is the best of these simple replies that read no record. { $baselines }.
floor-mark = ‡ marks a score that is no better than its floor.
# Variables: $score
floor-in-caption = The floor, from simple replies that read no record, is { $score }.
floors-legend = The upright mark on a bar is its floor: the best that a few simple replies score on those questions without reading any record.
table-floor = The floor is the best score of a few simple replies that read no record.
table-careful = They are by the careful reading, and are not the official scores.
baseline-chance = Chance
baseline-zero = Always “0”
baseline-repeated = The question repeated
baseline-answer = The commonest answer of its kind
baseline-letter = The commonest letter
baseline-longest = The longest option
# Variables: $lucky, $total, $careful
rests-on-luck = This score rests largely on lucky points: { $lucky } of its { $total }. By the careful reading it is { $careful }.
# Variables: $careful
mostly-luck = Largely lucky points; { $careful } by the careful reading
# Variables: $answered, $all, $own, $total
partial-run = This run answers { $answered } of the { $all } questions. It scores { $own } on those, and { $total } with the rest as 0.
# Variables: $score
over-answered = { $score } on those answered
compare-by = Compare by
# Variables: $run, $points
careful-prefers = The two readings disagree on the winner. By the careful reading, { $run } is ahead by { $points } points.
# Variables: $run, $points
official-prefers = The two readings disagree on the winner. By the official reading, { $run } is ahead by { $points } points.
how-many = How many questions?
stated-accuracy = Accuracy, out of 100
wanted-gap = Gap to detect, in points
# Variables: $questions, $gap
smallest-gap = { $questions } questions can detect a gap of { $gap } points or more.
# Variables: $questions
no-gap = { $questions } questions are too few to detect any gap.
# Variables: $gap, $questions
questions-needed = A gap of { $gap } points needs about { $questions } questions.
gap-unclear = Give a gap above 0 and at most 100 to see the questions that it needs.
accuracy-unclear = Give an accuracy above 0 and below 100.
power-of-runs = To detect a gap is to call it real 80 times in 100. The figures rest on how these two runs differ, and take more questions to mean more people.
power-of-accuracy = To detect a gap is to call it real 80 times in 100. The figures are for two models that are right or wrong on each question, independently. Models that make the same mistakes need fewer questions, and people who differ much need more. Compare two runs for figures that allow for both.
# Variables: $size, $seed
subset-sample = { $size } drawn with seed { $seed }
# Variables: $size, $seed, $facet
subset-stratified = { $size } drawn by { $facet } with seed { $seed }
# Variables: $n
subset-picked = { $n } picked one by one
make-subset = Make a subset
subset-size = Questions to draw
subset-strata = In proportion by
no-strata = Nothing
draw-sample = Draw the sample
sample-unclear = Give whole numbers: at least 1 question, and a seed of 0 or more.
pick-one-by-one = Pick one by one
# Variables: $id
pick-question = Pick { $id }
# Variables: $n
open-picked = Open the { $n } picked
clear-picked = Clear them
# Variables: $most
too-many-picked = A link holds at most { $most } picked questions. Drop some, or draw a sample.
subset-uses = This page's address is the subset's link. A run on it is scored on these questions alone.
subset-command = Its name on the command line:
whole-bank = The whole bank
download-bank = Download as a bank
bank-holds-prompts = The file holds each question's prompt, which can take 1 MB to fetch.
score-on-subset = Score a run on it
quiz-on-subset = Make a quiz of it
record-tables = Export this record
# Variables: $what, $format
save-table = Save { $what } as { $format }
table-lacks-words = The column of questions stays empty until their words have been loaded, above the list.
bank-profile = Profile of this bank
profile-title = What a bank is made of
set-beside = Set another bank beside it
show-alone = Show the first alone
# Variables: $n, $all
people-asked = { $n } of { $all }
kinds = Kinds
may-need-judge = May need a judge
with-working = Can be recomputed
# Variables: $n, $percent
share-of = { $n } ({ $percent }%)
commonest-kinds = Commonest kinds
commonest-answers = Commonest answers
# Variables: $n
distinct-answers = There are { $n } different answers.
repeated-wordings = Repeated wordings
# Variables: $distinct, $repeated
wordings-about = There are { $distinct } different wordings. Questions that share theirs with another: { $repeated }.
wordings-unknown = The questions' words have not been loaded. Load them above the bank's list.
without-a-record = Scores without a record
profile-withheld = This bank's answers are withheld, so it has no spread of answers, no floor and no working.
# Variables: $shared, $different
ids-clash = These banks share { $shared } ids, and { $different } of those name different questions. A run on one cannot be scored on the other, even where the ids match.
# Variables: $shared
ids-agree = Ids that these banks share: { $shared }. None names different questions.
# Variables: $digest
digest-is = digest { $digest }
# Variables: $digest, $scorer
scored-by = The bank's digest is { $digest }, and the scorer is { $scorer }.
cite = Cite
copy-method = Copy the method
copy-bibtex = Copy the BibTeX
# Variables: $questions, $bank, $copy, $scorer, $rules
method = We scored the { $questions } questions of { $bank } ({ $copy }) with { $scorer }, by the rules of { $rules }, and report the mean over questions.
# Variables: $people
method-clustered = Intervals are at 95%, clustered by person ({ $people } people).
# Variables: $n
method-missing = Questions without a reply ({ $n }) count as 0.
# Variables: $n
method-estimated = No judge graded the answers that need one ({ $n }), so the total is an estimate.
# Variables: $score
method-floor = The best baseline that reads no record scores { $score }.
published-intervals = Lines are 95% intervals that we derived.
# Variables: $accuracy
at-accuracy = For two models that each score about { $accuracy }:
# Variables: $cuts
subset-of = a subset: { $cuts }
# Variables: $values
subset-only = only { $values }
# Variables: $n
drawn-from = from the { $n } in the list below
# Variables: $n
too-many-found = A link can name at most { $n } questions that a search has found. Narrow the search, or clear it and use the filters.
# Variables: $each
variants-against-plain = Against the same questions asked plainly, in points with 95% intervals: { $each }.
variants-title = One question, asked four ways
# Variables: $most, $agreement, $majority
repeats-figures = Each question was asked up to { $most } times, and its score is their mean. The repeats all give one answer on { $agreement } of the questions. A majority vote scores { $majority }.
# Variables: $model
method-model = The model was { $model }.
# Variables: $model, $settings
method-model-asked = The model was { $model } ({ $settings }).
# Variables: $n
method-repeats = A question's score is the mean of up to { $n } replies.
# Variables: $first, $last, $seed
subset-people = people { $first } to { $last } in the order of seed { $seed }
# Variables: $size, $n
sample-too-large = { $size } cannot be drawn from { $n } questions. Give a smaller number, or lift a filter.
