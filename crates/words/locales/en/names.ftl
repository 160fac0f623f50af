### Names of things: facets and their values, formats, and the words on charts and in tables.

slice = Slice
score = Score
interval-95 = 95% interval
by-question = By question
by-dimension = By dimension
inducement = Inducement
date = Date
lab = lab
abnormal = abnormal
withheld = withheld from the model
no-reading = no reading
no-readings-here = No numeric readings in this range
# Variables: $value, $mean
readout = { $value } (7-day { $mean })
# Variables: $value, $day
lab-readout = lab { $value } on { $day }
# Variables: $low, $high
span-of = { $low } to { $high }
made-up = made-up demo data
# Variables: $id
commit = commit { $id }
local-folder = a local folder
# Variables: $file, $format, $n, $id, $answer
recognised =
    { $n ->
        [one] { $file }: { $format }, { $n } reply; id from “{ $id }”, reply from “{ $answer }”.
       *[other] { $file }: { $format }, { $n } replies; id from “{ $id }”, reply from “{ $answer }”.
    }
format-map = a JSON map from ids
format-xlsx = an Excel workbook
format-esl-request = an ESL-Bench request body
format-esl-report = an ESL-Bench harness report
format-openai-batch = an OpenAI or vLLM batch
format-anthropic-batch = an Anthropic batch
format-gemini-batch = a Gemini batch
practice-data = practice data made by Vitalscope
practice-notice = This is practice data made by Vitalscope. It is no part of the benchmark, and scores on it cannot be compared with the leaderboard's.
