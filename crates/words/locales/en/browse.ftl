### Batches, banks, questions, prompts and the data check.

all-batches = All batches
all-questions = All questions
batch = Batch
# Variables: $id
batch-name = Batch { $id }
# Variables: $id
new-batch = Batch { $id } is new since your last visit.
people = People
# Variables: $n
people-count =
    { $n ->
        [one] { $n } person
       *[other] { $n } people
    }
bank = Bank
banks = Question banks
answers = Answers
download = Download
leaderboard = leaderboard
answers-out = answers out
answers-withheld = answers withheld
answers-unannounced = answers: see each bank
no-timeline = no timeline
withheld-about = This bank's answers are withheld. The newest batch cannot be scored until the next one ships, so a run on it gets checks and no score.
questions = Questions
# Variables: $n
question-count =
    { $n ->
        [one] { $n } question
       *[other] { $n } questions
    }
clear-filters = Clear the filters
whole-record = This person's whole record
user = User:
assistant = Assistant:
reveal = Reveal the answer
gold = Gold answer
# Variables: $tolerance
tolerance = Tolerance: { $tolerance }
key-points = Key points
steps = Steps
source-data = Source data
try-scorer = Try the scorer
your-reply = Type a reply
official-reading = Official reading
careful-reading = Careful reading
# Variables: $answer
read-as = Read as: { $answer }
found = found
not-there = not found
taxonomy = What is asked
full-record = People and sources
raw-about = Questions are read from the Hub one at a time. A person's whole history needs the authors' raw file, which their page offers.
raw-loaded = The raw file is loaded: you can search the wording, open each person's history, and build any prompt.
# Variables: $size
load-raw = Load the raw file ({ $size })
load-demo-raw = Load the demo's raw file
use-table = Use the Hub's table
open-local = Open a local copy
whole-history = The whole history. A question's prompt shows at most the 529 days that end with its window.
terms-title = Terms and citation
terms = The data is under CC BY-NC 4.0, for research and benchmarking only. Do not try to identify anyone in it, use it for diagnosis, treatment or other clinical ends, or put it to discriminatory, harmful or misleading use. It comes as it is, without warranty.
the-prompt = The prompt that the model saw
layout = Layout
ending = Ending
no-ending = None
chain-of-thought = chain of thought
direct = direct
# Variables: $n
characters = { $n } characters
layouts-need-raw = Other layouts than the table's own need the raw file.
export-prompts = Export these questions' prompts
# Variables: $n
export-count = Export { $n } as JSONL
export-failed = The browser has no room for the file. Export fewer questions, or use “vitalscope prompts”.
data-check = Data check
check-batch = Check this batch's data
check-person = Check this person's data
audit-about = Looks for missing or empty files, wrong counts, repeated ids, names that the record lacks, and questions that need unpublished parameters.
# Variables: $n, $size
audit-download =
    { $n ->
        [one] Checking { $n } person downloads up to { $size }. What is cached is not downloaded again.
       *[other] Checking { $n } people downloads up to { $size }. What is cached is not downloaded again.
    }
start-check = Start the check
# Variables: $done, $all, $n
audit-tally =
    { $n ->
        [one] Checked { $done } of { $all }: { $n } finding.
       *[other] Checked { $done } of { $all }: { $n } findings.
    }
# Variables: $n
affected-questions =
    { $n ->
        [one] { $n } affected question
       *[other] { $n } affected questions
    }
draft-report = Draft a report
report-fault = Report a fault in this question
draft-about = A draft in the publisher's Data Bounty form, for you to copy. Nothing is posted, and no reward is promised: the bounty itself ended in April 2026.
draft-of-demo = This is the made-up demo, so there is nothing to report. The draft only shows the form.
error-type = Error type
description = Description
correction = Correction
discussions = The dataset's discussions
trying-reveals = Typing a reply reveals the gold answer.
woman = Woman
man = Man
# Variables: $age
aged = aged { $age }
# Variables: $names
conditions = Conditions: { $names }
# Variables: $names
main-events = Main events: { $names }
people-about = A person's events are in their timeline, so they show here once you have opened it.
categories-about = What each category asks is our own summary, in part inferred from its name.
no-question-about = No bank of this batch asks about this person.
without-timeline = Only the exams and the profile are here so far. The readings, the events and the working come with the timeline.
fresh-title = Practise on fresh questions
# Variables: $size
fresh-about = The published answers may be in a model's training data. Any seed gives up to 4,000 fresh questions about the same people, each with a full working, or a twin of each published question. This browser makes them from the authors' raw file ({ $size }), whose licence they keep.
fresh-questions = Fresh questions
twin-questions = Twins
# Variables: $lead
pair-about = In the paper, models do up to { $lead } points better on pairs that are related by definition. Which pairs those are is our own list.
pair-title = Pairs of signals
# Variables: $person, $reason
not-checked = { $person } could not be checked. { $reason }
filters = Filters
use-bank = Use this bank
bank-controls = Subsets, exports and more
or-made = Or use practice data, made from a seed.
