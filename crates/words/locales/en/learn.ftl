### The guide and the quiz.

learn-about = What the two benchmarks measure, and what they do not.
learn-to-quiz = Now try some questions yourself
sources = Sources
how-made = How a record is made
how-made-about = Nobody in ESL-Bench is real. Because each record is simulated, its makers know every answer exactly, and can make new people whenever the old ones may have been learned by heart.
made-person = A person is set up, with an age, conditions, habits, and a usual level for each indicator.
made-days = Each day is simulated. Events, such as a cold or a new diet, push some indicators away from their usual levels.
made-files = The readings, exams and events are written to files, and the answers to the questions are computed.
one-event = One event
five-dimensions = The five dimensions
asks-lookup = Find one fact: a reading, a lab result, a line of the profile.
asks-trend = Sum up a stretch of time: means, streaks, turning points.
asks-comparison = Set two things side by side: before and after, or one event and another.
asks-anomaly = Find what is out of range, and for how long.
asks-explanation = Say which events moved an indicator, and how far.
# Variables: $dimension
example-of = Open an example of { $dimension }
monthly-batches = Monthly batches, withheld answers
monthly-batches-about = Each month brings new people and new questions. Their answers stay secret while the leaderboard takes entries, so that no model can have seen them, and come out with the next batch. You can score any older batch here, and check a run on the newest.
means-data = Compute something from the readings: a count, a trend, a correlation.
means-health = Say what the readings mean: a risk, a likely cause, a next step.
means-single = One metric is enough.
means-cross = Several must be weighed together.
two-groundings = Where the answers come from
means-literature = A relation reported in one of 11 studies, applied against the person's own baseline.
means-population = A pattern found in 28-day windows of the data itself, and kept only if it passes three gates:
gate-effect = It is large: a correlation of at least 0.5, of one sign in both halves of the window, and 0.15 ahead of the next.
gate-robust = It is steady: it holds in 80% of 30 resamplings.
gate-discovery = It is unlikely to be luck: a false discovery rate of 0.20 at most.
four-layouts = One record, four layouts
four-layouts-about = A model gets the readings as text: up to 529 days of them. Here are four days of a made-up person, written each way.
paper-found = What the paper found
found-thinking = Thinking aloud helps
found-thinking-about = Accuracy in percent; chance is 10. Some models gain nearly 20 points by reasoning before they answer.
found-groups = Data against health
found-groups-about = A weaker model does far better at interpreting than at computing. For the strongest, it is the other way round.
found-tools = A tool matters more than a layout
found-tools-about = GPT-5.4 on the same questions, given the readings in different ways.
worst-image = images, at worst
best-image = images, at best
with-python = with a Python tool
found-bias-about = Each letter is the gold a tenth of the time. This is the share of its answers that Llama 3.2 3B gave to its one favourite.
found-priors = Leaning on what is already known
found-priors-about = How many points better models do on signals that are related by definition (102 questions) than on signals related only in this person's data (29).
found-series-about = Yet knowledge alone does not go far. Claude Opus 4.6, with the readings and without:
with-series = with the readings
without-series = without
second-hand = These figures are the paper's, taken from third parties' copies and summaries of it. Figures that those do not give are left out.
learn-limits = What a score does not show
limit-synthetic = ESL-Bench's people are simulated. Doing well on them shows care with long records, not knowledge of real bodies.
limit-rules = The official rules reward some wrong answers and miss some right ones. That is why every reply here gets a second, careful reading.
limit-choice = Picking one of ten options is not giving advice, and one blood panel is not a history.
limit-cohort = WearableQA's people come from one cohort, those with unclear patterns were dropped, and up to a fifth of its mined patterns may be chance.
limit-public = Once answers are public, a model may have been trained on them.
limit-noise = Questions about one person are alike, so a few points between two models are often noise. Look at the interval.
learn-scorer = Suppose that the gold answer is 36. Try “ANSWER: 36”, then “ANSWER: 3.6e1”, then “ANSWER: 35 or 36 or 37”. Every question with a gold answer has this box too.
learn-scorer-open = Open the box
quiz-about = Answer the benchmarks' questions yourself, with the chart at hand.
benchmark = Benchmark
quiz-length = Questions
quiz-needs-answers = A quiz needs a bank whose answers are out. Choose an older batch.
make-quiz = Make the quiz
new-quiz = Make another quiz
quiz-link-about = Anyone who opens this page's address gets the same questions.
# Variables: $size
quiz-download = It will download up to about { $size }, once.
begin = Begin
copy-link = Copy the link
save-ahead = Save for offline use
quiz-saved = Saved. This quiz now works in this browser with no network.
quiz-not-saved = This quiz could not be saved, and will not open without a network. Either the site is on plain HTTP, where a browser saves no site, or the browser's storage is full or refused.
# Variables: $n, $all
quiz-question = Question { $n } of { $all }
presenter = Presenter mode
your-answer = Your answer (separate a list with ;)
check-answer = Check
# Variables: $points, $all
quiz-result = You scored { $points } of { $all }
quiz-result-about = A few questions are not a benchmark, so the models' figures are context and not a ranking.
you = You
chance = Chance
no-chance-level = These answers are open, so a blind guess earns close to nothing.
mark-it-yourself = This cannot be marked for sure. Compare it with the gold, and mark it yourself.
# Variables: $answer
you-answered = You answered: { $answer }
i-was-right = I was right
i-was-partly-right = Partly
i-was-wrong = I was wrong
marked-by-you = You marked this one yourself.
# Variables: $n
still-unmarked =
    { $n ->
        [one] { $n } answer is still for you to mark, and counts as 0 until then.
       *[other] { $n } answers are still for you to mark, and count as 0 until then.
    }
