//! The part of an address before its `#`, which says where the data comes from.

use super::Parameters;
use vitalscope_source::{DEFAULT_HUB, Settings};

/// From a whole address. Only the page knows where its demo is.
pub fn settings_in(href: &str) -> Settings {
    let before_hash = href.split('#').next().unwrap_or_default();
    let (page, query) = before_hash.split_once('?').unwrap_or((before_hash, ""));
    let (folder, _) = page.rsplit_once('/').unwrap_or_default();
    let query = Parameters::parse(query);
    let given = |name| query.get(name).filter(|url| !url.is_empty());
    Settings {
        hub: given("hub")
            .unwrap_or(DEFAULT_HUB)
            .trim_end_matches('/')
            .into(),
        demo: query.get("demo").is_some(),
        pack_url: Some(format!("{folder}/pack/")),
        raw_url: given("raw").map(str::to_owned),
        ..Settings::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pack_is_beside_the_page_whatever_follows_it() {
        for page in ["", "index.html"] {
            let settings = settings_in(&format!(
                "https://a.example/b/{page}?hub=https://c.example/d/#/esl?demo"
            ));
            assert_eq!(settings.pack_url.unwrap(), "https://a.example/b/pack/");
            assert_eq!(
                (settings.hub.as_str(), settings.demo),
                ("https://c.example/d", false)
            );
        }
    }
}
