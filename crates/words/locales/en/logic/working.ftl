### The steps of a working. Some entries are phrases, of which others are made.

# Variables: $n
n-readings =
    { $n ->
        [one] { $n } reading
       *[other] { $n } readings
    }
# Variables: $n
n-results =
    { $n ->
        [one] { $n } result
       *[other] { $n } results
    }
# Variables: $n
n-exams =
    { $n ->
        [one] { $n } exam
       *[other] { $n } exams
    }
# Variables: $n
n-events =
    { $n ->
        [one] { $n } event
       *[other] { $n } events
    }
# Variables: $n
n-indicators =
    { $n ->
        [one] { $n } indicator
       *[other] { $n } indicators
    }
# Variables: $n
n-days =
    { $n ->
        [one] { $n } day
       *[other] { $n } days
    }
# Variables: $n
n-steps =
    { $n ->
        [one] { $n } change
       *[other] { $n } changes
    }
# Variables: $n
n-runs =
    { $n ->
        [one] { $n } run
       *[other] { $n } runs
    }
# Variables: $n
n-groups =
    { $n ->
        [one] { $n } group
       *[other] { $n } groups
    }
# Variables: $n
n-pairs =
    { $n ->
        [one] { $n } pair
       *[other] { $n } pairs
    }
# Variables: $n
n-entries =
    { $n ->
        [one] { $n } entry
       *[other] { $n } entries
    }
# Variables: $n
n-values =
    { $n ->
        [one] { $n } value
       *[other] { $n } values
    }
# Variables: $items, $indicator
n-of = { $items } of { $indicator }

# Variables: $span
period-given = In { $span }
# Variables: $day
period-on = On { $day }
# Variables: $span
period-during = During it ({ $span })
# Variables: $n, $span
period-before = The { $n } days before ({ $span })
# Variables: $n, $span
period-after = The { $n } days after ({ $span })
# Variables: $first, $last, $span
period-from-start = From { $first } to { $last } days after the start ({ $span })
# Variables: $limit
test-above = Above { $limit }
# Variables: $limit
test-at-least = At least { $limit }
# Variables: $limit
test-below = Below { $limit }
# Variables: $limit
test-at-most = At most { $limit }
# Variables: $sds
test-beyond = More than { $sds } standard deviations from the mean
# Variables: $sds
test-within = Within { $sds } standard deviations of the mean
test-weekday = From Monday to Friday
test-weekend = On Saturday or Sunday
test-abnormal = Abnormal
test-normal = Normal
test-not-borderline = Normal or abnormal, and not borderline
test-turns-abnormal = From normal to abnormal
test-turns-normal = From abnormal to normal
test-changes-sign = With a change of sign
test-peak = Higher than both neighbours
test-trough = Lower than both neighbours
# Variables: $kind
test-of-type = Of the type “{ $kind }”
# Variables: $name
test-named = Named “{ $name }”
test-other = Other than the question's event
# Variables: $span
test-starts-in = Starting in { $span }
# Variables: $indicator
test-affects = Moving the mean of { $indicator } by 10% or more from the week before
stat-sum = sum
stat-mean = mean
stat-median = median
stat-range = range
stat-sd = standard deviation (dividing by n)
stat-sample-sd = standard deviation (dividing by n − 1)
stat-min = lowest
stat-max = highest
stat-largest = largest in size
stat-first = first
stat-last = last
stat-longest = longest
stat-slope = daily slope from the first to the last
stat-fitted-slope = least-squares slope
stat-entropy = entropy in bits
by-day = by day
by-week = by ISO week
by-month = by month
by-quarter = by quarter
by-season = by quarter, over all years
by-thirty-days = in spans of 30 days
by-name = by name
by-parts = in equal parts
by-bins = in ten equal ranges of value
# Variables: $n
link-follows = the second starts 0 to { $n } days after the first ends
link-share = both affect one indicator
link-same-days = both are abnormal in just the same exams
link-coincide = both are unusual on one day, each with the percentage of their shared days on which they are

# Variables: $name, $first, $last, $n
step-event =
    { $n ->
        [one] The event “{ $name }” runs from { $first } to { $last }, which is { $n } day.
       *[other] The event “{ $name }” runs from { $first } to { $last }, which is { $n } days.
    }
# Variables: $day
step-interrupted = It was interrupted on { $day }, but all its planned days count.
# Variables: $items
step-holds = The record has { $items }.
step-load = Count the events that are active on each day.
# Variables: $entries
step-profile = The profile gives: { $entries }.
# Variables: $span, $n
step-length = { $span } is { $n } days, with both ends counted.
# Variables: $name, $items, $names
step-affected = “{ $name }” moves the mean of { $items } by 10% or more from the week before: { $names }.
# Variables: $period, $items
step-window = { $period }: { $items }.
# Variables: $test, $n, $items
step-kept = { $test }: { $n } of the { $items }.
# Variables: $items, $how, $groups
step-grouped = The { $items } fall, { $how }, into { $groups }.
# Variables: $name
step-example = Take “{ $name }”.
# Variables: $items, $values
step-each = The same for each gives, for { $items }: { $values }.
# Variables: $stat, $items, $value
step-stat = The { $stat } of the { $items } is { $value }.
# Variables: $stat, $items, $value, $name
step-picked = The { $stat } of the { $items } is { $value } ({ $name }).
# Variables: $value
step-only = Its value is { $value }.
# Variables: $items
step-steps = Subtracting each from the one after it gives { $items }.
# Variables: $items
step-percent-steps = From each day to the next there are { $items }, in percent.
# Variables: $items
step-intervals = Between them there are { $items } of date, in days.
# Variables: $items
step-runs = They form { $items } without a break.
step-smooth = Replace each reading with the mean of it and up to six before it.
# Variables: $span, $items
step-residuals = Draw a line through the first and last readings of { $span }, and take its distance from { $items }.
# Variables: $items
step-deviations = Take the distance outside the reference range, which { $items } can give.
# Variables: $items
step-relative-deviations = Take the distance outside the reference range as a share of its width, which { $items } can give.
# Variables: $n
step-lags = Take the size of Pearson's r, with the second indicator 1 to { $n } days earlier.
# Variables: $values
step-ranked = From highest to lowest: { $values }.
# Variables: $items, $names
step-taken = Keep { $items }: { $names }.
# Variables: $n
step-distinct =
    { $n ->
        [one] They have { $n } different name.
       *[other] They have { $n } different names.
    }
# Variables: $items
step-in-both = In both: { $items }.
# Variables: $items
step-in-first-only = In the first and not the second: { $items }.
# Variables: $items
step-in-one-only = In one and not the other: { $items }.
# Variables: $link, $items
step-pairs = Pair them where { $link }: { $items }.
# Variables: $sum
step-sum = Then { $sum }.
# Variables: $sum
step-difference = The difference: { $sum }.
# Variables: $from, $to, $percent
step-change = The change from { $from } to { $to } is { $percent }%.
# Variables: $from, $to, $n
step-days-between =
    { $n ->
        [one] From { $from } to { $to } is { $n } day.
       *[other] From { $from } to { $to } is { $n } days.
    }
# Variables: $n
step-overlap =
    { $n ->
        [one] They have { $n } day in common.
       *[other] They have { $n } days in common.
    }
# Variables: $value
step-size = Its size is { $value }.
# Variables: $low, $high, $value
step-held = Held between { $low } and { $high }, it is { $value }.
# Variables: $value
step-not-below-zero = Counting no less than 0, it is { $value }.
# Variables: $items
step-each-less = Take that difference for each of { $items }.
# Variables: $items
step-each-divided = Divide each of { $items } by that.
# Variables: $items
step-each-change = Take the change from that mean, in percent, for each of { $items }.
# Variables: $items
step-each-size = Take the size of each of { $items }.
# Variables: $value
step-field = The record gives: { $value }.

lack-indicator = The record has no indicator of the name that the question gives.
lack-event = The record has no event of the name that the question gives.
# Variables: $indicator
lack-readings = The record has no device readings of { $indicator }.
# Variables: $indicator
lack-results = No exam in the record has { $indicator }.
# Variables: $span
lack-in-span = The record has nothing for { $span }.
lack-field = The record does not give the detail that is asked for.
lack-nothing = The last step leaves nothing to go on with.
lack-undefined = The next step would divide by zero.
lack-slot = A date or a limit that this kind of question needs was not found in its text.
working-needs-model = The answer rests on the simulator's own effects, baselines or medications, which are not published.
working-needs-affected = The answer rests on the simulator's own list of the indicators that an event affects, which is not published.
working-needs-groups = The answer rests on which indicators belong to a group, which is not published.
working-no-recipe = No rule is known for this kind of question.
working-unknown-limit = This figure is ours. The limit by which the publisher calls a slope stable is not known.
# Variables: $nth, $all
working-alternative = The publisher's rule is uncertain here. These steps follow number { $nth } of { $all } possible rules, which is the first to agree.
# Variables: $all
working-no-alternative = The publisher's rule is uncertain here, and none of { $all } possible rules agrees. These steps follow the likeliest.
working-namesakes = Several events have this name, and the question does not say which it means. Each was tried.

wqa-our-measure = These figures are ours. The authors' rule is not published, so they are not compared with the answer.
wqa-unmatched = This figure is ours, and does not single out the published option. A prompt's readings are rounded, which can move it.
wqa-only-context = No rule for this question can be applied, so these steps only describe its data.
# Variables: $signal
wqa-not-shown = { $signal }: the prompt shows no readings in the window.
# Variables: $signal, $n, $span, $value
wqa-mean =
    { $n ->
        [one] { $signal }: the mean of { $n } reading in { $span } is { $value }.
       *[other] { $signal }: the mean of { $n } readings in { $span } is { $value }.
    }
# Variables: $signal, $n, $span, $value
wqa-median =
    { $n ->
        [one] { $signal }: the median of { $n } reading in { $span } is { $value }.
       *[other] { $signal }: the median of { $n } readings in { $span } is { $value }.
    }
# Variables: $sum
wqa-per-step = Heart rate per 1,000 steps: { $sum }.
# Variables: $value
wqa-rounded = Rounded as the options are, that is { $value }.
# Variables: $sd, $low, $high
wqa-band = Its band, 1.5 standard deviations of { $sd } either side, runs from { $low } to { $high }.
# Variables: $n, $value
wqa-earlier =
    { $n ->
        [one] The mean of the { $n } earlier reading is { $value }.
       *[other] The mean of the { $n } earlier readings is { $value }.
    }
# Variables: $span, $above, $below
wqa-outside = Days outside the band in { $span }: { $above } above it, and { $below } below.
# Variables: $n
wqa-runs =
    { $n ->
        [one] The days outside the band form { $n } run.
       *[other] The days outside the band form { $n } runs.
    }
# Variables: $span, $day, $value
wqa-largest-run = The largest run outside the band is { $span }. It goes furthest on { $day }, to { $value }.
# Variables: $day, $n
wqa-returns =
    { $n ->
        [one] It is back inside on { $day }, { $n } day later.
       *[other] It is back inside on { $day }, { $n } days later.
    }
wqa-does-not-return = It is not back inside within the window.
# Variables: $means
wqa-weeks = The weekly means are { $means }.
# Variables: $n, $value
wqa-slope = The least-squares slope of the { $n } readings is { $value } a week.
# Variables: $signals, $span, $rho, $n
wqa-rho = { $signals }: Spearman's ρ in { $span } is { $rho }, over { $n } days.
# Variables: $span
wqa-no-rho = { $span } has too few days with both readings, or too little change, for a correlation.
wqa-rho-scale = The authors kept patterns with a ρ of at least 0.5 in size, and one sign in both halves.
# Variables: $letter, $signals, $rho, $n
wqa-option-rho = Option { $letter } ({ $signals }): Spearman's ρ is { $rho }, over { $n } days.
# Variables: $letter, $signals, $rhos, $mean
wqa-option-rhos = Option { $letter } ({ $signals }): the three ρ are { $rhos }, and the mean of their sizes is { $mean }.
wqa-below-all = In the cohort, the window's mean is below p10.
wqa-above-all = In the cohort, the window's mean is at p90 or above.
# Variables: $low, $high
wqa-between = In the cohort, the window's mean is between { $low } and { $high }.
# Variables: $name, $sum
wqa-derived = { $name }, from the blood panel: { $sum }.
# Variables: $flags
wqa-flagged = Past common cut-offs, which are not the benchmark's and are no diagnosis: { $flags }.
# Variables: $n
wqa-none-flagged =
    { $n ->
        [one] Of { $n } marker with common cut-offs, which are not the benchmark's, none is past its own.
       *[other] Of { $n } markers with common cut-offs, which are not the benchmark's, none is past its own.
    }
# Variables: $n
n-lengths =
    { $n ->
        [one] { $n } length
       *[other] { $n } lengths
    }
# Variables: $indicator, $n, $days
working-sparse = This record has readings of { $indicator } on only { $n } of { $days } days.
# Variables: $names, $n
n-and-more = { $names }; and { $n } more
n-nothing = none
