//! What the page pays for, and keeps in the browser's storage.

use super::*;
use std::num::NonZeroU32;
use vitalscope_endpoint::testing::{completion, endpoint};
use vitalscope_runner::{Provider, Row, Selection};

pub fn provider() -> Provider {
    Provider {
        endpoint: endpoint("m"),
        ..Provider::default()
    }
}

fn calls_made(host: &FakeHost) -> usize {
    host.requests
        .borrow()
        .iter()
        .filter(|request| request.body.is_some())
        .count()
}

/// Asks about three of the demo's questions.
fn ask_agent(
    visit: &Visit,
    state: &AgentState,
    max_tokens: u32,
    call: AgentCall,
) -> Result<Vec<u8>> {
    let job = Job {
        bank: bank(),
        selection: Selection {
            sample: Some(3),
            ..Selection::default()
        },
        settings: vitalscope_runner::Settings {
            max_tokens: Some(max_tokens),
            tools: Some(Vec::new()),
            ..Default::default()
        },
        repeats: NonZeroU32::MIN,
        provider: provider(),
    };
    let datasets = Datasets {
        host: visit.0,
        memory: &state.memory,
        settings: demo_settings(),
    };
    pollster::block_on(async {
        let agent = Agent::new(state, datasets, Words::ENGLISH.sayer(), job).await?;
        agent.answer(call, &|_| ()).await
    })
}

#[test]
fn a_higher_limit_asks_only_the_cut_off_reply_again_after_a_reload() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let endings = ["stop", "length", "stop", "stop"];
    host.script
        .borrow_mut()
        .extend(endings.map(|ending| completion("ANSWER: 1", ending)));
    let ask =
        |limit, call| ask_agent(&Visit::new(&host), &AgentState::default(), limit, call).unwrap();
    for (limit, calls) in [(10, 3), (10, 3), (99, 4), (99, 4)] {
        ask(limit, AgentCall::Run);
        assert_eq!(calls_made(&host), calls);
    }
    let lines: String = decode(&ask(99, AgentCall::Rows)).unwrap();
    let rows: Vec<_> = lines
        .lines()
        .filter_map(|line| Row::read(line.as_bytes()))
        .collect();
    assert!(rows.len() == 3 && !rows.iter().any(Row::is_cut_off));
}

#[test]
fn full_storage_stops_the_calls_until_the_user_goes_on_without_it() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let (visit, state) = (Visit::new(&host), AgentState::default());
    let run = visit.sample("esl-weak").id;
    host.script
        .borrow_mut()
        .extend(vec![completion(r#"{"score": 1}"#, "stop"); 99]);
    host.is_full.set(true);
    assert!(ask_agent(&visit, &state, 10, AgentCall::Run).is_err());
    assert_eq!(calls_made(&host), 1);
    assert!(ask_agent(&visit, &state, 10, AgentCall::Run).is_ok());
    assert_eq!(calls_made(&host), 3);
    assert!(
        visit
            .with_files(call::judge(run, provider()), Vec::new())
            .is_err()
    );
    assert_eq!(calls_made(&host), 4);
}
