### Practice data, and the sandbox in which a made person's events can be changed.

one-event-about = An effect builds up along an S-curve, holds while the event lasts, and then dies away. A model sees only the noisy readings, and has to work back to that curve. Change an event of this made-up person, and see what follows.
only-an-illustration = This is our own simulator, which follows the authors' description. The real records do not publish their baselines or their events' numbers.
open-sandbox = Open the sandbox
sandbox = Sandbox
practice-title = Practise on fresh people
practice-about = Any seed gives 20 made-up people and 2,000 questions, which this browser makes with no download. Each can be answered from the record, and none needs a judge.
practice-batch = Practice data
open-practice = Open it
use-practice = Use its questions
bad-seed = A seed is a whole number, from 0 up.
shown-unedited = This tab shows the person as they were made, without your edits.
add-event = Add an event
choose-one = Choose…
undo = Undo
undo-all = Undo all
remove-event = Remove this event
restore-event = Put it back
event-was-removed = removed
event-was-added = added
event-was-edited = edited
# Variables: $day
event-starts = Starts on { $day }
# Variables: $n
event-lasts =
    { $n ->
        [one] Lasts { $n } day
       *[other] Lasts { $n } days
    }
# Variables: $percent
event-strength = Strength: { $percent }%
event-not-stopped = Not interrupted
# Variables: $day
event-stopped = Interrupted on { $day }
drag-event = Drag the bar to move the event, or its end to change its length.
# Variables: $indicator, $event
curve-label = { $indicator }: its readings, and the true curve of { $event }
legend-readings = readings
legend-truth = true curve, without noise
legend-effect = this event's share
legend-ghost = readings before your edits
split-title = One reading, taken apart
split-day = Day
split-baseline = Baseline
split-saturation = Saturation and rounding
split-noise = Noise
split-reading = Reading
split-unrecorded = Nothing was recorded on this day. This is what a reading would have been.
changes-title = Answers that changed
changes-none-yet = Change an event, and the questions whose answers change are listed here.
# Variables: $n, $all
changes-count = Changed: { $n } of { $all }.
failed-no-event = its event is gone
failed-gate = no longer passes its gate: the cause is not clear
failed-unclear = no longer has one answer
answer-was = was
answer-now = now
take-person = Take this person away
download-person = All files and questions (zip)
take-person-about = With events.json, this command makes the same person:
add-it = Add
practice-seed = Seed
