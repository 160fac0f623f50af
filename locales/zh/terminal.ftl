### What only the command line says.

cannot-write = 无法写入 { $file }（{ $detail }）。请检查路径和权限。
not-the-raw-file = { $file } 不是 WearableQA 的原始文件（{ $detail }）。请提供作者仓库中的 WearableQA_raw.json。
no-questions = 其中没有题目
needs-questions = 这些预测不含标准答案。请用 --questions BANK 指定题库。
withheld-cannot-score = { $bank } 没有答案，无法评分。请在 -with-answers 文件发布后使用它；在此之前可用“vitalscope check”。
field-flags = 请使用 --id-field NAME 和 --answer-field NAME。
bad-filter = 请写成 FACET=VALUE，FACET 可取：{ $facets }
careful-line = 细读得分：{ $score }。因格式丢分：{ $lost }。侥幸得分：{ $lucky }。无法确定、两者都不计：{ $unsure } 道题。
judge-confirm = 是否发送？[y/N]
judge-needs-yes = 未发送任何内容。加上 --yes 即可发送这些请求。
repeats-flag = 请使用 --repeats N；没有重复时为 1。
swapped = 参数似乎写反了：{ $bank } 是题库，{ $predictions } 是预测。请写成：--questions { $bank } { $predictions }
standard-input = 标准输入
key-in-the-clear = 警告：密钥将以未加密方式发送到 { $url }，同一网络中的其他人可能读到它。
nothing-to-explain = { $file } 没有已发布的答案，因此不作任何推算。
seem-several-runs = 警告：这些文件回答了相同的题目或来自不同的模型，看起来是多次运行。它们将合为一次运行评分，每题以最后一条回复为准。若要分别评分，请对每个文件单独执行命令。
cause-with-cost = 失分 { $points }：{ $cause }
report-among-files = { $file } 是 Vitalscope 报告，本身就是一次完整的运行。请单独打开。
