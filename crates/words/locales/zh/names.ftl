### Names of things: facets and their values, formats, and the words on charts and in tables.

slice = 分组
score = 得分
interval-95 = 95% 区间
by-question = 按题平均
by-dimension = 按维度平均
inducement = 诱导题得分
date = 日期
lab = 化验
abnormal = 异常
withheld = 未提供给模型
no-reading = 无读数
no-readings-here = 此范围内没有数值读数
readout = { $value }（7 日均值 { $mean }）
lab-readout = { $day } 化验 { $value }
span-of = { $low } 至 { $high }
made-up = 虚构的演示数据
commit = 提交 { $id }
local-folder = 本地文件夹
recognised = { $file }：{ $format }，{ $n } 条回答；id 取自“{ $id }”，回答取自“{ $answer }”。
format-map = 以 id 为键的 JSON
format-xlsx = Excel 工作簿
format-esl-request = ESL-Bench 请求体
format-esl-report = ESL-Bench 评测框架报告
format-openai-batch = OpenAI 或 vLLM 批处理
format-anthropic-batch = Anthropic 批处理
format-gemini-batch = Gemini 批处理
