//! From a run to a file that the leaderboard takes.

use super::*;

#[test]
fn running_the_missing_ids_ends_in_a_file_that_can_be_uploaded() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let line =
        |id: &str, answer: &str| format!("{}\n", serde_json::json!({"id": id, "answer": answer}));
    let ids: Vec<_> = visit
        .ask(call::rows(bank()))
        .rows
        .all
        .iter()
        .map(|row| row.id.clone())
        .collect();
    let good = "ANSWER: 1";
    let first: String = ids[3..].iter().map(|id| line(id, good)).collect();
    let first = first
        + &line(&ids[0], "502 Bad Gateway")
        + &line(&ids[1], "")
        + &line(&ids[3], "502 Bad Gateway");
    let missing = visit.ask(call::export(
        visit.score("first", first.as_bytes()).id,
        Export::MissingIds,
    ));
    assert_eq!(missing.lines().collect::<Vec<_>>(), ids[..3]);
    let second: String = missing.lines().map(|id| line(id, good)).collect();
    for (name, both) in [
        ("a", format!("{first}{second}")),
        ("b", format!("{second}{first}")),
    ] {
        let report = visit.score(name, both.as_bytes());
        assert!(
            Words::ENGLISH
                .say(&report.readiness)
                .ends_with("clean submission that is made from this run can be uploaded.")
        );
        let clean = visit.ask(call::export(
            report.id,
            Export::Submission { restate: false },
        ));
        assert_eq!(
            clean,
            ids.iter().map(|id| line(id, good)).collect::<String>()
        );
        let clean = visit.score(&format!("{name} clean"), clean.as_bytes());
        assert!(
            Words::ENGLISH
                .say(&clean.readiness)
                .contains("can be uploaded as it is")
        );
    }
}

#[test]
fn only_plain_jsonl_with_the_leaderboards_names_is_called_fit_to_upload() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    for content in [
        "id,answer\nID,1\n",
        r#"{"id": "ID", "response": "1"}"#,
        "{\"id\": \"ID\", \"answer\": \"1\", \"epoch\": 1}\n{\"id\": \"ID\", \"answer\": \"1\", \"epoch\": 2}",
    ] {
        let (header, row) = content.split_at(
            content
                .find('\n')
                .filter(|_| !content.contains('{'))
                .map_or(0, |at| at + 1),
        );
        let row = |number| {
            row.trim_end()
                .replace("ID", &format!("user9005_AT_demo_Q{number:03}"))
                + "\n"
        };
        let file = header.to_owned() + &String::from_iter((1..=32).map(row));
        let report = visit.score(content, file.as_bytes());
        assert_eq!(report.readiness, Readiness::CleanOnly.into(), "{content}");
    }
}

#[test]
fn an_exported_submission_passes_the_check_with_the_same_score() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let report = visit.sample("esl-weak");
    let export = |restate| {
        visit.ask(call::export(
            report.id.clone(),
            Export::Submission { restate },
        ))
    };
    let plain = visit.score("plain", export(false).as_bytes());
    let restated = visit.score("restated", export(true).as_bytes());
    assert!(
        plain.summary == report.summary
            && plain
                .findings
                .iter()
                .all(|finding| !finding.worded.blocking)
    );
    let unseen = |report: &ReportView| {
        report
            .findings
            .iter()
            .find(|found| found.worded.concern == Concern::UnseenAnswer)
            .map_or(0, |found| found.worded.count)
    };
    assert!(unseen(&restated) < unseen(&plain) && total(&restated) >= total(&plain));
}

#[test]
fn a_withheld_bank_gets_checks_and_no_score() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let report =
        Visit::new(&host).score("run", br#"{"id": "user9005_AT_demo_Q001", "answer": ""}"#);
    assert!(!report.has_answers && report.summary.is_none() && report.findings[0].worded.blocking);
}
