//! That a subset's name gives the same questions in every release.

use super::*;

/// Sixty questions of one dimension, thirty of another, and ten of a third.
fn bank() -> Bank {
    let question = |number: usize| {
        let mut question = Question {
            id: format!("q{number}"),
            ..Question::default()
        };
        question.facets.add(
            "dimension",
            match number {
                ..60 => "a",
                60..90 => "b",
                _ => "c",
            },
        );
        question
    };
    Bank {
        questions: (0..100).map(question).collect(),
        ..Bank::default()
    }
}

fn ids(name: &str, bank: &Bank) -> Result<Vec<String>> {
    let drawn = Subset::parse(name).unwrap().draw(bank)?;
    Ok(drawn
        .questions
        .into_iter()
        .map(|question| question.id)
        .collect())
}

#[test]
fn a_name_keeps_its_questions() {
    assert_eq!(ids("3-7", &bank()).unwrap(), ["q10", "q35", "q44"]);
    assert_eq!(
        ids("3-7-dimension", &bank()).unwrap(),
        ["q10", "q44", "q75"]
    );
}

#[test]
fn each_stratum_gets_its_share_and_a_larger_sample_holds_a_smaller() {
    for seed in 0..20 {
        let drawn = Subset::parse(&format!("20-{seed}-dimension"))
            .unwrap()
            .draw(&bank())
            .unwrap();
        let count = |value| {
            drawn
                .questions
                .iter()
                .filter(|question| question.facets.get("dimension") == Some(value))
                .count()
        };
        assert_eq!(["a", "b", "c"].map(count), [12, 6, 2]);
        let larger = ids(&format!("33-{seed}-dimension"), &bank()).unwrap();
        assert!(
            drawn
                .questions
                .iter()
                .all(|question| larger.contains(&question.id))
        );
    }
    assert_eq!(ids("500-1", &bank()).unwrap().len(), 100);
    let refusal = ids("5-1-colour", &bank()).unwrap_err().to_string();
    assert!(refusal.starts_with("subset-unknown-facet"), "{refusal}");
}

#[test]
fn each_cut_is_made_in_what_the_one_before_left() {
    let of_c: Vec<_> = (90..100).map(|number| format!("q{number}")).collect();
    assert_eq!(ids("only-dimension=c", &bank()).unwrap(), of_c);
    let drawn = ids("only-dimension=c~3-7", &bank()).unwrap();
    assert!(drawn.len() == 3 && drawn.iter().all(|id| of_c.contains(id)));
    let either = ids("only-dimension=b,dimension=c", &bank()).unwrap();
    assert_eq!(either.len(), 40);

    let odd = Cut::Only(vec![("kind".into(), "a~b, c/d=e".into())]);
    let name = odd.of_bank(&BankId::default()).name + "~5-1";
    assert_eq!(split(&name).1.unwrap().cuts()[0], odd);
}

#[test]
fn picked_questions_are_never_swapped_for_others() {
    let mut bank = bank();
    let all = bank.questions.iter().map(|question| question.id.as_str());
    let name = Cut::picked(all, |id| ["q99", "q4"].contains(&id))
        .unwrap()
        .to_string();
    assert_eq!(ids(&name, &bank).unwrap(), ["q4", "q99"]);
    bank.questions.swap(4, 5);
    assert!(ids(&name, &bank).is_err());
    bank.questions.truncate(50);
    assert!(ids(&name, &bank).is_err());
}

#[test]
fn any_other_name_is_a_whole_banks() {
    for name in [
        "full",
        "bank~1",
        "a~0-1",
        "a~05-1",
        "a~5-1-x-y",
        "a~picked-0-abcdef",
        "a~picked-2.1-abcdef",
        "~",
    ] {
        assert_eq!(split(name), (name, None));
    }
}
