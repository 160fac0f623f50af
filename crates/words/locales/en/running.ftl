### Asking a model.

# Variables: $runner
run-by-us = The replies were collected by { $runner }, and not by the benchmark's own harness.
# Variables: $n, $model, $server
plan-questions =
    { $n ->
        [one] { $n } question will go to { $model } at { $server }.
       *[other] { $n } questions will go to { $model } at { $server }.
    }
# Variables: $calls, $tokens
plan-without-tools =
    { $calls ->
        [one] That is { $calls } call, with about { $tokens } input tokens in all.
       *[other] That is { $calls } calls, with about { $tokens } input tokens in all.
    }
# Variables: $least, $most, $tokens
plan-with-tools = That is from { $least } to { $most } calls. The first for each question come to about { $tokens } input tokens in all. Each further call sends the conversation again, with what the tools found, so expect several times that.
# Variables: $size
plan-records = The records are up to { $size } to download.
# Variables: $n
plan-known =
    { $n ->
        [one] { $n } other has its reply already, and is not asked again.
       *[other] { $n } others have their replies already, and are not asked again.
    }
ask-a-model = Ask a model
ask = Ask
asking-sends = The question goes to that server, with as much of the person's record as the prompt holds or the model looks up. The gold answer does not.
tools-in-page = The model gets tools over the person's record. SQL is among them only on the command line.
more-settings = More settings
max-steps = Most calls for a question
max-tokens = Most tokens in a reply
max-total-tokens = Most tokens in all
reasoning-effort = Reasoning effort
run-a-model = Run a model
run-a-model-here = Run a model on this bank
run-a-model-about = Your browser asks any OpenAI-compatible endpoint, and scores the replies. Keep this page open. Each reply is saved as it arrives, so a run that stops can be continued.
no-predictions-yet = No predictions yet?
sample-size = Questions (empty for all)
sample-seed = Seed of the sample
plan-run = See what it takes
start-run = Start the run
continue-run = Continue the run
# Variables: $n
all-answered =
    { $n ->
        [one] The { $n } question has its reply.
       *[other] All { $n } questions have their replies.
    }
report-so-far = Open the report
save-replies = Download the replies
discard-replies = Discard the replies
discard-replies-confirm = Discard these replies? Asking again will cost again. A report that was made of them stays.
# Variables: $text, $field
not-a-number-for = “{ $text }” is not a number that “{ $field }” can take. A count is a whole number above 0.
temperature = Temperature
max-cost = Most cost in all
input-price = Price of 1M input tokens
output-price = Price of 1M output tokens
extra-body = Extra body, as a JSON object
own-headers = Headers, as Name: value
tools-offered = Tools (empty for all)
system-prompt = System prompt (empty for the usual one)
times-asked = Repeats
reply-was-cut-off = This reply was cut off at the limit on tokens.
formats-download = A format other than row downloads the authors' raw file, of 41 MB, once. The paper does not publish its prompts for statistics, charts or tools, so those inputs are ours.
what-is-sent = What is sent
sent-picture = The chart of the readings that the model is sent
sent-tools = The tools that it is offered
