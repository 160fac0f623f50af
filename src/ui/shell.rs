//! What surrounds every view, and the choice of view by the address.

use super::app::source_href;
use super::browser::{self, listen, preference};
use super::prelude::*;
use super::{esl, home, learn, questions, quiz, report, score, storage, wearableqa};
use crate::benchmark::Benchmark;
use crate::source::{DEFAULT_HUB, safe_host};
use crate::text::Language;
use leptos::html::Dialog;
use std::time::Duration;

fn view_of(page: Page) -> AnyView {
    match page {
        Page::Home => home::view(),
        Page::Batches => esl::batches(),
        Page::Batch(batch) => esl::batch(batch),
        Page::Person(batch, person) => esl::person(batch, person),
        Page::Audit(batch) => esl::audit::view(batch),
        Page::Bank(bank, _) => questions::bank(bank),
        Page::Participant(person) => wearableqa::participant(person),
        Page::Score => score::view(),
        Page::Run(run) => report::view(run),
        Page::Compare(first, second) => report::compare::view(first, second),
        Page::Learn => learn::view(),
        Page::Quiz => quiz::view(),
        Page::Storage => storage::view(),
        Page::Unknown => all([
            heading(vec![], text::no_such_page(), text::no_such_page_about()),
            link(Page::Home.href(), text::home()),
        ]),
    }
}

fn switch_theme() {
    let is_dark = app().look.get_untracked().palette.paper.0 < 0x80_0000;
    let theme = if is_dark { "light" } else { "dark" };
    preference::set("theme", Some(theme));
    browser::set_root_attribute("data-theme", theme);
    app().refresh_look();
}

fn top_bar(help: NodeRef<Dialog>) -> AnyView {
    let entry = |(page, label): (Page, &'static str)| {
        let href = page.href();
        let first = page.segments().concat();
        let current =
            move || app().address.with(|address| address.page.segments().first() == Some(&&*first)).then_some("page");
        view! { <a href=href aria-current=current>{label}</a> }
    };
    let pages = [
        (Page::Batches, "ESL-Bench"),
        (Page::Bank(crate::wearableqa::bank_id(), None), "WearableQA"),
        (Page::Score, text::nav_score()),
        (Page::Learn, text::nav_learn()),
        (Page::Quiz, text::nav_quiz()),
    ];
    let (other, other_name) = if text::language() == Language::English {
        (Language::Chinese, "中文")
    } else {
        (Language::English, "English")
    };
    view! {
        <header class="top">
            {Button::new(text::skip_to_content()).plain().on(|| browser::focus("main"))}
            <a class="brand" href=Page::Home.href()><img src=browser::asset("icon.svg") alt="" width="22" height="22" />"Vitalscope"</a>
            <nav aria-label=text::sections()>{pages.map(entry)}</nav>
            <div class="row">
                {button(other_name, move || app().set_language(other))}
                {Button::icon("◐", text::switch_theme()).on(switch_theme)}
                {Button::icon("?", text::keys_title()).key("?").on(move || drop(help.get_untracked().map(|help| help.show_modal())))}
            </div>
        </header>
    }
    .into_any()
}

/// Says whose data is shown, whenever it is not the publishers' own.
fn source_banner() -> AnyView {
    let settings = app().settings.get_untracked();
    let host = |url: &str| safe_host(url).map_or_else(|| text::shortened(url, 80), str::to_owned);
    let leave_demo = move || {
        let is_data = app().address.with(|address| matches!(address.page.segments().first(), Some(&"esl")));
        source_href(false, &if is_data { Page::Batches } else { Page::Home }.into())
    };
    let lines = match &settings.folder {
        _ if settings.demo => vec![
            view! { <strong>{text::demo_banner()}</strong>" "<a href=leave_demo>{text::leave_demo()}</a> }.into_any(),
        ],
        Some(_) => vec![view! { {text::folder_banner()}" "{link(Page::Storage.href(), text::change())} }.into_any()],
        None => {
            let hub = (settings.hub != DEFAULT_HUB).then(|| text::hub_banner(host(&settings.hub)));
            hub.into_iter()
                .chain(settings.raw_url.map(|url| text::raw_banner(host(&url))))
                .map(|line| words("span", "", line + " "))
                .collect()
        }
    };
    when(!lines.is_empty(), || {
        view! { <aside class="banner" aria-label=text::data_source()>{lines}</aside> }.into_any()
    })
}

fn footer() -> AnyView {
    let dataset = |benchmark: Benchmark| format!("{DEFAULT_HUB}/datasets/{}", benchmark.about().repository);
    let [esl, wearableqa] = Benchmark::ALL.map(dataset);
    let links = group(
        "row credits",
        [
            link(esl, text::credit_esl()),
            link(wearableqa, text::credit_wearableqa()),
            link(Page::Storage.href(), text::storage_title()),
        ],
    );
    el("footer", "", all([para(text::disclaimer()), links]))
}

fn watch_browser() {
    let app = app();
    listen(&window(), "hashchange", move |_| {
        let address = Address::parse(&location().hash().unwrap_or_default());
        if address != app.address.get_untracked() {
            app.address.set(address);
        }
    });
    listen(&window(), "resize", move |_| app.refresh_look());
    Effect::new(move || {
        for query in
            ["(prefers-color-scheme: dark)".into(), format!("(resolution: {}dppx)", app.look.get().pixel_ratio)]
        {
            if let Ok(Some(media)) = window().match_media(&query) {
                listen(&media, "change", move |_| app.refresh_look());
            }
        }
    });
    // A file dropped anywhere is scored; the browser's own habit is to leave the page for it.
    listen(&window(), "dragover", |event| event.prevent_default());
    listen(&window(), "drop", score::on_drop);
    browser::shortcuts();
    Effect::new(move || browser::tell_frame(&app.address.with(Address::href)));
    Effect::new(move || {
        let timer = app
            .toast
            .with(|toast| !toast.is_empty())
            .then(|| set_timeout_with_handle(move || app.say(""), Duration::from_secs(6)));
        on_cleanup(move || timer.into_iter().flatten().for_each(|timer| timer.clear()));
    });
}

pub fn shell() -> AnyView {
    let app = app();
    watch_browser();
    // A bank's view stays while its questions change, and so keeps its list.
    let page = Memo::new(move |_| match app.address.with(|address| address.page.clone()) {
        Page::Bank(bank, _) => Page::Bank(bank, None),
        page => page,
    });
    Effect::new(move |before: Option<()>| {
        // Read, and not only tracked, or its first computation would count as a change.
        page.with(|_| ());
        if before.is_some() {
            browser::focus("main");
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let whole = move || {
        app.settings.track();
        browser::set_root_attribute("lang", text::pick("en", "zh-Hans"));
        let help = NodeRef::new();
        let content = live(move || page.with(|page| untrack(|| view_of(page.clone()))));
        untrack(|| {
            all([
                top_bar(help),
                source_banner(),
                view! { <main tabindex="-1">{content}</main> }.into_any(),
                footer(),
                super::help::dialog(help),
            ])
        })
    };
    view! { {live(whole)} <div class="toast" role="status">{app.toast}</div> }.into_any()
}
