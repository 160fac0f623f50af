//! Answers that are worked out from a record, and the slips that they show.

use super::*;

#[test]
fn a_demo_answer_follows_from_the_record_as_it_is_read_back() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let rows = visit.ask(call::rows(bank())).rows;
    let row = &rows.all[(0..)
        .find(|row| rows.value(*row, "kind") == Some("indicator_mean_in_window"))
        .unwrap()];
    let view = visit.ask(call::question(bank(), String::new(), row.id.clone()));
    let case = visit.ask(call::case(view.from, view.question, false));
    let [Target::Indicator(Source::Device, key), Target::Days(month)] =
        case.evidence.targets().collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    let mean = vitalscope_model::measure::mean(
        case.record
            .find(Source::Device, key)
            .unwrap()
            .within(*month),
    )
    .unwrap();
    assert!((mean - view.solution.unwrap().answer[0].parse::<f64>().unwrap()).abs() <= 0.005);
}

#[test]
fn the_data_check_finds_nothing_on_the_demo() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let batches = visit.ask(call::catalogue()).batches;
    let people: Vec<_> = batches
        .iter()
        .flat_map(|batch| batch.people.iter().map(|person| (&batch.id, person)))
        .collect();
    assert_eq!(people.len(), PEOPLE.len());
    for (batch, person) in people {
        assert_eq!(
            visit
                .ask(call::audit(batch.clone(), person.clone()))
                .findings,
            []
        );
    }
}

#[test]
fn every_demo_answer_is_recomputed_and_its_outcome_outlasts_a_reload() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let mut checked = 0;
    for person in &PEOPLE[..4] {
        let audit = visit.ask(call::audit(BATCH.into(), (*person).into()));
        assert!(
            audit
                .answers
                .iter()
                .all(|answer| answer.working.outcome == Outcome::Agrees)
        );
        checked += audit.answers.len();
    }
    let reloaded = Visit::new(&host);
    assert_eq!(reloaded.ask(call::audited(BATCH.into())).len(), 4);
    let rows = reloaded.ask(call::rows(bank())).rows;
    assert_eq!(
        rows.count("working", &Vec::from_iter(0..rows.all.len())),
        [("agrees".into(), checked)]
    );
    assert_eq!(checked, rows.all.len());
}

#[test]
fn a_runs_slips_are_found_on_request_and_lead_to_their_items() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let id = format!("{}_Q001", PEOPLE[0]);
    let asked = visit.ask(call::question(bank(), String::new(), id.clone()));
    let reply = format!("ANSWER: -{}", asked.solution.unwrap().answer[0]);
    let line = serde_json::json!({"id": id, "answer": reply}).to_string();
    let run = visit.score("run.jsonl", line.as_bytes()).id;
    let before = visit.ask(call::slips(run.clone()));
    assert_eq!(
        (before.waiting, &before.people[..]),
        (1, &[PEOPLE[0].to_owned()][..])
    );
    assert!(visit.ask(call::record_bytes(run.clone(), before.people)) > 100_000);
    visit.ask(call::find_slips(run.clone(), PEOPLE[0].into()));

    let reloaded = Visit::new(&host);
    let after = reloaded.ask(call::slips(run.clone()));
    assert_eq!(
        (after.waiting, after.checked, &*after.totals[0].slip),
        (0, 1, "swapped")
    );
    let rows = reloaded.ask(call::report_rows(run.clone()));
    assert_eq!(
        rows.narrow(&Vec::from_iter(0..rows.all.len()), "slip", "swapped"),
        [0]
    );
    assert_eq!(
        reloaded.ask(call::diagnosis(run, id)).unwrap().slip,
        "swapped"
    );
}
