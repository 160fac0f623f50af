### What went wrong with a file or a server, where, and what to do about it.

# Variables: $line, $detail
at-line = line { $line }: { $detail }
# Variables: $byte, $detail
at-byte = byte { $byte }: { $detail }
# Variables: $key
lacks-key = “{ $key }” is missing
ends-early = the file ends too early
# Variables: $size
larger-than = it is larger than { $size }
not-a-timeline = this is not a timeline
not-parquet = this is not a whole Parquet file
damaged-page = a page of one of its columns is damaged
# Variables: $codec
unknown-codec = its { $codec } compression is not supported; use Snappy, gzip, zstd or none
endless-listing = its listing never ends
wrong-digest = its SHA-256 is not the one that the authors published
# Variables: $file, $detail
damaged = { $file } cannot be read ({ $detail }). Try again; if it stays so, the file itself is faulty.
# Variables: $host, $file
unreachable = Could not reach { $host } for { $file }. Check your connection, and whether your network blocks it.
# Variables: $file, $status
denied = The server refused { $file } (HTTP { $status }). The dataset may have moved or become private.
# Variables: $file
not-found = { $file } was not found. It may have been moved or removed; check the address.
# Variables: $file
rate-limited = The server is limiting requests from your network, and refused { $file }. Wait five minutes, then try again.
# Variables: $file, $status
server-failed = The server failed to send { $file } (HTTP { $status }). Try again in a moment.
# Variables: $file
login-page = A web page came in place of { $file }. Your network may want you to sign in: do that in another tab, then try again.
# Variables: $file
cut-short = The download of { $file } stopped before its end, and nothing of it was kept. Check your connection and try again.
# Variables: $file
retrying = No luck with { $file }. Trying again…
# Variables: $file, $done, $total
so-far = { $file }: { $done } of { $total }
# Variables: $url
bad-address = “{ $url }” cannot be used. The address must start with https://, or with http://localhost or http://127.0.0.1.
# Variables: $origin
other-origin = This run was scored against { $origin }, which is not the source now in use. Open the site on that source to see its data.
# Variables: $file
lfs-pointer = { $file } is a Git LFS pointer, not the data. Run “git lfs install && git lfs pull” in its repository, then use the file again.
# Variables: $dataset, $path
not-in-folder = The open folder does not hold { $dataset }: it has no { $path }. Open the folder that you downloaded it to.
# Variables: $batch
no-such-batch = There is no batch { $batch } here. Choose one from the list of batches.
# Variables: $bank, $batch
no-such-bank = Batch { $batch } has no bank named { $bank }. Choose one from the batch's list of banks.
# Variables: $person
no-such-person = There is no person { $person } here. Choose one from the list.
# Variables: $id, $bank
no-such-question = { $bank } has no question { $id }. Choose one from its list.
# Variables: $size
row-group-consent = This copy of the table cannot be read in small pages, so the prompt comes with its whole group of rows: { $size }. That is kept, and its other questions then open at once.
needs-raw = This needs the authors' raw file. Load it, or open your own copy.
cancelled = Cancelled.
# Variables: $file
file-changed = { $file } cannot be read (it was moved or changed after it was chosen). Check the name, or save the file again.
no-files = No file was given. Choose a predictions file.
# Variables: $file, $detail
cannot-read = { $file } cannot be read ({ $detail }). Check the name, or save the file again.
# Variables: $file
empty-file = { $file } holds no replies. Check that the run finished writing it.
# Variables: $file
not-text = { $file } is not a predictions file: it is neither text nor an archive, workbook or Parquet table. Give JSONL with an id and an answer on each line.
# Variables: $file, $detail
not-predictions = { $file } is not a predictions file ({ $detail }). Give JSONL with lines like { "{" }"id": "…", "answer": "…"{ "}" }, or another accepted format.
no-header = it has no row naming an id and an answer column
not-a-record = this is not a record with an id and a reply
# Variables: $cells, $names
too-many-cells = { $cells } cells under { $names } headings; put quotes around a reply that holds the delimiter
# Variables: $file, $detail
bad-json = { $file } is not valid JSON ({ $detail }). Mend it there, or write the file again.
# Variables: $file
old-workbook = { $file } is an old or password-protected Office file. Save it as .xlsx or CSV, without a password.
# Variables: $file, $sheets
several-sheets = { $file } has predictions on several sheets ({ $sheets }). Save the one that you mean as a file of its own.
# Variables: $file
is-a-bank = { $file } is a question bank with its gold answers, not predictions. Give the file that your model's replies went to.
# Variables: $file
batch-input = { $file } is a batch's input file: it has requests and no replies. Give the batch's output file.
# Variables: $file
lm-eval-results = { $file } is lm-evaluation-harness's results summary, which holds no replies. Give the samples_*.jsonl that --log_samples writes beside it.
# Variables: $file
inspect-without-samples = { $file } is an Inspect log with no samples. Run the task again with samples logged.
# Variables: $file
checkpoint-meta = { $file } is an ESL-Bench checkpoint's description, which holds no replies. Give the .results.jsonl beside it.
# Variables: $file, $fields
no-known-fields = { $file } does not look like predictions: it has no id and no answer among its fields ({ $fields }). Give another file, or say which they are.
# Variables: $file, $fields
no-id-field = { $file } has no field with the question's id (it has: { $fields }). Say which it is, or write the file again with its ids.
# Variables: $file, $fields
no-reply-field = { $file } has no field that is clearly the reply (it has: { $fields }). Say which it is.
# Variables: $file, $fields
several-reply-fields = { $file } has several fields that could be the reply ({ $fields }). Say which to score.
# Variables: $file, $field, $fields
no-such-field = { $file } has no field “{ $field }” (it has: { $fields }). Choose one of those.
# Variables: $file, $limit
over-limit = { $file } is past a limit: { $limit }. Check that it is the right file, or keep only its ids and replies.
# Variables: $file, $rows
too-many-rows = { $file } is past a limit: it has more than { $rows } rows. Give one run at a time.
# Variables: $size
limit-unpacked = it unpacks to more than { $size }
# Variables: $size
limit-held = a workbook, or an archive inside another, may unpack to { $size }
# Variables: $n
limit-archives = archives may be nested { $n } deep
# Variables: $line, $size
limit-line = line { $line } is longer than { $size }
# Variables: $size
limit-replies = its replies come to more than { $size }
limit-nesting = its JSON is nested more than 127 deep
# Variables: $file
archive-cut-off = { $file } is cut off: the archive ends before its contents do. Download or copy it again, or wait until the run has finished writing it.
open-quote = a quoted reply starts here and the file ends inside it, so the file is cut off or a quote is not closed
# Variables: $file
needs-repeats = { $file } numbers its replies, and does not say which question each belongs to. Give the reviews file that evalscope wrote beside it, or say how many times each question was asked.
endpoint-bad-address = Give the model, and its address: https://…, or http://localhost… for one on this machine. Only the command line may use plain HTTP on a private network.
endpoint-bad-key = The key holds a space or a character that is not ASCII. Copy it again.
# Variables: $url
endpoint-unreachable = No reply from { $url }. Check the address, and that the server is running.
# Variables: $url
endpoint-unreachable-from-page = No reply from { $url }, and the browser does not say why. Check the address and the key, since some services turn a bad key away without a reply. The server must also allow this page's origin (CORS). The command line needs no CORS.
# Variables: $url
endpoint-unreachable-locally = No reply from { $url }, and the browser does not say why. Check that the server is running and allows this page's origin (CORS): set OLLAMA_ORIGINS for Ollama, or start LM Studio with --cors. From an https page, Chrome also needs your permission to reach this machine, which is in the site's settings, and Safari never allows it. The command line has none of these limits.
# Variables: $seconds
endpoint-timed-out = No reply came within { $seconds } seconds. If the server is slow or queues its calls, raise the time-out or make fewer calls at once.
# Variables: $status, $detail
endpoint-denied = The server refused the key (HTTP { $status }). Check it, and start again; the results so far are kept. The server said: { $detail }
# Variables: $status, $detail
endpoint-no-credit = The account has no credit left (HTTP { $status }). Add some, and start again; the results so far are kept. The server said: { $detail }
# Variables: $detail
endpoint-rate-limited = The server keeps limiting requests (HTTP 429). Start again later, with fewer calls at once; the results so far are kept. The server said: { $detail }
# Variables: $url, $model, $detail
endpoint-missing = { $url } has no such path, or no model “{ $model }” (HTTP 404). Check both. The server said: { $detail }
# Variables: $status, $detail
endpoint-status = The server gave no completion (HTTP { $status }). { $detail }
# Variables: $detail
verbatim = { $detail }
# Variables: $file, $done
so-far-unsized = { $file }: { $done }
needs-binary-readers = This file needs readers that have not been loaded. Reload the page, and try again.
# Variables: $file, $detail
not-a-bank = { $file } is not a questions file ({ $detail }). Give an ESL-Bench bank, or WearableQA's raw JSON, JSONL or Parquet.
needs-record = An ESL-Bench question is worked from its person's record. Give --record with the folder that holds their timeline.json.
# Variables: $folder
no-timeline-in-folder = { $folder } has no timeline.json, or an empty one. Give the folder of one person, which holds that file.
# Variables: $folder, $example
unknown-person-in-folder = { $folder } is not the record of anyone in this bank, going by its name and its profile.json. Give the folder of one of the bank's people, such as { $example }.
needs-whole-prompts = The working cannot be read from the Parquet table. Give WearableQA_raw.json, or a JSONL file of rendered prompts.
# Variables: $files
unclear-runs = It is unclear which of these files are one run: { $files }.
# Variables: $detail
endpoint-reasoning-effort = The server refuses this reasoning effort ({ $detail }). Some models take tools only with the effort “none”, which turns their reasoning off. On the command line, that is --reasoning-effort none.
# Variables: $folder, $person
no-record-in-folder = { $folder } has no folder { $person } with that person's timeline.json. Give the folder that holds a folder for each person.
# Variables: $steps
out-of-steps = The model was still calling tools at the limit of steps, which is { $steps }.
no-text-in-reply = The model's reply had no text.
cut-off-without-text = The model reached its limit of tokens before it wrote a reply.
# Variables: $n, $reason
run-given-up = The calls stopped after { $n } failures in a row; the results so far are kept. The last was: { $reason }
# Variables: $tokens
over-token-budget = The calls stopped at { $tokens } tokens, which reaches the limit. Raise it to go on.
# Variables: $setting, $was, $now
setting-changed = its { $setting } was { $was }, and is now { $now }
nothing-selected = No question passes all the filters together. Leave one out.
not-as-named = its content is not the one that its name stands for
# Variables: $file, $done, $total, $seconds
so-far-timed = { $file }: { $done } of { $total }, about { $seconds } s left
needs-pack = A search across people needs a pack of the dataset beside the site, and none serves this data. Whoever hosts the site can make one with “vitalscope pack”.
# Variables: $person
not-in-pack = The pack's copy of { $person } is missing or damaged. Try again; if it stays so, run “vitalscope pack” again.
# Variables: $facet, $bank
subset-unknown-facet = No question of { $bank } has a “{ $facet }”, so a sample cannot be shared out by it. Name another, such as dimension or category.
# Variables: $bank
subset-bank-changed = These questions were picked from another copy of { $bank }, or their link is incomplete. Open the whole bank, and pick them again.
# Variables: $facet
filter-unknown-facet = No question of this bank has a “{ $facet }”. Leave that filter out.
# Variables: $facet, $value, $nearest
filter-unknown-value = No question of this bank has { $facet }={ $value }. The nearest value is “{ $nearest }”.
# Variables: $place
endpoint-bad-header = Header { $place } needs a name and a value, in ASCII and on one line.
endpoint-bad-temperature = The temperature must be a number of 0 or more.
# Variables: $detail
endpoint-bad-extra-body = The extra body must be one JSON object, with its names in double quotes. The fault is at line and column { $detail }.
# Variables: $field
endpoint-reserved-field = The extra body cannot set “{ $field }”. Take it out, and use its own setting if it has one.
endpoint-broken-off = The connection ended before the reply did.
endpoint-endless = The reply went on past 128 MB. Set a limit on its tokens.
# Variables: $detail
endpoint-aborted = The server broke off its reply. The server said: { $detail }
# Variables: $detail
endpoint-filtered = The provider's content filter refused this question. The key is fine. The server said: { $detail }
# Variables: $detail
endpoint-too-long = This prompt does not fit the model's context. Use a longer context, or a shorter format. The server said: { $detail }
# Variables: $detail
endpoint-over-minute-limit = This one prompt is more than the account may send in a minute, so waiting cannot help. Use a higher tier, another model or a shorter format. The server said: { $detail }
# Variables: $model, $detail
endpoint-responses-only = “{ $model }” exists, but only in the Responses API, and Vitalscope uses chat completions. Choose another model, or a gateway that translates. The server said: { $detail }
# Variables: $setting, $detail
endpoint-setting-refused = The server refuses the { $setting } that you chose. Change it, or leave it out. The server said: { $detail }
# Variables: $cost
over-cost-budget = The calls stopped at a cost of { $cost }, which reaches the limit. Raise it to go on.
bad-prices = A cost needs the prices of both input and output, and no amount may be below 0.
stopped-by-user = Stopped as you asked. The results so far are kept.
# Variables: $before, $after
question-dropped = The server seems to have dropped the start of the conversation, and with it the question: it counted { $before } input tokens, and then { $after } for a longer one. Give the model a longer context, which for Ollama is OLLAMA_CONTEXT_LENGTH, and ask again.
# Variables: $name, $tools
no-such-tool = There is no tool “{ $name }”. Choose among these: { $tools }.
# Variables: $id
other-question = its questions were others, such as { $id }
# Variables: $input, $output
spent-tokens = Tokens so far: { $input } in and { $output } out.
# Variables: $input, $output, $cost
spent-cost = Tokens so far: { $input } in and { $output } out, which cost { $cost }.
# Variables: $input, $output
foreseen-cost = At your prices those input tokens cost about { $input }, and replies of 1,000 tokens each would add { $output }.
