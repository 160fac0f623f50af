//! The ratios that a blood panel does not give, and its markers against common cut-offs.

use super::sentences::Said;
use vitalscope_model::Record;
use vitalscope_model::working::{Step, Used};
use vitalscope_text::figures::worked;
use vitalscope_text::json::{self, Json};

/// HDL's cut-off depends on it, so it is left out where the profile does not say.
fn hdl_limit(record: &Record) -> Option<f64> {
    let profile = record.profile.as_ref().map(Json::value)?;
    let is_sex = |key: &str| ["sex", "gender"].contains(&key.to_lowercase().as_str());
    let (_, sex) = json::members(&profile).find(|(key, _)| is_sex(key))?;
    match json::string(sex).to_lowercase().as_str() {
        "male" | "m" => Some(40.0),
        "female" | "f" => Some(50.0),
        _ => None,
    }
}

fn derived(name: &str, sum: String, value: f64) -> Option<Step> {
    let sum = format!("{sum} = {}", worked(value));
    value.is_finite().then(|| Step {
        value: Some(value),
        ..Step::saying(Said::Derived {
            name: name.into(),
            sum,
        })
    })
}

pub fn steps(record: &Record) -> Vec<Step> {
    let marker = |key: &str| {
        record
            .panel
            .iter()
            .find(|result| result.key == key)?
            .value
            .parse::<f64>()
            .ok()
    };
    let homa = marker("glu")
        .zip(marker("ins"))
        .and_then(|(glucose, insulin)| {
            derived(
                "HOMA-IR",
                format!("{glucose} × {insulin} ÷ 405"),
                glucose * insulin / 405.0,
            )
        });
    let ratio = marker("tg")
        .zip(marker("hdl"))
        .and_then(|(tg, hdl)| derived("TG/HDL", format!("{tg} ÷ {hdl}"), tg / hdl));
    let cut_offs = [
        ("HbA1c", marker("hgba1c"), "≥", Some(5.7)),
        ("GLU", marker("glu"), "≥", Some(100.0)),
        ("TG", marker("tg"), "≥", Some(150.0)),
        ("HDL", marker("hdl"), "<", hdl_limit(record)),
        (
            "HOMA-IR",
            homa.as_ref().and_then(|step| step.value),
            "≥",
            Some(2.5),
        ),
    ];
    let (mut used, mut flags) = (Vec::new(), Vec::new());
    for (name, value, sign, limit) in cut_offs {
        let Some((value, limit)) = value.zip(limit) else {
            continue;
        };
        // The side of the cut-off on which the value lies, whether or not that is the flagged one.
        let side = if value < limit { "<" } else { "≥" };
        if side == sign {
            flags.push(format!("{name} {} {sign} {limit}", worked(value)));
        }
        used.push(Used {
            name: name.into(),
            span: None,
            value: Some(value),
            remark: format!("{side} {limit}"),
        });
    }
    let mut steps: Vec<_> = homa.into_iter().chain(ratio).collect();
    if !used.is_empty() {
        let sentence = if flags.is_empty() {
            Said::NoneFlagged { n: used.len() }
        } else {
            Said::Flagged {
                flags: flags.join("; "),
            }
        };
        steps.push(Step {
            used,
            ..Step::saying(sentence)
        });
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use vitalscope_model::LabResult;

    #[test]
    fn a_value_is_said_to_lie_on_its_own_side_of_the_cut_off() {
        let result = |(key, value): (&str, &str)| LabResult {
            key: key.into(),
            value: value.into(),
            ..LabResult::default()
        };
        let record = Record {
            panel: [("glu", "90.9"), ("tg", "150")].map(result).into(),
            ..Record::default()
        };
        let used = steps(&record).remove(0).used;
        assert_eq!([&used[0].remark, &used[1].remark], ["< 100", "≥ 150"]);
    }
}
