### Where a run's points went, and its items.

causes-title = Where the points went
# Variables: $group, $n, $own, $rest
cause-group = { $group } ({ $n }) score { $own }, against { $rest } elsewhere.
# Variables: $window
group-window = Questions about { $window }
# Variables: $operation
group-operation = Questions that need { $operation }
# Variables: $name
group-about = Questions about { $name }
# Variables: $month
group-month = Questions that name a date in { $month }
# Variables: $letter
group-gold = Questions whose gold is { $letter }
# Variables: $facet, $name
group-other = Questions of the { $facet } “{ $name }”
# Variables: $n, $slip
cause-slip =
    { $n ->
        [one] { $n } wrong reply is consistent with { $slip }.
       *[other] { $n } wrong replies are consistent with { $slip }.
    }
# Variables: $n
cause-formatting =
    { $n ->
        [one] { $n } reply means more than the scorer could read, because of formatting.
       *[other] { $n } replies mean more than the scorer could read, because of formatting.
    }
# Variables: $n
cause-missing =
    { $n ->
        [one] { $n } question has no reply.
       *[other] { $n } questions have no reply.
    }
# Variables: $n
cause-failed =
    { $n ->
        [one] { $n } request failed.
       *[other] { $n } requests failed.
    }
# Variables: $n
cause-empty =
    { $n ->
        [one] { $n } reply is empty.
       *[other] { $n } replies are empty.
    }
causes-about = Each figure is the points at stake, and causes can share questions. A group is named only if chance would not explain it.
no-causes = No group of questions does worse than chance would explain.
slices-tab = Scores by slice
checks-tab = Checks
replies-tab = Replies
worst-first = Those that cost the most points come first.
bars-legend = Bars are scores out of 100, lines are their 95% intervals, and the upright mark is the floor.
question = Question
# Variables: $column
sort-by = Sort by { $column }
more-filters = More filters
# Variables: $name
lift-filter = Lift the filter { $name }
rows-keys = Keys: j and k move through the rows, and Enter opens one.
these-as-csv = These as CSV
no-reply = no reply
empty-reply = The reply is empty.
wording-missing = The questions' own words are not loaded, so a row shows what its category asks.
# Variables: $size
load-wording = Load the words ({ $size }, once)
nothing-in-loaded = No id or option has these words. The questions' own words have not been searched, since they are not loaded.
# Variables: $file, $line
reply-place = { $file }, line { $line }
# Variables: $n
n-tokens = { $n } tokens
# Variables: $n
n-tokens-written = { $n } written
reasoning = Reasoning
# Variables: $n
tool-calls =
    { $n ->
        [one] { $n } tool call
       *[other] { $n } tool calls
    }
coverage-title = What the agent looked at
coverage-needed = the working needs
coverage-named = its calls name
coverage-about = This is read from the calls' arguments. A call that names neither an indicator nor a day may have seen more.
coverage-any = Any indicator
# Variables: $n
coverage-more =
    { $n ->
        [one] The calls name { $n } more indicator.
       *[other] The calls name { $n } more indicators.
    }
reach-all = every needed day
reach-part = some of the needed days
reach-other-days = only other days
reach-undated = named without days
reach-unnamed = no call names it
reach-unneeded = not in the working
your-mark = Your mark
mark-note-field = Note
mark-about = Marks are kept and exported with the run. They never change its score.
mark-saved = Your mark is saved.
# Variables: $n
more-places = { $n } more
# Variables: $n
cause-cut-off =
    { $n ->
        [one] { $n } reply was cut off at the limit on tokens.
       *[other] { $n } replies were cut off at the limit on tokens.
    }
# Variables: $slip
loss-to-slip = Slip: { $slip }
fix-first = Fix this first
nothing-stands-out = No one thing to fix
points-kept = Scored
worth-fixing = Worth fixing
nothing-lost = No point was lost.
all-figures = All the figures
other-causes = Other causes
# Variables: $group
advice-group = { $group } do clearly worse than the rest.
# Variables: $slip
advice-slip = Look at the wrong replies that are consistent with { $slip }.
advice-formatting = Mend the format of the replies, which mean more than the scorer could read.
advice-missing = Ask the questions that have no reply.
advice-failed = Send the failed requests again.
advice-cut-off = Raise the limit on tokens, at which replies were cut off.
advice-empty = Ask again wherever a reply is empty.
