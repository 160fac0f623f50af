### A record: its timeline, tables and keys.

timeline = Timeline
exams = Exams
events = Events
profile = Profile
profile-and-blood = Profile and blood panel
nothing-to-draw = This record has no readings or events to draw.
no-tracks = No tracks are shown. Add one to begin.
add-track = Add a track
find-indicator = Find an indicator, by word or abbreviation
zoom-in = Zoom in
zoom-out = Zoom out
pan-earlier = Earlier
pan-later = Later
reset-view = Show all
select-range = Select
as-table = Table
overlay-lab = Lab results
overlay-device = Device readings
# Variables: $track
move-up = Move { $track } up
# Variables: $track
move-down = Move { $track } down
# Variables: $track
remove-track = Remove { $track }
expand-events = Name every event
events-picture = Events as bars. The Events tab lists them.
minimap = The whole record, with the part in view marked
legend-daily = daily value
legend-mean = 7-day mean
legend-exam = exam
legend-lab = lab result in its reference range
legend-marked = days asked about
legend-event = chosen event
legend-cohort = cohort: median, 25–75% and 10–90%
interrupted = interrupted
# Variables: $n
days =
    { $n ->
        [one] { $n } day
       *[other] { $n } days
    }
zoom-to-event = Zoom to it
zoom-to-selection = Zoom to the selection
clear-selection = Clear the selection
measured-change = Measured change
not-a-cause = Each indicator's mean during the event, against the 7 days before. This is a measurement, not a cause: other events and noise are in it too.
no-change-measured = No indicator has readings both before and during this event.
indicator = Indicator
week-before = 7 days before
during = During
change-column = Change
selection-figures = Figures for the selection
readings = Readings
mean = Mean
median = Median
lowest = Lowest
highest = Highest
deviation = SD (sample)
slope = Slope a day
spearman = Spearman correlation
search-events = Search the events
event = Event
event-type = Type
first-day = First day
last-day = Last day
days-column = Days
search-exams = Search the results
exams-about = Abnormal results, marked ▲, come first. Under each value is its reference range.
exam-notes = Findings and recommendations
named = asked about
unit = Unit
no-profile = This record has no profile.
blood-panel = Blood panel
marker = Marker
value = Value
assumed-unit = Unit (assumed)
in-prompt = In the prompt
units-assumed = The dataset gives no names or units. These are assumed from its values.
keys-title = Keyboard shortcuts
key-zoom = Zoom in and out
key-pan = Move earlier and later
key-crosshair = Move the crosshair a day
key-select = Select days
key-select-mode = Make a drag select
key-events = Previous and next event
key-track = Choose a track
key-move-track = Move that track
key-remove-track = Remove that track
key-export = Save as PNG, SVG, CSV
key-questions = Next and previous question
pointer-help = Drag to move. Ctrl or ⌘ with the wheel, or a pinch, zooms. Shift and a drag, or a drag along the dates, selects.
# Variables: $day
interrupted-on = interrupted on { $day }; the gold answers count it to its planned end
borderline = borderline
# Variables: $name
is-not-in-record = “{ $name }” is named, but is not in the record.
first-day-shown = From
last-day-shown = To
bad-date = Type the year first, as in 2024-03-01 or 2024-03.
legend-step = the working's step
legend-selection = selected days
# Variables: $what, $person, $span
picture-title = { $what } of { $person }, { $span }
# Variables: $name, $span, $n, $mean, $lowest, $highest
selection-note = { $name }, { $span }: { $n } readings, mean { $mean }, lowest { $lowest }, highest { $highest }.
# Variables: $n
more-events = and { $n } more, in grey
# Variables: $day
values-on = Readings on { $day }
# Variables: $mean
selection-mean = selection mean { $mean }
# Variables: $wanted, $shown
nearest-days = { $wanted } cannot be shown. The nearest view is { $shown }.
