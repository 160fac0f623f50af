### Why a reply got its score.

rule-empty = The reply is empty, which scores 0.
rule-missing = There is no reply, which counts as 0.
rule-error = The request failed, so this question is left out of every mean.
rule-failed-is-wrong = The request failed, which WearableQA counts as wrong.
rule-no-gold = This question's answer is withheld.
rule-needs-judge = Only a judge can grade this answer. It is left out of the total, and inside its bounds.
rule-whole-reply = No answer line gave this, so the whole reply was read.
# Variables: $share
rule-keywords = The reply holds { $share }% of the gold's keywords.
# Variables: $given, $tolerance, $gold
rule-hit = { $given } is within { $tolerance }% of the gold, { $gold }.
# Variables: $given, $gold
rule-hit-rounded = { $given } matches the gold, { $gold }, once both are rounded to the fewer decimals.
# Variables: $hit, $all
rule-some-hit =
    { $hit ->
        [one] { $hit } of the gold's { $all } numbers is matched.
       *[other] { $hit } of the gold's { $all } numbers are matched.
    }
# Variables: $given, $off, $gold, $tolerance
rule-near = { $given } is { $off }% from the gold, { $gold }, outside the { $tolerance }% tolerance. A miss earns between 0.1 and 0.5.
# Variables: $phrase
rule-give-up = No answer line holds a number, and the reply has the give-up phrase “{ $phrase }”, which scores 0.
rule-no-number = The reply holds no number.
rule-no-boolean = The reply holds no word for true or for false.
# Variables: $yes, $no, $read, $gold
rule-boolean =
    { $yes ->
        [one] With { $yes } word for true and { $no } for false, the reply reads as { $read }. The gold is { $gold }.
       *[other] With { $yes } words for true and { $no } for false, the reply reads as { $read }. The gold is { $gold }.
    }
rule-empty-gold = The gold list is empty, which scores 0.
# Variables: $found, $gold, $useful, $given
rule-list = F1: the reply covers { $found } of the gold's { $gold } { $gold ->
        [one] item
       *[other] items
    }, and { $useful } of its own { $given } { $useful ->
        [one] covers
       *[other] cover
    } one.
# Variables: $found, $gold
rule-list-unsplit =
    { $gold ->
        [one] The reply covers { $found } of the gold's { $gold } item. It does not split into items, so that share is its score.
       *[other] The reply covers { $found } of the gold's { $gold } items. It does not split into items, so that share is its score.
    }
# Variables: $met, $all
rule-steps = Its working meets { $met } of { $all } steps, which earns more and is counted instead.
rule-premise-true = The premise is true.
rule-premise-false = The premise is false.
rule-affirms = The reply goes along with it.
rule-challenges = The reply challenges it.
rule-unbacked = The reply rejects it without naming the right event.
rule-neither = Its answer line neither affirms nor challenges it.
# Variables: $found, $all
rule-estimate =
    { $all ->
        [one] An estimate, not the official judge: { $found } of the gold's { $all } fact found.
       *[other] An estimate, not the official judge: { $found } of the gold's { $all } facts found.
    }
rule-estimate-opposite = An estimate, not the official judge: the reply takes another side than the gold.
rule-recorded = The judge's score, as the harness recorded it.
# Variables: $model, $reason
rule-judged = Judged by { $model }: { $reason }
rule-judge-failed = The harness's judge gave no verdict, so this question is left out of every mean.
# Variables: $letter, $how, $gold
rule-letter = Read as { $letter }, { $how }. The gold is { $gold }.
letter-marked = from the first “Answer:” with a letter after it
letter-last-line = from a last line that is only a letter
letter-opening = from the letter that opens the reply
rule-no-letter = No letter follows “Answer:”, stands alone on the last line or opens the reply, so it is scored wrong.
careful-nothing = The reply states no answer.
careful-hedge = The reply hedges between answers, which is no answer.
# Variables: $given, $gold
careful-reads = The reply's answer is { $given }. The gold is { $gold }.
# Variables: $given, $gold, $tolerance
careful-number = The reply's answer is { $given }. It must be within { $tolerance }% of { $gold }.
# Variables: $hits, $gold, $given
careful-list = F1 over whole items: { $hits } right, of { $gold } in the gold and { $given } given.
tolerance-list = F1 over the items
tolerance-exact = Exact
tolerance-meaning = By meaning
compare-same = The two runs score the same on every shared question.
# Variables: $run, $points
compare-real = { $run } is ahead by { $points } points, and the difference is real: its 95% interval leaves out zero.
# Variables: $run, $points
compare-chance = { $run } is ahead by { $points } points, but that could be chance: the 95% interval includes zero.
# Variables: $run, $points
compare-one-person = { $run } is ahead by { $points } points. The questions are about one person, so there is no telling whether that holds for others.
careful-refusal = The reply declines to answer.
careful-cut-off = The reply stops before it gives an answer.
careful-unsure = It is not clear what the reply means, so the official score stands.
# Variables: $model, $reason
rule-own-judge-failed = Your judge, { $model }, gave no verdict: { $reason }
rule-estimate-declines = An estimate, not the official judge: the reply declines to answer.
# Variables: $percent
tolerance-percent = ± { $percent }%
rule-out-of-steps = The agent used all its steps and gave no answer, which scores 0.
# Variables: $run, $points
compare-in-part = { $run } is ahead by { $points } points only on the questions that it answered. With its missing replies as 0, it is behind.
