//! The frame of the site, its home page, and words that every view uses.

messages! {
    home: "Home", "首页";
    nav_score: "Score", "评分";
    nav_learn: "Learn", "入门";
    nav_quiz: "Quiz", "测验";
    sections: "Sections", "栏目";
    skip_to_content: "Skip to content", "跳到正文";
    switch_theme: "Switch between light and dark", "切换浅色或深色";
    data_source: "Data source", "数据来源";
    demo_banner: "Demo: every person, reading and question here is made up.", "演示：这里的人物、读数和题目均为虚构。";
    leave_demo: "Go to the real data", "查看真实数据";
    folder_banner: "Showing a folder on this computer, not Hugging Face.", "当前显示的是本机文件夹中的数据，而非 Hugging Face。";
    hub_banner(host): "Showing data from {host}, not from Hugging Face.", "当前数据来自 {host}，而非 Hugging Face。";
    raw_banner(host): "WearableQA's raw file comes from {host}.", "WearableQA 的原始文件来自 {host}。";
    disclaimer: "Vitalscope is unofficial, and is not medical advice. Its code is under the MIT licence; the data belongs to its publishers.", "Vitalscope 并非官方项目，也不构成医疗建议。代码采用 MIT 许可；数据归其发布方所有。";
    credit_esl: "ESL-Bench, by Mirobody (Apache-2.0)", "ESL-Bench，由 Mirobody 发布（Apache-2.0）";
    credit_wearableqa: "WearableQA, by Lee et al. (CC BY-NC 4.0)", "WearableQA，由 Lee 等人发布（CC BY-NC 4.0）";
    no_such_page: "There is no such page", "没有这个页面";
    no_such_page_about: "The address may be cut short or mistyped.", "地址可能不完整或输入有误。";
    page_crashed: "Vitalscope met a fault of its own. Reload the page: your saved runs are intact.", "Vitalscope 自身出现了故障。请刷新页面，已保存的运行完好无损。";

    home_title: "Look inside two health benchmarks", "看清两个健康基准的内部";
    home_lead: "See each person's timeline beside the questions asked about it. Drop in a model's predictions to get the official score, and the reason for every point.", "把每个人的时间线与相关题目并排查看。拖入模型的预测，即可得到官方得分，以及每一分的来由。";
    home_timeline: "See a timeline", "查看时间线";
    home_score: "Score predictions", "为预测评分";
    home_sample: "See a scored sample", "查看评分示例";
    home_private: "Everything runs in your browser. Your predictions never leave it.", "一切都在你的浏览器中运行，预测文件不会被上传。";
    home_chart: "A year of a made-up person, with a bout of influenza shaded", "一位虚构人物的一年，阴影处为一次流感";
    home_teach: "For a class", "用于教学";
    home_teach_about: "A short guide to both benchmarks, and a quiz whose link gives everyone the same questions. Both work on poor Wi-Fi.", "两个基准的简明导览，以及一份可通过链接让全班做同一套题的测验。网络不佳时也能使用。";
    home_teach_link: "Start with the guide", "从导览开始";
    esl_about: "Simulated people, each with about three years of daily readings, exams and life events. Questions in five dimensions, and a new batch each month.", "模拟生成的人物，每人约有三年的每日读数、体检和生活事件。题目分为五个维度，每月发布一个新批次。";
    wearableqa_about: "Ten-option questions on the wearable records and blood panels of 200 real people. Some ask for a computation, and some for an interpretation.", "基于 200 位真实用户的可穿戴记录和血液指标的十选一题目。有的考计算，有的考解读。";

    loading: "Loading…", "加载中…";
    cancel: "Cancel", "取消";
    close: "Close", "关闭";
    change: "Change", "更改";
    save: "Save", "保存";
    copy: "Copy", "复制";
    copied: "Copied.", "已复制。";
    not_copied: "The browser refused to copy. Select the text and copy it yourself.", "浏览器拒绝了复制操作。请手动选中文本并复制。";
    try_again: "Try again", "重试";
    resume: "Resume", "继续";
    download_size(size): "Download {size}", "下载 {size}";
    use_demo: "Use the made-up demo", "改用虚构的演示数据";
    use_folder: "Open a downloaded folder", "打开已下载的文件夹";
    previous: "Previous", "上一个";
    next: "Next", "下一个";
    showing(first, last, all): "{first}–{last} of {all}", "第 {first}–{last} 项，共 {all} 项";
    one_of(n, all): "{n} of {all}", "{n} / {all}";
    search: "Search", "搜索";
    any: "Any", "不限";
    nothing_found: "Nothing matches.", "没有匹配的内容。";

    storage_title: "Offline use and storage", "离线使用与存储";
    storage_about: "After one visit the site, its demo and whatever you have opened work with no network.", "访问一次之后，本站、演示数据以及你打开过的内容都可离线使用。";
    cache: "Cache", "缓存";
    cache_holds(size): "Downloaded data takes {size}. Clearing it keeps your runs and verdicts.", "已下载的数据占用 {size}。清除缓存不会影响你的运行和评审结果。";
    clear_cache: "Clear the cache", "清除缓存";
    folder_about: "Where Hugging Face is blocked, download the datasets elsewhere and open their folder here. It is read in place until you reload, and nothing is uploaded, whatever the browser's prompt says.", "若无法访问 Hugging Face，可在别处下载数据集，再在这里打开其文件夹。在刷新页面之前都会就地读取；无论浏览器如何提示，都不会上传任何内容。";
    choose_folder: "Choose a folder", "选择文件夹";
    folder_open(n): "A folder with {n} data {n|file|files} is open.", "已打开含 {n} 个数据文件的文件夹。";
    close_folder: "Close the folder", "关闭文件夹";
}
