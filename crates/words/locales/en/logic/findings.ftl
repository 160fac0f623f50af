### Whether a run can be submitted, and what is wrong with the data.

verdict-clean = Ready to submit: this file can be uploaded as it is.
# Variables: $n
verdict-warnings =
    { $n ->
        [one] This file can be uploaded as it is, with { $n } warning.
       *[other] This file can be uploaded as it is, with { $n } warnings.
    }
# Variables: $n
verdict-blocked =
    { $n ->
        [one] Not ready to submit: { $n } blocking finding.
       *[other] Not ready to submit: { $n } blocking findings.
    }
# Variables: $file
fault-missing-file = { $file } is missing from this person's folder.
# Variables: $file
fault-empty-file = { $file } is empty.
# Variables: $declared, $found
fault-entry-count = timeline.json declares { $declared } entries and holds { $found }.
# Variables: $n
fault-unreadable =
    { $n ->
        [one] { $n } entry of timeline.json had no usable date, name or type.
       *[other] { $n } entries of timeline.json had no usable date, name or type.
    }
# Variables: $id
fault-repeated-event = The event id { $id } occurs more than once.
fault-repeated-question = A question id occurs more than once in one bank.
fault-hidden = These questions need fields that are not published, such as an event's modelled effect or its medications.
# Variables: $name
not-in-record = “{ $name }” is named, but is not in the record.
no-series-in-prompt = The prompt holds no time series: the model saw no readings.
no-cohort-in-prompt = The prompt holds no cohort percentiles.
# Variables: $names
withheld-metrics = Withheld from the model: { $names }.
# Variables: $span
window-inferred = The window, { $span }, is inferred from the id and the readings.
verdict-clean-only = Do not upload this file. Upload the clean submission that is made from it.
# Variables: $n
verdict-blocked-until-cleaned =
    { $n ->
        [one] Not ready to submit: { $n } blocking finding. The clean submission that is made from this run can be uploaded.
       *[other] Not ready to submit: { $n } blocking findings. The clean submission that is made from this run can be uploaded.
    }
verdict-nothing-found = The checks found nothing wrong.
# Variables: $n
verdict-only-warnings =
    { $n ->
        [one] Nothing blocks this run, which has { $n } warning.
       *[other] Nothing blocks this run, which has { $n } warnings.
    }
upload-several-files = it is several files
upload-not-jsonl = it is not plain JSONL in UTF-8 without a byte order mark
upload-other-names = its fields have other names
upload-repeats = it has several replies to one question
upload-bad-lines = it has lines that cannot be read
fault-affected = These questions ask which indicators an event affects, and neither define that nor come with the simulator's list.
# Variables: $n
fault-undated-exams =
    { $n ->
        [one] In exam_data.json, { $n } exam has no date of the form YYYY-MM-DD, and cannot be used.
       *[other] In exam_data.json, { $n } exams have no date of the form YYYY-MM-DD, and cannot be used.
    }
# Variables: $n
verdict-subset = Not ready to submit: this run is on a subset of { $n } questions, and a submission is scored on the whole bank.
# Variables: $n
verdict-incomplete =
    { $n ->
        [one] Not ready to submit: { $n } question has no reply.
       *[other] Not ready to submit: { $n } questions have no reply.
    }
# Variables: $score, $least
gate-reached = Passed: the score is { $score }, and at least { $least } is required.
# Variables: $score, $least
gate-missed = Failed: the score is { $score }, and at least { $least } is required.
# Variables: $score, $least, $n
gate-needs-judge = Failed: the score is { $score }, but whether it reaches { $least } depends on replies that have no grade (n={ $n }). Give a judge with --judge-url and --judge-model.
gate-no-regression = Passed: that shows no regression.
gate-regression = Failed: chance would not explain that loss.
gate-too-few-questions = Failed: the score fell, and there are too few questions to rule out a fall of 25 points. Use a larger bank.
# Variables: $n, $all
gate-broken-baseline = Failed: the baseline has no reply to { $n } of the { $all } questions, so a regression could go unseen. Give a complete baseline.
verdict-brief-not-ready = Not ready to submit. See why
verdict-brief-ready = This file can be uploaded, with warnings
verdict-brief-warnings = Nothing blocks this run, but it has warnings
