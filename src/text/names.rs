//! Names of things: facets and their values, formats, and the words on charts and in tables.

use super::{NO_VALUE, count, pick, points};
use crate::model::{BankId, FileNote, Format, glossary};
use crate::source::DEMO;

messages! {
    slice: "Slice", "分组";
    score: "Score", "得分";
    estimate: "estimate", "估计值";
    interval_95: "95% interval", "95% 区间";
    by_question: "By question", "按题平均";
    by_dimension: "By dimension", "按维度平均";
    inducement: "Inducement", "诱导题得分";
    date: "Date", "日期";
    lab: "lab", "化验";
    abnormal: "abnormal", "异常";
    withheld: "withheld from the model", "未提供给模型";
    no_reading: "no reading", "无读数";
    no_readings_here: "No numeric readings in this range", "此范围内没有数值读数";
    readout(value, mean): "{value} (7-day {mean})", "{value}（7 日均值 {mean}）";
    lab_readout(value, day): "lab {value} on {day}", "{day} 化验 {value}";
    span_of(low, high): "{low} to {high}", "{low} 至 {high}";
    made_up: "made-up demo data", "虚构的演示数据";
    commit(id): "commit {id}", "提交 {id}";
    local_folder: "a local folder", "本地文件夹";
    recognised(file, format, n, id, answer): "{file}: {format}, {n} {n|reply|replies}; id from “{id}”, reply from “{answer}”.", "{file}：{format}，{n} 条回答；id 取自“{id}”，回答取自“{answer}”。";
}

pub fn interval(interval: Option<(f64, f64)>) -> String {
    interval.map_or_else(
        || NO_VALUE.into(),
        |(low, high)| {
            if low < 0.0 { span_of(points(low), points(high)) } else { format!("{}–{}", points(low), points(high)) }
        },
    )
}

/// Which bank, from where, at which commit.
pub fn provenance(bank: &BankId, origin: &str, revision: &str) -> String {
    let origin = match origin {
        DEMO => made_up(),
        "folder" => local_folder(),
        other => crate::source::safe_host(other).unwrap_or(other),
    };
    let short = |id: &str| id.chars().take(10).collect::<String>();
    let revision = match revision.strip_prefix("sha256:") {
        Some(digest) => format!("SHA-256 {}", short(digest)),
        None if revision.is_empty() => String::new(),
        None => commit(short(revision)),
    };
    [&bank.to_string(), origin, &revision].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}

pub fn file_note(file: &FileNote) -> String {
    let format = match file.format {
        Format::Jsonl | Format::WrappedJsonl => "JSONL",
        Format::Json => "JSON",
        Format::Map => pick("a JSON map from ids", "以 id 为键的 JSON"),
        Format::Pandas => "pandas JSON",
        Format::Csv => "CSV/TSV",
        Format::Xlsx => pick("an Excel workbook", "Excel 工作簿"),
        Format::Parquet => "Parquet",
        Format::EslRequest => pick("an ESL-Bench request body", "ESL-Bench 请求体"),
        Format::EslReport => pick("an ESL-Bench harness report", "ESL-Bench 评测框架报告"),
        Format::LmEval => "lm-evaluation-harness",
        Format::Inspect => "Inspect",
        Format::OpenaiBatch => pick("an OpenAI or vLLM batch", "OpenAI 或 vLLM 批处理"),
        Format::AnthropicBatch => pick("an Anthropic batch", "Anthropic 批处理"),
        Format::GeminiBatch => pick("a Gemini batch", "Gemini 批处理"),
        Format::Opencompass => "OpenCompass",
        Format::Evalscope => "evalscope",
        Format::Lighteval => "lighteval",
        Format::Promptfoo => "promptfoo",
    };
    recognised(&file.name, format, count(file.replies), &file.id_field, &file.answer_field)
}

/// A key, and its English and Chinese.
type Name = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const FACETS: &[Name] = &[
    ("dimension", "Dimension", "维度"), ("type", "Answer type", "答案类型"), ("kind", "Kind", "题型"),
    ("premise", "Premise", "前提"), ("tier", "Tier", "难度"), ("person", "Person", "人物"),
    ("group", "Reasoning", "推理类型"), ("signal", "Signals", "信号"), ("grounding", "Grounding", "依据"),
    ("category", "Category", "类别"), ("outcome", "Outcome", "结果"), ("status", "Graded", "评分方式"),
    ("gap", "Two readings", "两种读法"), ("harness", "Harness", "评测框架"), ("letter", "Letter chosen", "所选字母"),
];

#[rustfmt::skip]
const VALUES: &[Name] = &[
    ("Lookup", "Lookup", "查找"), ("Trend", "Trend", "趋势"), ("Comparison", "Comparison", "比较"),
    ("Anomaly", "Anomaly", "异常"), ("Explanation", "Explanation", "解释"), ("Adversarial", "Adversarial", "对抗"),
    ("direct", "Direct", "直接"), ("single_hop", "Single hop", "单跳"), ("multi_hop", "Multi-hop", "多跳"),
    ("multi_hop_temporal", "Multi-hop, temporal", "时序多跳"), ("attribution", "Attribution", "归因"),
    ("numeric_value", "Number", "数值"), ("text", "Text", "文本"), ("list", "List", "列表"),
    ("boolean", "True or false", "是非"), ("behavioral", "Behavioural", "行为"),
    ("true", "True premise", "真前提"), ("false", "False premise", "假前提"),
    ("easy", "Easy", "简单"), ("mid", "Middle", "中等"), ("hard", "Hard", "困难"),
    ("data", "Data", "数据推理"), ("health", "Health", "健康推理"), ("single", "Single signal", "单信号"),
    ("cross", "Cross-signal", "跨信号"), ("population", "Population", "人群"), ("literature", "Literature", "文献"),
    ("excursion_count", "Excursion count", "越界次数"), ("recovery_time", "Recovery time", "恢复时间"),
    ("trend_shape", "Trend shape", "趋势形态"), ("anomaly_episodes", "Anomaly episodes", "异常片段"),
    ("signal_summary", "Signal summary", "信号概况"), ("signed_correlation", "Signed correlation", "带符号相关"),
    ("strongest_pair", "Strongest pair", "最强信号对"), ("strongest_triplet", "Strongest triplet", "最强三元组"),
    ("cohort_relative_risk", "Risk assessment", "风险评估"),
    ("cross_signal_prediction", "Cross-signal prediction", "跨信号预测"),
    ("prognostic_prediction", "Prognostic prediction", "预后预测"),
    ("health_recommendation", "Health recommendation", "健康建议"),
    ("fitness_prediction", "Fitness prediction", "体能预测"), ("signal_concordance", "Signal concordance", "信号一致性"),
    ("multimodal_phenotype", "Multimodal phenotype", "多模态表型"),
    ("differential_diagnosis", "Differential diagnosis", "鉴别诊断"),
    ("right", "Right", "正确"), ("partial", "Partly right", "部分正确"), ("wrong", "Wrong", "错误"),
    ("unreadable", "Unreadable", "无法识别"), ("empty", "Empty", "空回答"), ("missing", "Missing", "缺失"),
    ("failed", "Failed", "失败"), ("ungraded", "Ungraded", "未评分"), ("scored", "By rule", "规则评分"),
    ("judged", "By a judge", "评审评分"), ("estimated", "Estimated", "估计"), ("error", "Error", "出错"),
    ("lost", "Lost to formatting", "因格式丢分"), ("lucky", "Lucky", "侥幸得分"), ("differs", "Scored otherwise", "得分不同"),
    ("unsure", "Unsure", "不确定"),
    ("health_event", "Health events", "健康事件"), ("exercise_change", "Exercise", "运动变化"),
    ("diet_change", "Diet", "饮食变化"), ("long_term_habit", "Long-term habits", "长期习惯"),
];

/// The keys of a profile.
#[rustfmt::skip]
const FIELDS: &[Name] = &[
    ("demographics", "Demographics", "基本信息"), ("age", "Age", "年龄"), ("gender", "Gender", "性别"),
    ("Age", "Age", "年龄"), ("Sex", "Sex", "性别"), ("Ethnicity", "Ethnicity", "族裔"),
    ("occupation", "Occupation", "职业"), ("education_level", "Education", "教育程度"),
    ("marital_status", "Marital status", "婚姻状况"), ("location_type", "Lives in", "居住地类型"),
    ("personality", "Personality", "性格"), ("health_profile", "Health", "健康状况"), ("summary", "Summary", "概述"),
    ("patient_narrative", "In their words", "自述"), ("mental_health", "Mental health", "心理健康"),
    ("physical_measurements", "Measurements", "体格测量"), ("height", "Height", "身高"), ("weight", "Weight", "体重"),
    ("chronic_conditions", "Chronic conditions", "慢性病"), ("diagnosis", "Diagnosis", "诊断"),
    ("medications", "Medications", "用药"), ("medication_name", "Name", "名称"),
    ("past_medical_history", "Past history", "既往史"), ("family_history", "Family history", "家族史"),
    ("relative", "Relative", "亲属"), ("condition", "Condition", "疾病"),
    ("allergies_and_intolerances", "Allergies and intolerances", "过敏与不耐受"), ("lifestyle", "Lifestyle", "生活方式"),
    ("smoking_status", "Smoking", "吸烟"), ("alcohol_consumption", "Alcohol", "饮酒"),
    ("physical_activity", "Activity", "身体活动"), ("metadata", "About this record", "记录信息"),
    ("profile_id", "Id", "编号"), ("language", "Language", "语言"),
];

/// A key that is not listed is the dataset's own, and is shown as its words.
fn named(names: &[Name], key: &str) -> String {
    names
        .iter()
        .find(|name| name.0 == key)
        .map_or_else(|| glossary::words(key), |(_, english, chinese)| pick(english, chinese).into())
}

pub fn facet_name(facet: &str) -> String {
    named(FACETS, facet)
}

pub fn facet_value(facet: &str, value: &str) -> String {
    match facet {
        "person" => crate::esl::short_name(value).into(),
        "kind" => glossary::words(value),
        _ => named(VALUES, value),
    }
}

pub fn filter_label(filter: &[(String, String)]) -> String {
    filter.iter().map(|(facet, value)| facet_value(facet, value)).collect::<Vec<_>>().join(" · ")
}

pub fn event_kind(kind: &str) -> String {
    named(VALUES, kind)
}

pub fn field_name(key: &str) -> String {
    named(FIELDS, key)
}
