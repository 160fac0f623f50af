//! A reply as HTML that can do nothing: no markup of its own, no links, and no images to fetch.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub(crate) fn safe_html(reply: &str) -> String {
    let mut targets = Vec::new();
    let tame = |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            targets.push(dest_url);
            Event::Text("".into())
        }
        Event::End(TagEnd::Link | TagEnd::Image) => {
            Event::Text(format!(" ({})", targets.pop().as_deref().unwrap_or_default()).into())
        }
        // A reply's headings must not join the page's outline.
        Event::Start(Tag::Heading { .. }) => Event::Html("<p><strong>".into()),
        Event::End(TagEnd::Heading(_)) => Event::Html("</strong></p>".into()),
        // Alignment would be written as a style attribute, which the page's policy forbids.
        Event::Start(Tag::Table(columns)) => Event::Start(Tag::Table(vec![
                pulldown_cmark::Alignment::None;
                columns.len()
            ])),
        Event::SoftBreak => Event::HardBreak,
        other => other,
    };
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        Parser::new_ext(reply, Options::ENABLE_TABLES).map(tame),
    );
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_but_keeps_markup_links_and_images_as_text() {
        let html = safe_html("**a** <img src=x> ![b](https://example.org/p.png) [c](javascript:d)");
        assert_eq!(
            html,
            "<p><strong>a</strong> &lt;img src=x&gt; b (https://example.org/p.png) c (javascript:d)</p>\n"
        );
    }
}
