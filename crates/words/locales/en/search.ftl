### The search across people.

search-people = Search across people
search-people-about = Find who has an indicator, a condition or a kind of event, and see how the indicator moves around that event.
search-condition = Condition
search-event-type = Type of event
search-event-name = Words in the event's name
# Variables: $date
search-source = This searches the people in this site's pack of { $date }. The number after a choice is how many people have it.
# Variables: $n, $all
people-found = { $n } of { $all } people
# Variables: $n
matching-events =
    { $n ->
        [one] 1 matching event
       *[other] { $n } matching events
    }
line-up-hint = Choose an indicator and an event to line everyone's readings up on that event's start.
nothing-to-line-up = No one has device readings of this indicator in the days before such an event.
# Variables: $indicator, $events
lined-up-title = Change in { $indicator }, by day from the start of “{ $events }”
# Variables: $people, $events
lined-up-counts = People: { $people }. Events: { $events }.
# Variables: $days
lined-up-method = Each event is set against the mean of the { $days } days before it. A thin line is one person's mean over their events, and the bold line is the mean of the people. Other events may overlap these, so this shows no cause.
# Variables: $n
lined-up-left-out = Left out, for lack of readings or for another unit: { $n }.
