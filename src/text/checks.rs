//! Findings about a run, and about the data.

messages! {
    verdict_clean: "Ready to submit: nothing was found.", "可以提交：未发现问题。";
    verdict_warnings(n): "Can be submitted, with {n} {n|warning|warnings}.", "可以提交，但有 {n} 条警告。";
    verdict_blocked(n): "Not ready to submit: {n} blocking {n|finding|findings}.", "尚不能提交：有 {n} 项阻断问题。";
    blocking: "Blocking", "阻断";
    warning: "Warning", "警告";
    nothing_matches(bank): "No reply matches a question of {bank}.", "没有任何回答对应 {bank} 的题目。";
    found_foreign(n): "{n} {n|id is|ids are} not in this bank.", "有 {n} 个 id 不在此题库中。";
    cure_bank: "Check that this is the bank that the run answered, and remove the lines of any other.", "请确认这是该运行所回答的题库，并删除属于其他题库的行。";
    found_rows_refused(n, bank): "The file has row numbers and no ids, and in {n} {n|row|rows} its logged gold is not that of {bank}. It was not matched.", "文件只有行号没有 id，且其中 {n} 行记录的标准答案与 {bank} 不符，因此未作匹配。";
    found_by_row(n, verified): "{n} {n|reply was|replies were} matched by row number, as the file has no ids. The logged gold confirms {verified}.", "文件没有 id，{n} 条回答按行号匹配；其中 {verified} 条经日志中的标准答案核实。";
    cure_rows: "Row numbers hold only for the whole dataset in its published order. Log each question's id to be sure.", "行号仅在使用完整数据集且顺序未变时才可靠。记录每道题的 id 最为稳妥。";
    found_repeated(n): "{n} {n|id has|ids have} more than one reply. The last is scored here; ESL-Bench's own service counts them all.", "有 {n} 个 id 对应多条回答。这里只对最后一条评分；ESL-Bench 官方服务则会全部计入。";
    cure_repeated: "Keep one line for each id.", "每个 id 只保留一行。";
    found_empty(n): "{n} {n|answer is|answers are} empty or null.", "有 {n} 条答案为空或 null。";
    cure_empty: "Run these again or leave them out. One empty answer gets a whole ESL-Bench upload refused.", "请重新运行或删去这些行。只要有一条空答案，整个 ESL-Bench 提交就会被拒绝。";
    found_not_text(n): "{n} {n|answer is|answers are} a number, boolean or list, and not a string.", "有 {n} 条答案是数字、布尔值或列表，而不是字符串。";
    cure_not_text: "Write every answer as a string. One that is not gets the whole upload refused.", "请把每条答案都写成字符串。只要有一条不是，整个提交就会被拒绝。";
    found_bad_lines(n): "{n} {n|line or file|lines or files} could not be read, and the rest was.", "有 {n} 行或文件无法读取，其余内容已读取。";
    cure_bad_lines: "Mend or remove each.", "请逐一修正或删除。";
    found_missing(n, points): "{n} {n|question has|questions have} no reply. Each counts as 0, which costs up to {points} points.", "有 {n} 道题没有回答。每题按 0 分计，最多损失 {points} 分。";
    cure_missing: "Run the missing ids, and give both files together.", "请补跑缺失的 id，并将两个文件一起提供。";
    found_gold_differs(n): "For {n} {n|reply|replies} the gold in the file is not the bank's.", "有 {n} 条回答在文件中记录的标准答案与题库不符。";
    cure_gold_differs: "Check the bank. If the task shuffled its options, its letters are not the dataset's, and this score is wrong.", "请核对题库。若任务打乱了选项，其字母就与数据集不一致，此得分将不正确。";
    found_failed(n): "{n} {n|request|requests} failed.", "有 {n} 次请求失败。";
    cure_failed: "Run these again. In WearableQA they are wrong. In ESL-Bench they are left out of the score here, but count as 0 if left out of an upload.", "请重新运行。在 WearableQA 中它们计为答错；在 ESL-Bench 中这里不计入得分，但若不包含在提交中则按 0 分计。";
    found_cut_off(n): "{n} {n|reply was|replies were} cut off at the token limit.", "有 {n} 条回答因达到长度上限而被截断。";
    cure_cut_off: "Raise the limit, and run these again.", "请提高上限后重新运行。";
    found_unseen(n): "{n} {n|reply states|replies state} an answer in a form that the scorer will not see.", "有 {n} 条回答给出了答案，但评分程序识别不了其写法。";
    cure_unseen: "End each reply with one plain line, “ANSWER: …”, with no bold and an ASCII colon.", "请让每条回答以单独一行“ANSWER: …”结尾，不加粗，使用半角冒号。";
    found_no_line(n): "{n} {n|reply has|replies have} no clear answer line.", "有 {n} 条回答没有明确的答案行。";
    cure_no_line: "Ask the model to end with “ANSWER: …”. Without it, the scorer picks what it can from the whole reply.", "请要求模型以“ANSWER: …”结尾。否则评分程序只能从整段回答中自行提取。";
    found_wrong_type(n): "{n} {n|answer is|answers are} not of the type asked for.", "有 {n} 条答案不是题目要求的类型。";
    cure_wrong_type: "Give one number, or true or false, as the question asks.", "请按题目要求给出一个数字，或 true / false。";
    found_give_up(n): "{n} numeric {n|reply has|replies have} a give-up phrase, such as “no data” or “429”, and no number on an answer line.", "有 {n} 条数值题的回答含有“没有找到”或“429”之类的放弃用语，且答案行中没有数字。";
    cure_give_up: "Such a reply scores 0 unless it holds the right number. Put the number on an answer line.", "这类回答除非含有正确的数字，否则得 0 分。请把数字写在答案行上。";

    fault_missing_file(file): "{file} is missing from this person's folder.", "此人的文件夹中缺少 {file}。";
    fault_empty_file(file): "{file} is empty.", "{file} 是空的。";
    fault_entry_count(declared, found): "timeline.json declares {declared} entries and holds {found}.", "timeline.json 声明有 {declared} 条记录，实际为 {found} 条。";
    fault_unreadable(n): "{n} {n|entry|entries} of timeline.json had no usable date, name or type.", "timeline.json 中有 {n} 条记录缺少可用的日期、名称或类型。";
    fault_repeated_event(id): "The event id {id} occurs more than once.", "事件 id {id} 出现了不止一次。";
    fault_repeated_question: "A question id occurs more than once in one bank.", "同一题库中有题目 id 重复。";
    fault_hidden: "These questions ask for event parameters that are not published.", "这些题目涉及未公开的事件参数。";
    fault_touches(n, ids): "It affects {n} {n|question|questions}, including: {ids}.", "涉及 {n} 道题，包括：{ids}。";
    not_in_record(name): "“{name}” is named, but is not in the record.", "题目提到了“{name}”，但记录中没有。";
    no_series_in_prompt: "The prompt holds no time series: the model saw no readings.", "提示词中没有时间序列：模型未看到任何读数。";
    no_cohort_in_prompt: "The prompt holds no cohort percentiles.", "提示词中没有人群百分位数。";
    withheld_metrics(names): "Withheld from the model: {names}.", "未提供给模型：{names}。";
    window_inferred(span): "The window, {span}, is inferred from the id and the readings.", "时间窗（{span}）是根据 id 和读数推断的。";
}
