//! What surrounds every screen.

use super::app::source_href;
use super::browser::place;
use super::browser::{self, listen, preference};
use super::help::HelpDialog;
use super::prelude::*;
use leptos::html::Dialog;
use std::time::Duration;
use vitalscope_app::benchmarks;
use vitalscope_source::{DEFAULT_HUB, safe_host};
use vitalscope_words::Language;

fn switch_theme() {
    let is_dark = app().look.get_untracked().palette.paper.0 < 0x80_0000;
    let theme = if is_dark { "light" } else { "dark" };
    preference::set("theme", Some(theme));
    browser::set_root_attribute("data-theme", theme);
    app().refresh_look();
}

/// A link to one part of the site, which is marked while any page of that part is open.
#[component]
fn NavLink(page: Page, label: &'static str) -> impl IntoView {
    let part = page.segments().concat();
    let current = move || {
        let address = app().address.read();
        (address.page.segments().first() == Some(&part.as_str())).then_some("page")
    };
    view! {
        <a href=page.href() aria-current=current>
            {label}
        </a>
    }
}

#[component]
fn TopBar(help: NodeRef<Dialog>) -> impl IntoView {
    let (other_language, other_name) = match words().0 {
        Language::English => (Language::Chinese, "中文"),
        Language::Chinese => (Language::English, "English"),
    };
    let open_help = move || {
        if let Some(help) = help.get_untracked() {
            let _ = help.show_modal();
        }
    };
    let fronts = benchmarks::abouts()
        .into_iter()
        .map(|about| view! { <NavLink page=Page::front_of(about) label=about.title() /> });
    view! {
        <header class="top">
            <button class="plain" on:click=|_| browser::focus("main")>
                {words().skip_to_content()}
            </button>
            <a class="brand" href=Page::Home.href()>
                <img src=browser::asset("icon.svg") alt="" width="22" height="22" />
                "Vitalscope"
            </a>
            <nav aria-label=words()
                .sections()>
                {fronts.collect_view()} <NavLink page=Page::Score label=words().nav_score() />
                <NavLink page=Page::Runs label=words().nav_runs() />
                <NavLink page=Page::Learn label=words().nav_learn() />
                <NavLink page=Page::Quiz label=words().nav_quiz() />
            </nav>
            <div class="row">
                <button id="language" on:click=move |_| app().set_language(other_language)>
                    {other_name}
                </button>
                <IconButton sign="◐" name=words().switch_theme() on_press=switch_theme />
                <IconButton sign="?" name=words().keys_title() shortcut="?" on_press=open_help />
            </div>
        </header>
    }
}

fn host_of(url: &str) -> String {
    safe_host(url).unwrap_or_else(|| figures::shortened(url, 80))
}

/// The demo's people are not in the real data, so leaving it goes to a list or home.
fn leave_demo_href() -> String {
    let address = app().address.read();
    let about = address
        .page
        .segments()
        .first()
        .and_then(|slug| benchmarks::with_slug(slug));
    let list = about.filter(|about| about.has_batches).map(Page::front_of);
    source_href(false, &list.unwrap_or(Page::Home).into())
}

/// Says whose data is shown, whenever it is not the publishers' own.
#[component]
fn SourceBanner() -> impl IntoView {
    let settings = app().settings.get_untracked();
    let content = if settings.demo {
        view! {
            <strong>{words().demo_banner()}</strong>
            " "
            <a href=leave_demo_href>{words().leave_demo()}</a>
        }
        .into_any()
    } else if settings.folder.is_some() {
        view! {
            {words().folder_banner()}
            " "
            <a href=Page::Storage.href()>{words().change()}</a>
        }
        .into_any()
    } else {
        let hub = (settings.hub != DEFAULT_HUB).then(|| words().hub_banner(host_of(&settings.hub)));
        let raw = settings
            .raw_url
            .map(|url| words().raw_banner(host_of(&url)));
        if hub.is_none() && raw.is_none() {
            return None;
        }
        let lines = hub.into_iter().chain(raw);
        lines
            .map(|line| view! { <span>{line} " "</span> })
            .collect_view()
            .into_any()
    };
    Some(view! {
        <aside class="banner" aria-label=words().data_source()>
            {content}
        </aside>
    })
}

#[component]
fn PracticeBanner() -> impl IntoView {
    let is_made = Memo::new(|_| !app().is_demo() && app().address.read().is_of_made_data());
    view! {
        <Show when=move || is_made.get()>
            <aside class="banner" aria-label=words().practice_data()>
                {words().practice_notice()}
            </aside>
        </Show>
    }
}

#[component]
fn PackBanner() -> impl IntoView {
    move || {
        let date = app().pack_date.get().filter(|_| !app().is_demo())?;
        Some(view! {
            <p class="banner" role="status">
                {words().pack_banner(date)}
            </p>
        })
    }
}

#[component]
fn UnusableBanner() -> impl IntoView {
    move || {
        let named =
            |(name, value): (&&str, &String)| format!("{name}={}", figures::shortened(value, 60));
        let named: Vec<_> = app().unusable.read().iter().map(named).collect();
        (!named.is_empty()).then(|| view! { <p class="banner unusable" role="status">{words().unusable_in_address(named.join(", "))}</p> })
    }
}

#[component]
fn Footer() -> impl IntoView {
    let credits = benchmarks::abouts().into_iter().map(|about| {
        let href = format!("{DEFAULT_HUB}/datasets/{}", about.dataset.repository);
        let credit = words().credit(about);
        view! { <OutsideLink href>{credit}</OutsideLink> }
    });
    view! {
        <footer>
            <p>{words().disclaimer()}</p>
            <div class="row credits">
                {credits.collect_view()} <a href=Page::Storage.href()>{words().storage_title()}</a>
            </div>
        </footer>
    }
}

fn watch_browser() {
    let app = app();
    listen(&window(), "hashchange", move |_| {
        let address = Address::parse(&location().hash().unwrap_or_default());
        if address != app.address.get_untracked() {
            place::leave(&app.address.get_untracked());
            place::arrive(&address);
            app.address.set(address);
        }
        place::mark_visited();
    });
    listen(&window(), "pagehide", move |_| {
        place::leave(&app.address.get_untracked())
    });
    place::begin(&app.address.get_untracked());
    browser::on_runs_changed_elsewhere(move || app.runs_changed.notify());
    listen(&window(), "resize", move |_| app.refresh_look());
    Effect::new(move || {
        for query in [
            "(prefers-color-scheme: dark)".into(),
            format!("(resolution: {}dppx)", app.look.get().pixel_ratio),
        ] {
            if let Ok(Some(media)) = window().match_media(&query) {
                listen(&media, "change", move |_| app.refresh_look());
            }
        }
    });
    // A file dropped anywhere is scored; the browser's own habit is to leave the page for it.
    listen(&window(), "dragover", |event| event.prevent_default());
    listen(&window(), "drop", browser::on_drop);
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

/// All that depends on the language and on the source of the data.
#[component]
fn Site(page: Memo<Page>, screen: fn(Page) -> AnyView) -> impl IntoView {
    let tag = match words().0 {
        Language::English => "en",
        Language::Chinese => "zh-Hans",
    };
    browser::set_root_attribute("lang", tag);
    let help = NodeRef::new();
    view! {
        <TopBar help />
        <SourceBanner />
        <PackBanner />
        <PracticeBanner />
        <UnusableBanner />
        <main tabindex="-1">
            <Rebuild with=move || page.get() children=screen />
        </main>
        <Footer />
        <HelpDialog dialog=help />
    }
}

#[component]
pub fn Shell(screen: fn(Page) -> AnyView) -> impl IntoView {
    let app = app();

    watch_browser();
    // A bank's screen stays while its questions change, and so keeps its list.
    let page = Memo::new(
        move |_| match app.address.with(|address| address.page.clone()) {
            Page::Bank(bank, _) => Page::Bank(bank, None),
            page => page,
        },
    );
    Effect::new(move |before: Option<()>| {
        // Read, and not only tracked, or its first computation would count as a change.
        page.with(|_| ());
        if before.is_some() {
            browser::focus("main");
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    view! {
        <Rebuild
            with=move || (app.language.track(), app.settings.track())
            children=move |_| view! { <Site page screen /> }
        />
        <div class="toast" role="status">
            {app.toast}
        </div>
    }
}
