### What went wrong, where, and what to do about it.

line = 第 { $n } 行
no-such-run = 此浏览器中没有这次运行。运行只保存在评分时所用的浏览器中：请重新拖入其文件或 JSON 报告。
worker-crashed = 后台工作线程已停止（{ $detail }）并已重启。已保存的运行完好无损，请重试。
different-banks = 这两次运行回答的题目不同（{ $a } 与 { $b }），无法比较。请选择同一题库上的两次运行。
quiz-empty = 没有符合所选条件且能由记录回答的题目。请放宽条件。
newer-format = { $file } 的格式为 { $format }，来自更新版本的 Vitalscope。请升级或刷新页面。
judge-cut-off = 评审的回复被截断。
judge-no-verdict = 评审的回复中没有有效的评审结果。
judge-given-up = 连续失败 { $n } 次，评审已停止；已有的评审结果会保留。最后一次的原因：{ $reason }
unknown-benchmark = { $file } 是基准“{ $benchmark }”上的运行，而此版本的 Vitalscope 没有该基准。请更新，或刷新页面。
not-loaded = 无法加载，刷新页面或可解决
run-of-other-bank = { $file } 是在题库“{ $right }”上运行的，其题目与 { $given } 不同，尽管 id 可能重复。请用它实际运行的题库来评分。
unreadable-changes = 无法读取对运行 { $run } 的修改，它们可能是更新的版本写入的，因此未作改动。请刷新页面以获取最新版本。
