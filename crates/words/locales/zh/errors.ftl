### What went wrong, where, and what to do about it.

line = 第 { $n } 行
worker-crashed = 后台工作线程已停止（{ $detail }）并已重启。已保存的运行完好无损，请重试。
not-loaded = 无法加载，刷新页面或可解决
