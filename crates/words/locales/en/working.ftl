### A question's working, a wrong reply's slip, and the data check's recomputed answers.

working = Working
# Variables: $ours
verdict-agrees = ✓ This agrees with the published answer: { $ours }.
# Variables: $ours, $published
verdict-differs = These steps give { $ours }, and the published answer is { $published }. The difference may lie in our rule, in this copy of the record, or in the answer.
verdict-lacks-data = The record lacks the data.
verdict-needs-unpublished = This needs unpublished data.
verdict-measured = Measured, and not checked.
verdict-context = Context only.
verdict-none = There is no working.
first-step = Show the first step
next-step = Next step
show-outcome = Show the outcome
key-next-step = Show the next step of the working
choose-a-step = Choose a step to see it on the chart.
step-confirmed = The publisher lists this value too
used-caption = What this step used
used-item = Item
used-value = Value
step-inset = A chart of this step
# Variables: $slip
consistent-with = This reply is consistent with { $slip }.
# Variables: $answer
slip-gives = With that slip, and no other of the usual ones, the steps below give { $answer }. It need not be what the model did.
slip-steps = Why this reply may be wrong
slip-legend = On the chart, the slip's marks are dashed or hollow.
slips-title = How this run goes wrong
slips-about = Each wrong number or list is worked again from the record, with one usual slip at a time. A reply is listed here only if the working agrees with the published answer, just one slip reproduces the reply, and the match is closer than chance would give.
# Variables: $replies, $people, $size
slips-download =
    { $replies ->
        [one] { $replies } wrong reply needs the records of { $people }, which take up to { $size } to download.
       *[other] { $replies } wrong replies need the records of { $people }, which take up to { $size } to download.
    }
# Variables: $n
n-people =
    { $n ->
        [one] { $n } person
       *[other] { $n } people
    }
slips-start = Look for slips
# Variables: $checked, $found
slips-tally =
    { $checked ->
        [one] Of { $checked } wrong reply checked, { $found } fit one slip.
       *[other] Of { $checked } wrong replies checked, { $found } fit one slip.
    }
# Variables: $done, $all
slips-progress = { $done } of { $all } people done.
slips-lost = Points lost
recomputed-title = Published answers, recomputed
# Variables: $all, $agree, $differ
recomputed-tally = Published answers: { $all }. Agreeing with their working: { $agree }. Differing: { $differ }.
everyone = Everyone
draft-recomputed = Recomputing this answer from the published record gives another value. The rule used is Vitalscope's reconstruction, and may not be yours.
