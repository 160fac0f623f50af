//! Retries, the cache and fallbacks, against a scripted network.

use super::parquet::Ranges;
use super::testing::FakeHost;
use super::*;
use pollster::block_on;
use vitalscope_message::Kind;

const HUB: &str = "https://hub.example";

const DATASET: Dataset = Dataset {
    title: "Set",
    repository: "owner/set",
    landmark: "a.json",
    loose_files: |_| Vec::new(),
};

fn file(size: u64) -> Remote {
    Remote {
        name: "a.json".into(),
        url: format!("{HUB}/a.json"),
        size: Some(size),
        key: Some("a".into()),
        copy: None,
    }
}

fn host(replies: &[(u16, &str)]) -> FakeHost {
    FakeHost::scripted(
        replies
            .iter()
            .map(|(status, body)| (*status, (*body).to_owned()))
            .collect(),
    )
}

fn read(host: &FakeHost) -> Result<usize, FetchError> {
    block_on(Download::new(host, &file(4)).read(|bytes| {
        if bytes == b"good" {
            Ok(4)
        } else {
            Err(Damage::EndsEarly)
        }
    }))
}

#[test]
fn a_rate_limit_is_waited_out_for_as_long_as_the_hub_says() {
    let host = host(&[(429, ""), (200, "good")]);
    host.rate_limit.replace("\"resolvers\";r=0;t=120".into());
    assert_eq!((read(&host), host.waits.take()), (Ok(4), vec![121_000]));
}

#[test]
fn retries_what_may_pass_and_then_serves_from_the_cache() {
    let host = host(&[(500, ""), (200, "go"), (200, "good")]);
    assert_eq!((read(&host), read(&host)), (Ok(4), Ok(4)));
    assert_eq!(
        (&*host.waits.borrow(), host.requests.borrow().len()),
        (&vec![400, 1500], 3)
    );
}

#[test]
fn gives_up_at_once_on_the_rest_and_caches_nothing() {
    for (reply, kind) in [
        ((401, ""), Kind::Denied),
        ((404, ""), Kind::Missing),
        ((200, "evil"), Kind::Damaged),
        ((200, "<html>"), Kind::Denied),
    ] {
        let host = host(&[reply]);
        let error = read(&host).unwrap_err();
        assert!(
            error.kind() == kind && error.to_string().contains("a.json"),
            "{error:?}"
        );
        assert!(host.waits.borrow().is_empty() && host.stored.borrow().is_empty());
    }
}

#[test]
fn a_whole_body_in_reply_to_a_range_serves_every_range() {
    let host = host(&[(200, "0123456789")]);
    let file = file(10);
    let download = Download::new(&host, &file);
    assert_eq!(
        [
            block_on(download.range(2..4)).unwrap(),
            block_on(download.range(8..10)).unwrap()
        ],
        ["23", "89"]
    );
    assert_eq!(
        host.requests.borrow()[0].range_header().as_deref(),
        Some("bytes=2-3")
    );
}

#[test]
fn falls_back_to_the_last_commit_of_the_same_origin_only() {
    let commit = "ab".repeat(20);
    let host = host(&[(200, &format!("{{\"sha\": \"{commit}\"}}"))]);
    let open = |hub: &str| {
        block_on(Repository::open(
            &host,
            &Origin::Hub(hub.into()),
            &DATASET,
            "",
            async { None },
        ))
        .map(|r| r.commit)
    };
    assert_eq!((open(HUB), open(HUB)), (Ok(commit.clone()), Ok(commit)));
    assert_eq!(
        open("https://other.example").unwrap_err().kind(),
        Kind::Network
    );
    assert_eq!(open("javascript:alert(1)").unwrap_err().kind(), Kind::Input);
}

#[test]
fn only_https_and_this_machine_are_safe() {
    assert_eq!(
        safe_host("http://localhost:8080/a?b").as_deref(),
        Some("localhost:8080")
    );
    assert_eq!(
        safe_host("https://hub.example/a#b").as_deref(),
        Some("hub.example")
    );
    for url in [
        "http://hub.example",
        "https://huggingface.co@hub.example",
        "hub.example",
        "",
    ] {
        assert_eq!(safe_host(url), None, "{url}");
    }
}
