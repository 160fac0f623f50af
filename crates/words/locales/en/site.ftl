### The frame of the site, its home page, and words that every view uses.

home = Home
nav-score = Score
nav-learn = Learn
nav-quiz = Quiz
sections = Sections
skip-to-content = Skip to content
switch-theme = Switch between light and dark
data-source = Data source
demo-banner = Demo: every person, reading and question here is made up.
leave-demo = Go to the real data
folder-banner = Showing a folder on this computer, not Hugging Face.
# Variables: $host
hub-banner = Showing data from { $host }, not from Hugging Face.
# Variables: $host
raw-banner = WearableQA's raw file comes from { $host }.
disclaimer = Vitalscope is unofficial, and is not medical advice. Its code is under the MIT licence; the data belongs to its publishers.
no-such-page = There is no such page
no-such-page-about = The address may be cut short or mistyped.
page-crashed = Vitalscope met a fault of its own. Reload the page: your saved runs are intact.
home-title = Look inside two health benchmarks
home-lead = See each person's timeline beside the questions asked about it. Drop in a model's predictions to get the official score, and the reason for every point.
home-score = Score predictions
home-sample = See a scored sample
home-private = Everything runs in your browser. Your predictions never leave it.
home-teach = Teach a class
home-teach-about = A short guide, and a person whose life the class can change.
loading = Loading…
cancel = Cancel
close = Close
change = Change
save = Save
copy = Copy
copied = Copied.
not-copied = This browser lets the page use no clipboard. Copy this yourself:
try-again = Try again
resume = Resume
# Variables: $size
download-size = Download { $size }
use-demo = Use the made-up demo
use-folder = Open a downloaded folder
previous = Previous
next = Next
# Variables: $first, $last, $all
showing = { $first }–{ $last } of { $all }
# Variables: $n, $all
one-of = { $n } of { $all }
search = Search
any = Any
nothing-found = Nothing matches.
storage-title = Offline use and storage
storage-about = What this browser keeps, so that the site is quick and works with no network.
cache = Cache
# Variables: $size
cache-holds = Downloaded data takes { $size }. Clearing it keeps your runs, marks and verdicts, and removes the quizzes that were saved for offline use.
clear-cache = Clear the cache
folder-about = Where Hugging Face is blocked, download the datasets elsewhere and open their folder here. It is read in place until you reload, and nothing is uploaded, whatever the browser's prompt says.
choose-folder = Choose a folder
# Variables: $n
folder-open =
    { $n ->
        [one] A folder with { $n } data file is open.
       *[other] A folder with { $n } data files is open.
    }
close-folder = Close the folder
# Variables: $event
home-question = By how much did my resting heart rate change during “{ $event }”, against the week before?
# Variables: $mean
home-step-before = The mean of the 7 days before it is { $mean } bpm.
# Variables: $n, $mean
home-step-during = The mean of its { $n } days is { $mean } bpm.
# Variables: $change
home-step-answer = So the answer is { $change } bpm.
home-example = A made-up person
home-more = See more like it
# Variables: $date
pack-banner = The Hub cannot be reached. Showing this site's own copy of the data, from { $date }.
site-saving = The site is being saved for offline use.
site-saved = The site and its demo are saved, and work with no network. So does what you have opened, while the cache holds it.
site-not-saved = The site could not be saved, and will not open without a network. Either it is on plain HTTP, or the browser's storage is full or refused.
# Variables: $n
clear-cache-confirm =
    { $n ->
        [one] This also removes { $n } quiz that was saved for offline use. Clear the cache?
       *[other] This also removes { $n } quizzes that were saved for offline use. Clear the cache?
    }
winding-down = Finishing the calls under way, which are paid for.
stop-now = Stop without them
# Variables: $values
unusable-in-address = The address asks for { $values }, which this view does not have. It shows the nearest or the usual in its place.
# Variables: $value
unknown-choice = { $value } (not available)
home-explore = Explore a timeline
home-explore-about = Years of readings and events, and the questions about them.
home-quiz = Set a quiz
