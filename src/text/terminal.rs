//! What only the command line says.

messages! {
    cannot_write(file, detail): "{file} cannot be written ({detail}). Check the path and its permissions.", "无法写入 {file}（{detail}）。请检查路径和权限。";
    not_a_bank(file, detail): "{file} is not a questions file ({detail}). Give an ESL-Bench bank, or WearableQA's raw JSON, JSONL or Parquet.", "{file} 不是题目文件（{detail}）。请提供 ESL-Bench 题库，或 WearableQA 的原始 JSON、JSONL 或 Parquet。";
    not_the_raw_file(file, detail): "{file} is not WearableQA's raw file ({detail}). Give WearableQA_raw.json from the authors' repository.", "{file} 不是 WearableQA 的原始文件（{detail}）。请提供作者仓库中的 WearableQA_raw.json。";
    no_questions: "it holds no questions", "其中没有题目";
    needs_questions: "These predictions carry no gold answers. Name their bank with --questions BANK.", "这些预测不含标准答案。请用 --questions BANK 指定题库。";
    withheld_cannot_score(bank): "{bank} has no answers, so it cannot be scored. Use its -with-answers file once that is out, or “vitalscope check” until then.", "{bank} 没有答案，无法评分。请在 -with-answers 文件发布后使用它；在此之前可用“vitalscope check”。";
    field_flags: "Use --id-field NAME and --answer-field NAME.", "请使用 --id-field NAME 和 --answer-field NAME。";
    bad_filter(facets): "write FACET=VALUE, where FACET is one of: {facets}", "请写成 FACET=VALUE，FACET 可取：{facets}";
    careful_line(score, lost, lucky, unsure): "Careful reading: {score}. Points lost to formatting: {lost}. Lucky points: {lucky}. Unsure, and so neither: {unsure} {unsure|item|items}.", "细读得分：{score}。因格式丢分：{lost}。侥幸得分：{lucky}。无法确定、两者都不计：{unsure} 道题。";
    judge_confirm: "Send them? [y/N]", "是否发送？[y/N]";
    judge_needs_yes: "Nothing was sent. Add --yes to send these calls.", "未发送任何内容。加上 --yes 即可发送这些请求。";
    repeats_flag: "Use --repeats N; it is 1 if the run had no repeats.", "请使用 --repeats N；没有重复时为 1。";
    swapped(bank, predictions): "The arguments look swapped: {bank} is a question bank, and {predictions} holds predictions. Write: --questions {bank} {predictions}", "参数似乎写反了：{bank} 是题库，{predictions} 是预测。请写成：--questions {bank} {predictions}";
    standard_input: "standard input", "标准输入";
    key_in_the_clear(url): "Warning: the key will be sent unencrypted to {url}, so others on that network can read it.", "警告：密钥将以未加密方式发送到 {url}，同一网络中的其他人可能读到它。";
}
