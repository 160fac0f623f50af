//! `profile.json`.

use super::NOTICE;
use crate::catalogue::{CATALOGUE, worded};
use crate::course::Course;
use crate::dice::dice_of;
use crate::person::{Illness, Person};
use serde_json::{Map, Value, json};

const LIFESTYLE: [&str; 6] = [
    "smoking_status",
    "alcohol_consumption",
    "physical_activity",
    "diet_narrative",
    "sleep_pattern_narrative",
    "stress_management_practices",
];

fn condition(person: &Person, illness: &Illness) -> Value {
    let (id, condition) = (&person.id, illness.condition);
    let medication = worded(id, &condition.medication, &condition.medication_zh);
    let medications = (!medication.is_empty()).then(|| json!({"medication_name": medication}));
    json!({
        "diagnosis": worded(id, &condition.name, &condition.name_zh),
        "symptom_description": worded(id, &condition.symptoms, &condition.symptoms_zh),
        "medications": Vec::from_iter(medications),
    })
}

pub fn profile(person: &Person) -> Value {
    let id = &person.id;
    let dice = &mut dice_of(id, "profile");
    let any = |topic: &str| json!(dice_of(id, topic).pick(CATALOGUE.phrases(topic, id)));

    let mut allergies = dice.shuffled(CATALOGUE.phrases("allergy", id));
    allergies.truncate(dice.between(0, 2) as usize);
    let inherited = dice.pick(
        CATALOGUE
            .conditions
            .iter()
            .filter(|condition| condition.men > 0.0),
    );
    let inherited = inherited.map(|condition| worded(id, &condition.name, &condition.name_zh));
    let weight = CATALOGUE
        .indicators
        .iter()
        .position(|indicator| indicator.id == "weight");
    let conditions = person
        .illnesses
        .iter()
        .map(|illness| condition(person, illness));

    json!({
        "metadata": {"profile_id": id.to_string(), "language": worded(id, "en", "zh"), "generation_type": NOTICE},
        "demographics": {
            "age": person.age,
            "gender": any(if person.is_male { "man" } else { "woman" }),
            "occupation": any("occupation"),
            "education_level": any("education_level"),
            "marital_status": any("marital_status"),
            "location_type": any("location_type"),
        },
        "personality": any("personality"),
        "health_profile": {
            "summary": any("summary"),
            "physical_measurements": {
                "height": person.height,
                "weight": weight.map(|place| libm::round(Course::new(person, place, &[], &[]).baseline[0]) as i32),
            },
            "chronic_conditions": Vec::from_iter(conditions),
            "past_medical_history": [{"diagnosis": any("past_illness"), "age_at_diagnosis": dice.between(6, 21)}],
            "family_history": [{"relative": any("relative"), "condition": inherited}],
            "allergies_and_intolerances": allergies,
            "lifestyle": Map::from_iter(LIFESTYLE.map(|topic| (topic.into(), any(topic)))),
        },
    })
}
