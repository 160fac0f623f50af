### 跨人物搜索。

search-people = 跨人物搜索
search-people-about = 查找哪些人有某项指标、某种病症或某类事件，并查看该指标在事件前后如何变化。
search-condition = 病症
search-event-type = 事件类型
search-event-name = 事件名称中的词
search-source = 搜索范围是本站 { $date } 的数据包中的人物。选项后的数字是具有该项的人数。
people-found = { $all } 人中的 { $n } 人
matching-events = { $n } 个匹配的事件
line-up-hint = 选择一项指标和一个事件，即可把所有人的读数按事件开始日对齐。
nothing-to-line-up = 没有人在此类事件之前的几天里有该指标的设备读数。
lined-up-title = { $indicator } 的变化，按“{ $events }”开始后的天数
lined-up-counts = 人数：{ $people }。事件数：{ $events }。
lined-up-method = 每个事件都以其前 { $days } 天的均值为基准。细线是一个人各次事件的均值，粗线是所有人的均值。其他事件可能与之重叠，因此这不能说明因果。
lined-up-left-out = 因缺少读数或单位不同而未计入的人数：{ $n }。
