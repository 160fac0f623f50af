# Variables: $batch
old-demo = This link is out of date: the demo has other people and questions now, and no batch { $batch }. Choose its present batch.
other-maker = This is out of date: it was made by another version of the maker, and its seed now gives other people. Open the folder that “vitalscope make” wrote then, or start again from the seed.
# Variables: $id
needs-made-bank = The question { $id } is from a bank that was made with options of its own, or by another version of the maker, so its seed alone does not give it. Bring the bank's file: give its questions.jsonl to --questions, or open its folder on the site's Storage page.
# Variables: $person
needs-made-folder = { $person } cannot be made again from their id. Give the folder that holds their files.
# Variables: $file, $reason
not-made = { $file } could not be made. { $reason }
# Variables: $file, $detail
events-not-json = { $file } is not a JSON array of events ({ $detail }). Start from an events.json that “vitalscope make esl” or the sandbox wrote.
# Variables: $file, $most
too-many-events = { $file } has more than { $most } events. Leave some out.
# Variables: $file, $nth, $fault
bad-event = { $file }, event { $nth }: { $fault }
# Variables: $edit
bad-edit = The address holds an edit that cannot be made: “{ $edit }”. Undo it, or start again.
# Variables: $most
too-many-edits = An address holds at most { $most } edits. Undo some, or download the events and go on in that file.
# Variables: $person
cannot-be-made = { $person } is nobody whom this version can make.
# Variables: $key, $example
event-key-unreadable = { $key } is missing or cannot be read. Write it as in { $example }.
# Variables: $key, $least, $most
event-key-out-of-range = { $key } must be from { $least } to { $most }.
# Variables: $types
event-type-unknown = event_type must be one of { $types }.
# Variables: $id
event-id-repeated = an earlier event has the event_id { $id }. Give each its own.
# Variables: $name, $nearest
event-indicator-unknown = no indicator is named { $name }. The nearest is { $nearest }.
# Variables: $name
event-indicator-repeated = { $name } is listed twice. List it once.
# Variables: $name, $inputs
event-indicator-computed = { $name } is computed from { $inputs }, so no event moves it directly. Move one of those.
# Variables: $folder
folder-not-empty = { $folder } already holds something, and nothing is overwritten. Name a new folder, or delete that one.
# Variables: $most, $highest
too-many-people = A batch has from 1 to { $most } people, whose numbers run from 1 to { $highest }. Lower --people or --first-person.
events-of-one-person = A file of events is one person's. Leave out --people, and choose the person with --first-person.
# Variables: $file, $size
events-file-too-large = { $file } is larger than { $size }, which no file of events needs. Check that it is an events.json.
# Variables: $file
events-not-text = { $file } is not Unicode text. Save it as UTF-8.
maker-not-loaded = The part of the site that makes practice data could not be run. Check the connection, and reload the page.
# Variables: $percent
making-so-far = Making the questions: { $percent }%
# Variables: $file, $person, $row, $key, $text
cohort-misread = { $file }, row { $row } of { $person }: { $key } is “{ $text }”, which cannot be read. Write a date as in "2024-03-01", and a reading as a number without quotes.
cohort-has-no-windows = No question can be made of this cohort. A person needs 20 readings of one signal, such as rhr or steps, within 28 days, under user_histories.
nothing-to-twin = This file has no question that can have a twin. Give a raw file whose mcqs have ids, options and gold letters.
# Variables: $people, $windows
too-few-for-reality = There are no correlation questions. The third gate sets each person against others, so it needs at least { $people } people and { $windows } windows, and this cohort has fewer.
nothing-is-real = There are no correlation questions. No pair of signals passed in 20 windows, and five times as often within people as between them.
# Variables: $id
needs-made-file = The question { $id } was made from another cohort, or by another version of the maker, so its seed alone does not give it. Bring the file that “vitalscope make wearableqa” wrote: give it to --questions, or open it on the WearableQA page.
# Variables: $file
file-exists = { $file } exists already, and nothing is overwritten. Name a new file, or delete that one.
# Variables: $file, $size
cohort-too-large = { $file } is larger than { $size }, which is the most that a cohort may be. Leave some people out.
# Variables: $name
not-a-download = { $name } is made on your machine, and has no file to download. Write it with “vitalscope make wearableqa”.
