# Variables: $file
report-among-files = { $file } is a Vitalscope report, which is a whole run. Open it by itself.
no-questions = it holds no questions
needs-questions = The ids in these predictions are from no published bank. Name theirs with --questions BANK.
# Variables: $bank
withheld-cannot-score = { $bank } has no answers, so it cannot be scored. Use its -with-answers file once that is out, or “vitalscope check” until then.
# Variables: $file, $detail
cannot-write = { $file } cannot be written ({ $detail }). Check the path and its permissions.
# Variables: $file
other-kind-of-file = { $file } holds something other than what this command writes, so it was left as it is. Give another path, or remove that file first.
# Variables: $file
already-running = Another run is writing { $file }. Wait for it, or give --out another path.
# Variables: $file, $line
not-our-rows = { $file }, line { $line }, is not a row that this version of “vitalscope run” writes, so the file was left as it is. Give --out another path.
# Variables: $file, $reason
cannot-resume = The run in { $file } cannot be resumed: { $reason }. Use its settings, or give --out another path.
# Variables: $path
unsafe-path = The Hub lists a file outside the dataset's folder ({ $path }), so it was not saved.
# Variables: $file
not-a-pack-index = { $file } is not the index of a pack that this release reads, so it was left as it is. Give an empty folder.
# Variables: $name
explain-needs-file = { $name } cannot be explained by its name. Give a file: one person's questions, or WearableQA_raw.json.
# Variables: $facets
bad-filter = write FACET=VALUE, where FACET is one of: { $facets }
# Variables: $file, $detail
not-the-raw-file = { $file } is not WearableQA's raw file ({ $detail }). Give WearableQA_raw.json from the authors' repository, or a file in its shape.
# Variables: $reason
left-on-hub = Left out: { $reason }
verify-manifest = ESL-Bench's manifest lists its batches
# Variables: $batch
verify-banks = Batch { $batch }: every bank can be read
# Variables: $batch, $person
verify-record = Batch { $batch }: the record of { $person } can be read
verify-table = WearableQA's table has the expected columns
verify-prompt = One of its prompts costs under 3 MB, and parses
verify-same-prompts = Prompts rendered from the raw file equal the table's
# Variables: $n, $commit
seen-batches = { $n } batches at commit { $commit }
# Variables: $bank, $n, $sound, $answered
seen-bank = { $bank }: { $n } questions, { $sound } with text and a listed person, { $answered } with answers
# Variables: $device, $lab, $events, $ranges
seen-record = { $device } device and { $lab } lab indicators, { $events } events, { $ranges } reference ranges
# Variables: $n, $whole
seen-table = { $n } questions, { $whole } with ten options, an answer, a taxonomy and a person
# Variables: $n
seen-series = { $n } series in the first prompt
# Variables: $n
seen-equal = { $n } of the first 3 are equal
# Variables: $benchmark
no-batch-with-tools = This run on { $benchmark } answers the model's tool calls, which a batch service cannot. Use “vitalscope run”.
# Variables: $file
would-overwrite = { $file } is among the files that are read, and would be lost. Write to another path.
# Variables: $facets
no-such-facet = Differences can be split by one of { $facets }.
# Variables: $n
reward-needs-judge = A reward must be checkable, and a judge is needed for { $n } of this bank's questions. Leave them out with bank.filter(needs_judge=False).
# Variables: $people
too-few-to-split = That share of { $people } people leaves one half with nobody. Give a share between 0 and 1 that leaves someone in each.
# Variables: $n, $batches, $flags
pack-is-full = The pack is full, so it lacks { $n } of the files of { $batches }, which the site will take from the Hub. To leave those out whole, make a new pack with { $flags }.
# Variables: $n, $batches
no-batch-fits = The pack is full, so it lacks { $n } of the files of { $batches }, which the site will take from the Hub. No batch is whole. Choose one with --batch, or raise --max-size or --max-files.
# Variables: $files, $size, $largest
past-host-limits = This folder has { $files } files and takes { $size }, and its largest file takes { $largest }. Some free hosts refuse 10,000 files, 1 GB, or a file of 25 MiB. Make a new pack of fewer batches with --batch.
# Variables: $folder
no-pack = { $folder } holds no pack that this release reads. Name the folder that “vitalscope pack” wrote.
