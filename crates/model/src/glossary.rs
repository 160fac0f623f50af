//! Plain names for indicators, in both languages, and the search over them.

/// English name, Chinese name, then the dataset keys and everyday phrases that mean the same.
type Term = (&'static str, &'static str, &'static [&'static str]);

#[rustfmt::skip]
const TERMS: &[Term] = &[
    ("Steps", "步数", &["DailyStepCount", "steps", "日步数", "step count", "daily steps"]),
    ("Resting heart rate", "静息心率", &["RestingHeartRate-RHR", "rhr", "resting_hr", "resting HR", "resting pulse"]),
    ("Heart rate variability", "心率变异性", &["HeartRateVariability-HRV", "hrv", "heart-rate variability"]),
    ("Sleep duration", "睡眠时长", &["TotalSleepTime-TST", "sleep_duration", "总睡眠时间", "total sleep", "sleep time"]),
    ("Sleep efficiency", "睡眠效率", &["SleepEfficiency-SE", "sleep_efficiency", "Sleep Eff"]),
    ("Deep sleep duration", "深睡眠时长", &["DeepSleepDuration"]),
    ("Deep sleep share", "深睡眠占比", &["DeepSleepPercentage", "deep_percentage", "deep sleep", "Deep%"]),
    ("REM sleep share", "快速眼动睡眠占比", &["REMSleepPercentage", "rem_percentage", "REM sleep", "REM%"]),
    ("Light sleep duration", "浅睡眠时长", &["LightSleepDuration"]),
    ("Bedtime variability", "就寝时间波动", &["bed_time_std", "bedtime", "bed time"]),
    ("Body weight", "体重", &["BodyWeight", "weight"]),
    ("Body mass index", "体重指数", &["BodyMassIndex-BMI"]),
    ("Body fat percentage", "体脂率", &["BodyFatPercentage-BFP", "body fat"]),
    ("Mean glucose", "平均血糖", &["MeanGlucose-MG"]),
    ("Fasting blood glucose", "空腹血糖", &["FastingBloodGlucose-FBG", "fasting glucose"]),
    ("Mean blood oxygen", "平均血氧", &["MeanSpO2", "blood oxygen"]),
    ("Sedentary time", "久坐时间", &["SedentaryTime"]),
    ("Standing time", "站立时间", &["StandingTime"]),
    ("Systolic pressure, 24-hour mean", "24 小时平均收缩压", &["24-HourAverageSystolicBP", "systolic blood pressure", "systolic", "收缩压"]),
    ("Diastolic pressure, 24-hour mean", "24 小时平均舒张压", &["24-HourAverageDiastolicBP", "diastolic blood pressure", "diastolic", "舒张压"]),
    ("Stress", "压力", &["DailyStressScore", "avg_stress_level", "stress level", "stress score"]),
    ("Vigorous exercise", "高强度运动时间", &["VigorousExerciseMinutes"]),
    ("Active calories", "活动消耗", &["active_burn", "active_kcal", "active burn", "active energy", "Active Cal"]),
    ("Basal calories", "基础代谢", &["calories_bmr", "BMR", "basal metabolic rate"]),
    ("Total calories burned", "总热量消耗", &["TotalCaloriesBurned"]),
    ("Exercise heart rate", "运动心率", &["exercise_avg_hr", "exercise HR", "Ex Avg HR"]),
    ("Exercise sessions", "运动次数", &["exercise_count", "exercise count", "Ex Count"]),
    ("Exercise hours", "运动时长", &["exercise_hours", "exercise duration", "Ex Hours"]),
    ("Exercise intensity", "运动强度", &["exercise_mets", "METs"]),
    ("VO₂ max", "最大摄氧量", &["VO2Max-Estimated", "vo2_max", "vo2Max", "VO2 max"]),
    ("Maximum heart rate", "最大心率", &["MaximumHeartRate-HRmax"]),
    ("Basal body temperature", "基础体温", &["BasalBodyTemperature-BBT"]),
    ("C-reactive protein", "C 反应蛋白", &["C-ReactiveProtein-CRP"]),
    ("High-sensitivity C-reactive protein", "超敏 C 反应蛋白", &["High-SensitivityC-ReactiveProtein-hs-CRP", "hscrp", "hs-CRP", "hs CRP", "high-sensitivity CRP", "high sensitivity CRP"]),
    ("White cells, blood", "血白细胞", &["CompleteBloodCount-WBC", "blood WBC", "white blood cell count"]),
    ("White cells, urine", "尿白细胞", &["UrineWhiteBloodCellCount-WBC", "urine WBC", "urinary WBC"]),
    ("Uric acid", "尿酸", &["UricAcid-UA"]),
    ("HbA1c", "糖化血红蛋白", &["GlycatedHemoglobin-HbA1c", "hgba1c"]),
    ("HDL cholesterol", "高密度脂蛋白胆固醇", &["High-DensityLipoproteinCholesterol-HDL-C", "hdl"]),
    ("LDL cholesterol", "低密度脂蛋白胆固醇", &["Low-DensityLipoproteinCholesterol-LDL-C", "ldl"]),
    ("Triglycerides", "甘油三酯", &["Triglycerides-TG", "tg"]),
    ("Total cholesterol", "总胆固醇", &["TotalCholesterol-TC", "chol"]),
    ("Glucose", "血糖", &["glu"]),
    ("Insulin", "胰岛素", &["ins"]),
    ("ALT", "丙氨酸氨基转移酶", &["AlanineAminotransferase-ALT", "alt"]),
    ("AST", "天冬氨酸氨基转移酶", &["ast"]),
    ("TSH", "促甲状腺激素", &["tsh"]),
    ("Haemoglobin", "血红蛋白", &["Hemoglobin-Hb", "hb"]),
    ("Haematocrit", "红细胞压积", &["hct"]),
    ("Ferritin", "铁蛋白", &["fer"]),
    ("Iron", "血清铁", &["fe"]),
    ("Vitamin D", "维生素 D", &["25-HydroxyvitaminD-25(OH)D", "d"]),
    ("Cortisol", "皮质醇", &["cor"]),
];

/// What a key may open with that is not its name, but the panel or the device mode that it is from.
#[rustfmt::skip]
const CATEGORIES: &[&str] = &[
    "BodyComposition", "DiabetesScreening", "HeartRateRecovery", "Lipid", "MenstrualCycleTracking",
    "PhysicalExamination", "PulmonaryFunction", "RheumatoidScreening", "TrainingEffect", "RMSSD", "SDNN",
];
/// Parts of keys whose capitals do not show where their words begin, and those words.
#[rustfmt::skip]
const SPELLINGS: &[(&str, &str)] = &[
    ("METs", "METs"), ("HbA1c", "HbA1c"), ("SpO2", "SpO₂"), ("QTc", "QTc"), ("ECG", "ECG"), ("UrinepH", "urine pH"),
    ("Capacityfor", "capacity for"), ("Deviationof", "deviation of"), ("Flowat", "flow at"), ("Headand", "head and"),
    ("Numberof", "number of"), ("Spentin", "spent in"), ("Squareof", "square of"), ("Timein", "time in"),
    ("Volumein", "volume in"),
];

/// A Chinese key is `category_name`. Only a device's usual monitoring adds nothing to the name.
fn without_category(key: &str) -> &str {
    key.split_once('_')
        .filter(|(category, _)| category.ends_with("监测") && !category.contains("月经"))
        .map_or(key, |(_, name)| name)
}

fn split_category(key: &str) -> Option<(&str, &str)> {
    let chinese = key
        .split_once('_')
        .filter(|(category, _)| !category.is_ascii());
    chinese.or(key
        .split_once('-')
        .filter(|(category, _)| CATEGORIES.contains(category)))
}

fn term_index(key: &str) -> Option<usize> {
    let name = without_category(key);
    TERMS
        .iter()
        .position(|(_, chinese, same)| *chinese == name || same.contains(&name))
}

/// Splits `RestingHeartRate-RHR` into its name and its abbreviation.
fn split_abbreviation(key: &str) -> (&str, Option<&str>) {
    let is_abbreviation = |tail: &str| {
        let upper = tail.matches(char::is_uppercase).count();
        let lower = tail.matches(char::is_lowercase).count();
        let is_numbered = tail
            .split('-')
            .next()
            .is_some_and(|part| part.parse::<u8>().is_ok());
        // An allergen has a code such as `d2`.
        let is_code = tail.len() <= 3 && lower > 0 && tail.ends_with(char::is_numeric);
        is_code
            || upper > 0
                && tail.len() <= 10
                && !is_numbered
                && (upper >= lower || upper >= 2 && lower < 4 || tail.contains('('))
    };
    let is_named_after = |at: usize| CATEGORIES.contains(&&key[..at]);
    match key
        .match_indices('-')
        .find(|(at, _)| *at > 2 && !is_named_after(*at) && is_abbreviation(&key[at + 1..]))
    {
        Some((at, _)) => (&key[..at], Some(&key[at + 1..])),
        None => (key, None),
    }
}

/// The short form that a key has in it, if any.
pub fn abbreviation(key: &str) -> Option<&str> {
    split_abbreviation(key).1
}

/// `DailyStepCount` and `daily_step_count` both give `Daily step count`.
pub fn words(key: &str) -> String {
    let words = lower_words(key);
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

fn lower_words(key: &str) -> String {
    for (part, spelling) in SPELLINGS {
        if let Some((before, after)) = key.split_once(part) {
            let words = format!("{} {spelling} {}", lower_words(before), lower_words(after));
            return words.trim().into();
        }
    }
    let letters: Vec<char> = key.chars().collect();
    let mut out = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        let opens_word = letter.is_uppercase()
            && letters
                .get(index + 1)
                .is_some_and(|next| next.is_lowercase());
        match index.checked_sub(1).map(|before| letters[before]) {
            None if opens_word => out.extend(letter.to_lowercase()),
            None => out.push(letter),
            Some(_) if letter == '_' => out.push(' '),
            Some(before) if opens_word => {
                out.extend(before.is_alphanumeric().then_some(' '));
                out.extend(letter.to_lowercase());
            }
            Some(before) => {
                let opens_part = letter.is_uppercase() || letter.is_ascii_digit();
                out.extend((opens_part && before.is_lowercase()).then_some(' '));
                out.push(letter);
            }
        }
    }
    out
}

/// An indicator's plain name. One that is not among the terms has the same name in each language.
pub struct Label {
    /// In English.
    pub english: String,
    /// In Chinese.
    pub chinese: String,
}

/// An indicator's plain name.
pub fn label(key: &str) -> Label {
    if let Some(index) = term_index(key) {
        let (english, chinese, _) = TERMS[index];
        return Label {
            english: english.into(),
            chinese: chinese.into(),
        };
    }
    let name = split_abbreviation(without_category(key)).0;
    let name = match split_category(name) {
        Some((category, name)) => format!("{}: {}", words(category), lower_words(name)),
        None => words(name),
    };
    Label {
        english: name.clone(),
        chinese: name,
    }
}

/// Every other way in which a person might write this indicator, its abbreviation aside.
pub fn phrases(key: &str) -> Vec<String> {
    let name = split_abbreviation(without_category(key)).0;
    let mut phrases = vec![name.to_owned(), words(name)];
    if let Some((english, chinese, same)) = term_index(key).map(|index| TERMS[index]) {
        phrases.extend(
            [english, chinese]
                .iter()
                .chain(same)
                .map(|phrase| (*phrase).to_owned()),
        );
    }
    phrases
}

/// Lower comes first in a default chart. None for an indicator that is not among the usual ones.
pub fn prominence(key: &str) -> Option<usize> {
    term_index(key)
}

/// Where a name stands in a text as a whole, and not as a part of a longer name such as `hs-CRP`.
pub fn places(text: &str, name: &str) -> Vec<std::ops::Range<usize>> {
    let joins = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '/');
    let open_start = name.starts_with(|c: char| !c.is_ascii());
    let open_end = name.ends_with(|c: char| !c.is_ascii());
    let is_whole = |place: &std::ops::Range<usize>| {
        (open_start || !text[..place.start].ends_with(joins))
            && (open_end || !text[place.end..].starts_with(joins))
    };
    text.match_indices(name)
        .map(|(at, _)| at..at + name.len())
        .filter(|place| !place.is_empty())
        .filter(is_whole)
        .collect()
}

/// Whether every word of the query occurs in the text, in any case.
pub fn has_words(text: &str, query: &str) -> bool {
    let text = text.to_lowercase();
    query
        .to_lowercase()
        .split_whitespace()
        .all(|word| text.contains(word))
}

/// How well a search finds an indicator: 0 for its very name or abbreviation, 1 for its words.
pub fn rank(key: &str, query: &str) -> Option<u8> {
    let mut names = phrases(key);
    names.extend(
        [Some(key), abbreviation(key)]
            .into_iter()
            .flatten()
            .map(str::to_owned),
    );
    if names
        .iter()
        .any(|name| name.eq_ignore_ascii_case(query.trim()))
    {
        return Some(0);
    }
    has_words(&names.join("\n"), query).then_some(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_plain_words() {
        assert_eq!(
            label("WakeAfterSleepOnset-WASO").english,
            "Wake after sleep onset"
        );
        assert_eq!(label("LF/HFRatio").english, "LF/HF ratio");
        assert_eq!(label("skin_temp").english, "Skin temp");
        assert_eq!(label("心率监测_静息心率").english, "Resting heart rate");
        assert_eq!(
            abbreviation("High-SensitivityC-ReactiveProtein-hs-CRP"),
            Some("hs-CRP")
        );
        assert_eq!(
            abbreviation("PhysicalExamination-SystolicBloodPressure"),
            None
        );
    }

    #[test]
    fn search_crosses_languages_and_prefers_exact_abbreviations() {
        assert_eq!(rank("RestingHeartRate-RHR", "静息"), Some(1));
        assert_eq!(rank("活动监测_日步数", "steps"), Some(0));
        assert_eq!(rank("C-ReactiveProtein-CRP", "crp"), Some(0));
        assert_eq!(
            rank("High-SensitivityC-ReactiveProtein-hs-CRP", "crp"),
            Some(1)
        );
        assert_eq!(rank("BodyWeight", "heart rate"), None);
    }

    #[test]
    fn a_category_is_never_the_whole_name_and_no_abbreviation_is_split() {
        for (key, name) in [
            ("BodyComposition-FatMass", "Body composition: fat mass"),
            ("PhysicalExamination-BMI", "Physical examination: BMI"),
            ("DailyAverageMETs", "Daily average METs"),
            ("EstimatedHbA1c-eA1C", "Estimated HbA1c"),
            ("ECGQTcInterval", "ECG QTc interval"),
            ("TimeSpentinMETsZone1", "Time spent in METs zone 1"),
            (
                "Insulin-likeGrowthFactor-1-IGF-1",
                "Insulin-like growth factor-1",
            ),
            ("月经周期追踪_静息心率", "月经周期追踪: 静息心率"),
        ] {
            assert_eq!(label(key).english, name);
        }
    }
}
