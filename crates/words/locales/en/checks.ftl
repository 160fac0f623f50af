### Findings about a run, and their cures.

blocking = Blocking
warning = Warning
# Variables: $n
found-foreign =
    { $n ->
        [one] { $n } id is not in this bank.
       *[other] { $n } ids are not in this bank.
    }
cure-bank = Check that this is the bank that the run answered, and remove the lines of any other.
# Variables: $n, $bank
found-rows-refused =
    { $n ->
        [one] The file has row numbers and no ids, and in { $n } row its logged gold is not that of { $bank }. It was not matched.
       *[other] The file has row numbers and no ids, and in { $n } rows its logged gold is not that of { $bank }. It was not matched.
    }
# Variables: $n, $verified
found-by-row =
    { $n ->
        [one] { $n } reply was matched by row number, as the file has no ids. The logged gold confirms { $verified }.
       *[other] { $n } replies were matched by row number, as the file has no ids. The logged gold confirms { $verified }.
    }
cure-rows = Row numbers hold only for the whole dataset in its published order. Log each question's id to be sure.
# Variables: $n
found-repeated =
    { $n ->
        [one] { $n } id has more than one reply. The last usable one is scored here; ESL-Bench's own service counts them all.
       *[other] { $n } ids have more than one reply. The last usable one is scored here; ESL-Bench's own service counts them all.
    }
cure-repeated = Keep one line for each id, as the clean submission does.
# Variables: $n
found-empty =
    { $n ->
        [one] { $n } answer is empty or null.
       *[other] { $n } answers are empty or null.
    }
cure-empty = Run these again or leave them out. One empty answer gets a whole ESL-Bench upload refused.
# Variables: $n
found-not-text =
    { $n ->
        [one] { $n } answer is a number, boolean or list, and not a string.
       *[other] { $n } answers are a number, boolean or list, and not a string.
    }
cure-not-text = Write every answer as a string. One that is not gets the whole upload refused.
# Variables: $n
found-bad-lines =
    { $n ->
        [one] { $n } line or file could not be read, and the rest was.
       *[other] { $n } lines or files could not be read, and the rest was.
    }
cure-bad-lines = Mend or remove each.
# Variables: $n, $points
found-missing =
    { $n ->
        [one] { $n } question has no reply. Each counts as 0, which costs up to { $points } points.
       *[other] { $n } questions have no reply. Each counts as 0, which costs up to { $points } points.
    }
cure-missing = Run the missing ids, give both files together, and make the clean submission from them.
# Variables: $n
found-gold-differs =
    { $n ->
        [one] For { $n } reply the gold in the file is not the bank's.
       *[other] For { $n } replies the gold in the file is not the bank's.
    }
cure-gold-differs = Check the bank. If the task shuffled its options, its letters are not the dataset's, and this score is wrong.
# Variables: $n
found-failed =
    { $n ->
        [one] { $n } request failed.
       *[other] { $n } requests failed.
    }
cure-failed = Run these again. In WearableQA they are wrong. In ESL-Bench they are left out of the score here, but count as 0 if left out of an upload.
# Variables: $n
found-cut-off =
    { $n ->
        [one] { $n } reply was cut off at the token limit.
       *[other] { $n } replies were cut off at the token limit.
    }
cure-cut-off = Raise the limit, and run these again.
# Variables: $n
found-unseen =
    { $n ->
        [one] { $n } reply states an answer in a form that the scorer will not see.
       *[other] { $n } replies state an answer in a form that the scorer will not see.
    }
cure-unseen = End each reply with one plain line, “ANSWER: …”, with no bold and an ASCII colon.
# Variables: $n
found-no-line =
    { $n ->
        [one] { $n } reply has no clear answer line.
       *[other] { $n } replies have no clear answer line.
    }
cure-no-line = Ask the model to end with “ANSWER: …”. Without it, the scorer picks what it can from the whole reply.
# Variables: $n
found-wrong-type =
    { $n ->
        [one] { $n } answer is not of the type asked for.
       *[other] { $n } answers are not of the type asked for.
    }
cure-wrong-type = Give one number, or true or false, as the question asks.
# Variables: $n
found-give-up =
    { $n ->
        [one] { $n } numeric reply has a give-up phrase, such as “no data” or “429”, and no number on an answer line.
       *[other] { $n } numeric replies have a give-up phrase, such as “no data” or “429”, and no number on an answer line.
    }
cure-give-up = Such a reply scores 0 unless it holds the right number. Put the number on an answer line.
# Variables: $n, $ids
fault-touches =
    { $n ->
        [one] It affects { $n } question, including: { $ids }.
       *[other] It affects { $n } questions, including: { $ids }.
    }
found-not-uploadable = ESL-Bench takes one plain JSONL file, with an “id” and an “answer” on each line, and this is not one.
cure-not-uploadable = Download the clean submission from this run's report on the site, and upload that.
# Variables: $n
found-repeated-in-bank =
    { $n ->
        [one] The bank itself repeats an id { $n } time. A reply is scored against the last question with its id, and the others count as missing.
       *[other] The bank itself repeats an id { $n } times. A reply is scored against the last question with its id, and the others count as missing.
    }
cure-repeated-in-bank = Check that the bank is the published file, and not several joined together.
# Variables: $n
found-retried =
    { $n ->
        [one] { $n } id has a failed or empty line beside another. The best is scored here; ESL-Bench's own service counts them all.
       *[other] { $n } ids have a failed or empty line beside another. The best is scored here; ESL-Bench's own service counts them all.
    }
# Variables: $n
found-out-of-steps =
    { $n ->
        [one] The agent ran out of steps on { $n } question, which counts as wrong.
       *[other] The agent ran out of steps on { $n } questions, which count as wrong.
    }
cure-out-of-steps = The clean submission leaves them out. To allow more steps, start a new run with a higher limit.
