### The working of a made WearableQA question.

# Variables: $changes, $sd
wqa-weekly-changes = From week to week that is a change of { $changes } standard deviations of { $sd }.
# Variables: $span, $value, $sd, $change
wqa-against-baseline = Its baseline, { $span }, has a mean of { $value } and a standard deviation of { $sd }, so the change is { $change } standard deviations.
# Variables: $markers
wqa-against-cut-offs = The blood panel against the question's cut-offs: { $markers }.
# Variables: $shown, $withheld
wqa-follows-with = The two moved together, so the week in which { $shown } is highest is the highest for { $withheld } too, and likewise the lowest. The withheld readings bear that out, or the question would not have been kept.
# Variables: $shown, $withheld
wqa-follows-against = The two moved in opposite ways, so the week in which { $shown } is lowest is the highest for { $withheld }, and the other way round. The withheld readings bear that out, or the question would not have been kept.
# Variables: $size
wqa-effect = Gate of effect: the size of ρ is { $size }, with one sign in both halves, and 0.5 is needed.
# Variables: $margin, $least
wqa-lead = It leads the next option by { $margin }, and { $least } is needed.
# Variables: $percent
wqa-robustness = Gate of robustness: that holds in { $percent }% of 30 bootstrap samples, and 80% is needed. It also holds with any one day left out.
# Variables: $margin, $least
wqa-margin = The nearest figure lies { $margin } standard deviations from the edge of its class, and the gate of robustness needs { $least }.
# Variables: $margin, $least
wqa-rho-margin = The nearest figure lies { $margin } from the edge of its class, and { $least } is needed.
# Variables: $margin, $least
wqa-rounding-margin = The figure lies { $margin } of a step from being rounded otherwise, and the gate of robustness needs { $least }.
# Variables: $rate
wqa-reality = Gate of reality: with the signals taken from different people, the pattern passes { $rate } times as often as within one person. At most 0.2 is allowed.
wqa-only-one-gate = The other two gates are for correlations.
# Variables: $letters, $fault
wqa-ruled-out = { $letters }: { $fault }.
# Variables: $letter
wqa-of-neighbour = { $letter } is the answer for the 28 days before.
wqa-too-low = too low
wqa-too-high = too high
wqa-weaker = a weaker correlation than the winner's
wqa-first-half = the wrong count in the first half
wqa-second-half = the wrong count in the second half
wqa-side = the wrong side of the band
wqa-longest-run = the wrong length of the longest run
wqa-run-count = the wrong number of runs
wqa-days-to-return = the wrong number of days to return
# Variables: $week
wqa-into-week = the wrong change into week { $week }
wqa-sign = the opposite sign
wqa-strength = the wrong strength
wqa-halves = the wrong comparison of the halves
wqa-highest-week = the wrong week for the highest mean
wqa-lowest-week = the wrong week for the lowest mean
# Variables: $signal
wqa-change = the wrong change in { $signal }
# Variables: $signal
wqa-place = the wrong place of { $signal } in the cohort
wqa-flags = the wrong number of flagged markers
