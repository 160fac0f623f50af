//! The small pieces that views are made of. Each erases its types at once, which keeps the page small.

use crate::text;
use leptos::prelude::*;

type Action = Box<dyn Fn()>;

pub struct Button {
    label: String,
    class: &'static str,
    key: Option<Signal<Option<&'static str>>>,
    name: Option<String>,
    pressed: Option<Signal<bool>>,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), class: "", key: None, name: None, pressed: None }
    }

    /// A sign, with its name for tooltips and screen readers.
    pub fn icon(sign: &str, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), class: "icon", ..Self::new(sign) }
    }

    /// The key that presses it. `browser::shortcuts` does the rest.
    pub fn key(self, key: &'static str) -> Self {
        self.key_if(Signal::stored(Some(key)))
    }

    pub fn key_if(self, key: Signal<Option<&'static str>>) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn primary(self) -> Self {
        Self { class: "primary", ..self }
    }

    pub fn plain(self) -> Self {
        Self { class: "plain", ..self }
    }

    pub fn pressed(self, pressed: impl Into<Signal<bool>>) -> Self {
        Self { pressed: Some(pressed.into()), ..self }
    }

    pub fn on(self, action: impl Fn() + 'static) -> AnyView {
        self.build(Box::new(action))
    }

    fn build(self, action: Action) -> AnyView {
        let Self { label, class, key, name, pressed } = self;
        let key = move || key.and_then(|key| key.get());
        let pressed = move || pressed.map(|pressed| pressed.get().to_string());
        view! {
            <button type="button" class=class title=name.clone() aria-label=name data-key=key aria-pressed=pressed on:click=move |_| action()>
                {label}
            </button>
        }
        .into_any()
    }
}

pub fn button(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::new(label).on(action)
}

pub fn primary(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::new(label).primary().on(action)
}

/// A button that switches a flag.
pub fn toggle(label: &str, flag: RwSignal<bool>) -> Button {
    Button::new(label).pressed(flag)
}

pub fn flip(flag: RwSignal<bool>) -> impl Fn() + Copy {
    move || flag.update(|flag| *flag = !*flag)
}

pub fn link(href: String, label: impl Into<String>) -> AnyView {
    let label: String = label.into();
    let is_outside = href.starts_with("https:");
    view! { <a href=href target=is_outside.then_some("_blank") rel=is_outside.then_some("noreferrer")>{label}</a> }
        .into_any()
}

fn element(tag: &'static str, class: &'static str, children: AnyView) -> AnyView {
    leptos::html::custom(tag).attr("class", Some(class).filter(|class| !class.is_empty())).child(children).into_any()
}

/// An element with a class and children, which is most of them.
pub fn el(tag: &'static str, class: &'static str, children: impl IntoView + 'static) -> AnyView {
    element(tag, class, children.into_any())
}

pub fn words(tag: &'static str, class: &'static str, words: impl Into<String>) -> AnyView {
    element(tag, class, words.into().into_any())
}

pub fn para(text: impl Into<String>) -> AnyView {
    words("p", "", text)
}

pub fn muted(text: impl Into<String>) -> AnyView {
    words("p", "muted", text)
}

pub fn notice(text: impl Into<String>) -> AnyView {
    words("p", "notice", text)
}

pub fn empty(text: impl Into<String>) -> AnyView {
    words("p", "state", text)
}

pub fn all(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    views.into_iter().collect::<Vec<_>>().into_any()
}

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn when(condition: bool, view: impl FnOnce() -> AnyView) -> AnyView {
    if condition { view() } else { nothing() }
}

/// A part that is built again when a signal that it reads changes.
pub fn live(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let view: Box<dyn Fn() -> AnyView + Send + Sync> = Box::new(view);
    // Keyed by a count, so that the old elements go with their handlers and are never patched into the new.
    let builds = std::sync::atomic::AtomicUsize::new(0);
    (move || {
        let built = view();
        let count = builds.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        if count.is_multiple_of(2) { leptos::either::Either::Left(built) } else { leptos::either::Either::Right(built) }
    })
    .into_any()
}

/// A part that is built in a task of its own, so that a heavy view does not hold up input.
pub fn later(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let is_due = RwSignal::new(false);
    set_timeout(move || is_due.try_set(true).map_or((), drop), std::time::Duration::ZERO);
    live(move || when(is_due.get(), || untrack(&view)))
}

pub fn group(class: &'static str, views: impl IntoIterator<Item = AnyView>) -> AnyView {
    element("div", class, all(views))
}

pub fn row(views: impl IntoIterator<Item = AnyView>) -> AnyView {
    group("row", views)
}

pub fn section(title: impl Into<String>, views: impl IntoIterator<Item = AnyView>) -> AnyView {
    element("section", "card", all([words("h2", "", title), all(views)]))
}

pub fn bullets(items: impl IntoIterator<Item = String>) -> AnyView {
    element("ul", "", all(items.into_iter().map(|item| words("li", "", item))))
}

/// Content that is built only once it is opened.
pub fn details(summary: impl Into<String>, content: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    let opened = RwSignal::new(false);
    let summary: String = summary.into();
    let is_open = Memo::new(move |_| opened.get());
    let content = live(move || when(is_open.get(), || untrack(&content)));
    view! { <details on:toggle=move |_| opened.set(true)><summary>{summary}</summary>{content}</details> }.into_any()
}

/// Text that may be long, in a box that a keyboard can scroll.
pub fn preformatted(content: impl IntoView + 'static) -> AnyView {
    let content = content.into_any();
    view! { <pre tabindex="0">{content}</pre> }.into_any()
}

/// The top of a view: the way back up, its title, and a line about it.
pub fn heading(crumbs: Vec<(String, String)>, title: impl Into<String>, about: impl Into<String>) -> AnyView {
    let title: String = title.into();
    let about: String = about.into();
    document().set_title(&format!("{title} · Vitalscope"));
    let crumbs =
        when(!crumbs.is_empty(), || group("crumbs", crumbs.into_iter().map(|(href, label)| link(href, label))));
    element("header", "heading", all([crumbs, words("h1", "", title), when(!about.is_empty(), || muted(about))]))
}

/// The first cell of each row is its heading.
pub fn table(
    caption: &str,
    head: impl IntoIterator<Item = String>,
    rows: impl IntoIterator<Item = Vec<AnyView>>,
) -> AnyView {
    let head = all(head.into_iter().map(|name| view! { <th scope="col">{name}</th> }.into_any()));
    let cell = |(index, cell)| {
        if index == 0 { view! { <th scope="row">{cell}</th> }.into_any() } else { element("td", "", cell) }
    };
    let rows = all(rows.into_iter().map(|cells| element("tr", "", all(cells.into_iter().enumerate().map(cell)))));
    view! {
        <div class="table" tabindex="0" role="group" aria-label=caption.to_owned()>
            <table><caption class="unseen">{caption.to_owned()}</caption><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}

pub fn cells(cells: impl IntoIterator<Item = String>) -> Vec<AnyView> {
    cells.into_iter().map(IntoAny::into_any).collect()
}

pub fn owned<const N: usize>(names: [&str; N]) -> [String; N] {
    names.map(str::to_owned)
}

/// `step` items at a time, so that no list makes a long task.
pub fn in_steps<T: Send + Sync + 'static>(
    items: Vec<T>,
    step: usize,
    show: impl Fn(&[T]) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let start = RwSignal::new(0);
    let total = items.len();
    let turn = move |to: usize| start.set(to * step);
    all([
        live(move || show(&items[start.get()..(start.get() + step).min(total)])),
        pager(total, step, Signal::derive(move || start.get() / step), Box::new(turn)),
    ])
}

pub fn pager(total: usize, size: usize, page: Signal<usize>, turn: Box<dyn Fn(usize) + Send + Sync>) -> AnyView {
    let last = total.saturating_sub(1) / size;
    let turn = StoredValue::new(turn);
    let step =
        move |by: isize| move || turn.with_value(|turn| turn(page.get_untracked().saturating_add_signed(by).min(last)));
    let place = move || {
        text::showing(
            text::count(page.get() * size + 1),
            text::count(((page.get() + 1) * size).min(total)),
            text::count(total),
        )
    };
    when(last > 0, || {
        group(
            "row pager",
            [button(text::previous(), step(-1)), el("span", "muted", place), button(text::next(), step(1))],
        )
    })
}

pub fn labelled(label: &str, control: AnyView) -> AnyView {
    element("label", "field", all([words("span", "", label), control]))
}

pub fn input(label: &str, kind: &'static str, value: Signal<String>, change: impl Fn(String) + 'static) -> AnyView {
    let change: Box<dyn Fn(String)> = Box::new(change);
    let on_input = move |event| change(event_target_value(&event));
    labelled(
        label,
        view! { <input type=kind autocomplete="off" spellcheck="false" prop:value=value on:input=on_input /> }
            .into_any(),
    )
}

pub fn field(label: &str, kind: &'static str, value: RwSignal<String>) -> AnyView {
    input(label, kind, value.into(), move |typed| value.set(typed))
}

pub fn text_area(label: &str, value: RwSignal<String>) -> AnyView {
    labelled(label, view! { <textarea rows="4" spellcheck="false" prop:value=value on:input=move |e| value.set(event_target_value(&e))></textarea> }.into_any())
}

/// `options` are values and their labels.
pub fn select(
    label: &str,
    options: Signal<Vec<(String, String)>>,
    value: Signal<String>,
    change: impl Fn(String) + 'static,
) -> AnyView {
    let change: Box<dyn Fn(String)> = Box::new(change);
    let option = move |(option, label): (String, String)| {
        let is_chosen = option == value.get();
        view! { <option value=option prop:selected=is_chosen>{label}</option> }.into_any()
    };
    let options = live(move || all(options.get().into_iter().map(option)));
    labelled(label, view! { <select aria-label=label.to_owned() on:change=move |event| change(event_target_value(&event))>{options}</select> }.into_any())
}

pub fn choose(label: &str, options: Vec<(String, String)>, value: RwSignal<String>) -> AnyView {
    select(label, Signal::stored(options), value.into(), move |chosen| value.set(chosen))
}

/// A labelled bar from 0 to 1, with a whisker for an interval.
pub fn bar(label: AnyView, share: f64, interval: Option<(f64, f64)>, figure: AnyView) -> AnyView {
    let percent = |share: f64| format!("{:.2}%", share.clamp(0.0, 1.0) * 100.0);
    let whisker = interval.map(
        |(low, high)| view! { <span class="whisker" style:left=percent(low) style:width=percent(high - low)></span> },
    );
    view! {
        <div class="bar">
            <span class="bar-label">{label}</span>
            <span class="bar-track"><span class="bar-fill" style:width=percent(share)></span>{whisker}</span>
            <span class="bar-figure">{figure}</span>
        </div>
    }
    .into_any()
}

/// Bars for figures out of 100.
pub fn score_bars(scores: impl IntoIterator<Item = (String, f64)>) -> AnyView {
    group(
        "bars",
        scores
            .into_iter()
            .map(|(label, score)| bar(label.into_any(), score / 100.0, None, format!("{score:.1}").into_any())),
    )
}

pub fn tag(class: &'static str, label: impl Into<String>) -> AnyView {
    let label: String = label.into();
    view! { <span class=format!("tag {class}")>{label}</span> }.into_any()
}
