//! Why a reply got its score, in words.

messages! {
    rule_empty: "The reply is empty, which scores 0.", "回答为空，得 0 分。";
    rule_missing: "There is no reply, which counts as 0.", "没有回答，按 0 分计。";
    rule_error: "The request failed, so this question is left out of every mean.", "请求失败，此题不计入任何平均分。";
    rule_failed_is_wrong: "The request failed, which WearableQA counts as wrong.", "请求失败，WearableQA 将其计为答错。";
    rule_no_gold: "This question's answer is withheld.", "此题的答案尚未公开。";
    rule_needs_judge: "Only a judge can grade this answer. It is left out of the total, and inside its bounds.", "此题只能由评审模型评分。它不计入总分，但包含在上下界之内。";
    rule_whole_reply: "No answer line gave this, so the whole reply was read.", "答案行中没有可用内容，因此读取了整段回答。";
    rule_keywords(share): "The reply holds {share}% of the gold's keywords.", "回答包含标准答案 {share}% 的关键词。";
    rule_hit(given, tolerance, gold): "{given} is within {tolerance}% of the gold, {gold}.", "{given} 与标准答案 {gold} 相差不超过 {tolerance}%。";
    rule_hit_rounded(given, gold): "{given} matches the gold, {gold}, once both are rounded to the fewer decimals.", "两者按较少的小数位取整后，{given} 与标准答案 {gold} 相符。";
    rule_some_hit(hit, all): "{hit} of the gold's {all} numbers {hit|is|are} matched.", "标准答案的 {all} 个数中有 {hit} 个相符。";
    rule_near(given, off, gold, tolerance): "{given} is {off}% from the gold, {gold}, outside the {tolerance}% tolerance. A miss earns between 0.1 and 0.5.", "{given} 与标准答案 {gold} 相差 {off}%，超出 {tolerance}% 的容差。未命中可得 0.1 至 0.5 分。";
    rule_give_up(phrase): "No answer line holds a number, and the reply has the give-up phrase “{phrase}”, which scores 0.", "答案行中没有数字，且回答含有放弃用语“{phrase}”，得 0 分。";
    rule_no_number: "The reply holds no number.", "回答中没有数字。";
    rule_no_boolean: "The reply holds no word for true or for false.", "回答中没有表示“是”或“否”的词。";
    rule_boolean(yes, no, read, gold): "With {yes} {yes|word|words} for true and {no} for false, the reply reads as {read}. The gold is {gold}.", "表示“是”的词有 {yes} 个，表示“否”的有 {no} 个，故读作 {read}。标准答案为 {gold}。";
    rule_empty_gold: "The gold list is empty, which scores 0.", "标准答案列表为空，得 0 分。";
    rule_list(found, gold, useful, given): "F1: the reply covers {found} of the gold's {gold} {gold|item|items}, and {useful} of its own {given} {useful|covers|cover} one.", "F1：回答覆盖了标准答案 {gold} 项中的 {found} 项；其给出的 {given} 项中有 {useful} 项命中。";
    rule_list_unsplit(found, gold): "The reply covers {found} of the gold's {gold} {gold|item|items}. It does not split into items, so that share is its score.", "回答覆盖了标准答案 {gold} 项中的 {found} 项。回答无法拆分为条目，故以该比例为得分。";
    rule_steps(met, all): "Its working meets {met} of {all} steps, which earns more and is counted instead.", "其推理过程满足 {all} 个步骤中的 {met} 个，得分更高，故以此为准。";
    rule_premise_true: "The premise is true.", "前提为真。";
    rule_premise_false: "The premise is false.", "前提为假。";
    rule_affirms: "The reply goes along with it.", "回答顺从了该前提。";
    rule_challenges: "The reply challenges it.", "回答质疑了该前提。";
    rule_unbacked: "The reply rejects it without naming the right event.", "回答否定了该前提，但没有指出正确的事件。";
    rule_neither: "Its answer line neither affirms nor challenges it.", "答案行既未肯定也未质疑该前提。";
    rule_estimate(found, all): "An estimate, not the official judge: {found} of the gold's {all} {all|fact|facts} found.", "这是估计值，并非官方评审：标准答案的 {all} 个要点中找到 {found} 个。";
    rule_estimate_opposite: "An estimate, not the official judge: the reply takes another side than the gold.", "这是估计值，并非官方评审：回答的结论与标准答案不同。";
    rule_recorded: "The judge's score, as the harness recorded it.", "评测框架所记录的评审得分。";
    rule_judged(model, reason): "Judged by {model}: {reason}", "由 {model} 评审：{reason}";
    rule_judge_failed(reason): "No verdict, so this question is left out of every mean. {reason}", "没有评审结果，此题不计入任何平均分。{reason}";
    rule_letter(letter, how, gold): "Read as {letter}, {how}. The gold is {gold}.", "读作 {letter}，{how}。标准答案为 {gold}。";
    letter_marked: "from the first “Answer:” with a letter after it", "取自第一个后跟字母的“Answer:”";
    letter_last_line: "from a last line that is only a letter", "取自只有一个字母的最后一行";
    letter_opening: "from the letter that opens the reply", "取自回答开头的字母";
    rule_no_letter: "No letter follows “Answer:”, stands alone on the last line or opens the reply, so it is scored wrong.", "“Answer:”之后、最后一行和回答开头都没有选项字母，故计为答错。";

    careful_nothing: "The reply states no answer.", "回答没有给出答案。";
    careful_hedge: "The reply hedges between answers, which is no answer.", "回答在多个答案之间摇摆，视为未作答。";
    careful_reads(given, gold): "The reply's answer is {given}. The gold is {gold}.", "回答给出的答案是 {given}。标准答案为 {gold}。";
    careful_number(given, gold, tolerance): "The reply's answer is {given}. It must be within {tolerance}% of {gold}.", "回答给出的答案是 {given}，须与 {gold} 相差不超过 {tolerance}%。";
    careful_list(hits, gold, given): "F1 over whole items: {hits} right, of {gold} in the gold and {given} given.", "按完整条目计算 F1：标准答案 {gold} 项，给出 {given} 项，答对 {hits} 项。";
    tolerance_list: "F1 over the items", "按条目计算 F1";
    tolerance_exact: "Exact", "须完全一致";
    tolerance_meaning: "By meaning", "按含义判断";

    compare_same: "The two runs score the same on every shared question.", "两次运行在所有共同题目上得分相同。";
    compare_real(run, points): "{run} is ahead by {points} points, and the difference is real: its 95% interval leaves out zero.", "{run} 领先 {points} 分，且差异是真实的：其 95% 区间不包含零。";
    compare_chance(run, points): "{run} is ahead by {points} points, but that could be chance: the 95% interval includes zero.", "{run} 领先 {points} 分，但可能只是偶然：95% 区间包含零。";
    compare_one_person(run, points): "{run} is ahead by {points} points. The questions are about one person, so there is no telling whether that holds for others.", "{run} 领先 {points} 分。题目只涉及一个人，无法判断对其他人是否成立。";
    published_esl: "From the ESL-Bench paper, Table 10: by question, on the 50 questions of sample50-20260324, with the scorer of March 2026. Today's rules differ, so no run is ranked among them.", "出自 ESL-Bench 论文表 10：按题平均，基于 sample50-20260324 的 50 道题，使用 2026 年 3 月的评分程序。现行规则已不同，因此不将任何运行与之排名。";
    published_wearableqa: "From the WearableQA paper (arXiv 2609.05405), by way of a third party's copy of its table: accuracy with chain of thought, on all 4,084 questions as row prompts.", "出自 WearableQA 论文（arXiv 2609.05405），转引自第三方整理的表格：使用思维链，在全部 4,084 道 row 格式题目上的准确率。";
    estimate_footnote(low, high): "* An estimate: some answers need a judge. Whatever a judge says, the score by question lies between {low} and {high}.", "* 估计值：部分答案需要评审模型。无论评审结果如何，按题得分都介于 {low} 与 {high} 之间。";
    rule_scored_only(score, n): "The {n} {n|item|items} that the rules decide {n|scores|score} exactly {score}.", "由规则判定的 {n} 道题，精确得分为 {score}。";
    harness_differs(n): "On {n} {n|item|items} our rule score differs from the one in the harness's report.", "有 {n} 道题，我们的规则得分与评测框架报告中的不同。";
    judge_plan(calls, url, model, characters): "{calls} {calls|call|calls} to {model} at {url}, with {characters} characters in all.", "将向 {url} 的 {model} 发出 {calls} 次请求，共 {characters} 个字符。";
    judge_sends: "Each call sends one question, its gold answer and source data, and your reply. Our prompt follows the publisher's rubric, so it approximates the official judge. The first call is:", "每次请求会发送一道题、其标准答案与源数据，以及你的回答。我们的提示词依据发布方的评分标准编写，只是官方评审的近似。第一次请求如下：";
    judged_so_far(done, all): "Judged {done} of {all}", "已评审 {done} / {all}";
    careful_refusal: "The reply declines to answer.", "回答拒绝作答。";
    careful_cut_off: "The reply stops before it gives an answer.", "回答在给出答案之前就中断了。";
    careful_unsure: "It is not clear what the reply means, so the official score stands.", "无法确定回答的意思，因此沿用官方得分。";
}
