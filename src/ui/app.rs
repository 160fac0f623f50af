//! The state that the whole page shares: the address, where data comes from, and how charts look.

use super::browser::place;
use super::browser::{self, Look, preference};
use leptos::prelude::*;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use vitalscope_app::address::source::settings_in;
use vitalscope_app::address::{Address, Page, Parameters};
use vitalscope_model::BankId;
use vitalscope_predictions::Fields;
use vitalscope_source::Settings;
use vitalscope_words::{Language, Words};
use wasm_bindgen::JsValue;

/// The files last given, and what has been decided about them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Upload {
    /// When they were given, which also names them to the worker.
    pub given: f64,
    pub fields: Fields,
    pub bank: Option<BankId>,
    /// The user wants to pick the bank, whatever the ids say.
    pub picks_bank: bool,
    /// The run that they became.
    pub run: Option<String>,
    /// The state of the report that a link asked for, such as its item.
    pub wanted: Parameters,
}

#[derive(Clone, Copy)]
pub struct App {
    pub address: RwSignal<Address>,
    /// A change of either builds the view anew.
    pub language: RwSignal<Language>,
    pub settings: RwSignal<Settings>,
    pub look: RwSignal<Look>,
    /// A passing message, also spoken by screen readers.
    pub toast: RwSignal<String>,
    pub upload: RwSignal<Option<Upload>>,
    /// The date of the pack that is shown because the Hub is out of reach.
    pub pack_date: RwSignal<Option<String>>,
    /// The parameters of the address that the screen cannot use, with their values.
    pub unusable: RwSignal<BTreeMap<&'static str, String>>,
    /// Notified when a run is renamed or deleted, or another tab changes the runs.
    pub runs_changed: Trigger,
    /// Notified when the words of a bank's questions have been downloaded.
    pub wording_loaded: Trigger,
    /// When files began to be scored. The next report that is shown ends the `score` measure.
    pub scoring_started: StoredValue<Option<f64>>,
}

static APP: OnceLock<App> = OnceLock::new();

/// The first call must come from the root view, which then owns the signals.
pub fn app() -> App {
    *APP.get_or_init(App::new)
}

/// The words of the reader's language.
pub fn words() -> Words {
    // The panic hook calls this too, perhaps before there is an `App`.
    let language = APP.get().and_then(|app| app.language.try_get_untracked());
    Words(language.unwrap_or_default())
}

fn first_language() -> Language {
    match preference::get("language").or_else(|| window().navigator().language()) {
        Some(tag) if tag.starts_with("zh") => Language::Chinese,
        _ => Language::English,
    }
}

fn query() -> Parameters {
    Parameters::parse(&location().search().unwrap_or_default())
}

fn first_settings() -> Settings {
    Settings {
        demo_url: browser::asset("demo/"),
        ..settings_in(&location().href().unwrap_or_default())
    }
}

/// A choice to load the raw file holds for one source only, so that a link cannot start a large
/// download.
fn raw_preference(settings: &Settings) -> String {
    format!(
        "raw {} {}",
        settings.origin().name(),
        settings.raw_url.as_deref().unwrap_or_default()
    )
}

impl App {
    fn new() -> Self {
        let mut settings = first_settings();
        settings.use_raw = preference::get(&raw_preference(&settings)).is_some();

        browser::set_root_attribute("data-theme", &preference::get("theme").unwrap_or_default());
        Self {
            address: RwSignal::new(Address::parse(&location().hash().unwrap_or_default())),
            language: RwSignal::new(first_language()),
            settings: RwSignal::new(settings),
            look: RwSignal::new(browser::look()),
            toast: RwSignal::default(),
            upload: RwSignal::default(),
            pack_date: RwSignal::default(),
            unusable: RwSignal::default(),
            runs_changed: Trigger::new(),
            wording_loaded: Trigger::new(),
            scoring_started: StoredValue::default(),
        }
    }

    pub fn refresh_look(self) {
        let look = browser::look();
        if look != self.look.get_untracked() {
            self.look.set(look);
        }
    }

    pub fn set_language(self, language: Language) {
        preference::set(
            "language",
            Some(if language == Language::Chinese {
                "zh"
            } else {
                "en"
            }),
        );
        place::hold();
        self.language.set(language);
        place::focus_soon("#language");
    }

    pub fn use_raw(self, wanted: bool) {
        preference::set(
            &self.settings.with_untracked(raw_preference),
            wanted.then_some("yes"),
        );
        self.settings
            .update(|settings| (settings.use_raw, settings.local) = (wanted, None));
    }

    pub fn is_demo(self) -> bool {
        self.settings.with_untracked(|settings| settings.demo)
    }

    pub fn parameter(self, name: &'static str) -> Memo<Option<String>> {
        Memo::new(move |_| {
            self.address
                .with(|address| address.parameters.get(name).map(str::to_owned))
        })
    }

    /// Names a parameter above the screen for as long as `value` gives one that cannot be used.
    pub fn watch_for_unusable(
        self,
        name: &'static str,
        value: impl Fn() -> Option<String> + 'static,
    ) {
        Effect::new(move || {
            if let Some(value) = value() {
                self.unusable.write().insert(name, value);
                on_cleanup(move || drop(self.unusable.write().remove(name)));
            }
        });
    }

    /// A parameter's value if it can be used. Any other is named to the reader.
    pub fn checked(
        self,
        name: &'static str,
        is_usable: impl Fn(&str) -> bool + Send + Sync + 'static,
    ) -> Memo<Option<String>> {
        let given = self.parameter(name);
        let usable = Memo::new(move |_| given.get().filter(|value| is_usable(value)));
        self.watch_for_unusable(name, move || {
            given
                .get()
                .filter(|value| !value.is_empty() && usable.read().is_none())
        });
        usable
    }

    /// The same for a parameter that has only these values.
    pub fn one_of(
        self,
        name: &'static str,
        values: impl IntoIterator<Item = impl Into<String>>,
    ) -> Memo<Option<String>> {
        let values: Vec<String> = values.into_iter().map(Into::into).collect();
        self.checked(name, move |value| values.iter().any(|known| known == value))
    }

    /// The same for a whole number from `least` to what `most` gives.
    pub fn number(
        self,
        name: &'static str,
        least: usize,
        most: impl Fn() -> usize + Send + Sync + 'static,
    ) -> Memo<Option<usize>> {
        let text = self.checked(name, move |text| {
            text.parse()
                .is_ok_and(|number| (least..=most()).contains(&number))
        });
        Memo::new(move |_| text.get()?.parse().ok())
    }

    /// The present address with a change.
    pub fn changed(self, change: impl FnOnce(&mut Address)) -> Address {
        let mut address = self.address.get();
        change(&mut address);
        address
    }

    /// A field's text, which follows a parameter of the address and leads it.
    pub fn field(self, name: &'static str, default: &'static str) -> RwSignal<String> {
        let parameter = self.parameter(name);
        let field = RwSignal::new(parameter.get_untracked().unwrap_or(default.into()));
        Effect::new(move || {
            let wanted = parameter.get().unwrap_or(default.into());
            if wanted != field.get_untracked() {
                field.set(wanted);
            }
        });
        Effect::watch(
            move || field.get(),
            move |text, _, _| {
                if text != parameter.get_untracked().as_deref().unwrap_or(default) {
                    self.set(name, Some(text.clone()).filter(|text| text != default));
                }
            },
            false,
        );
        field
    }

    /// Changes the view in place: Back leaves it, and does not undo the change.
    pub fn adjust(self, change: impl FnOnce(&mut Parameters)) {
        self.replace(untrack(|| {
            self.changed(|address| change(&mut address.parameters))
        }));
    }

    pub fn set(self, name: &str, value: Option<String>) {
        self.adjust(|parameters| parameters.set(name, value));
    }

    pub fn replace(self, address: Address) {
        let _ = window().history().and_then(|history| {
            history.replace_state_with_url(&JsValue::TRUE, "", Some(&address.href()))
        });
        self.address.set(address);
    }

    /// Goes as a link would.
    pub fn go(self, address: impl Into<Address>) {
        let address = address.into();
        place::leave(&self.address.get_untracked());
        let _ = location().set_hash(&address.href());
        self.address.set(address);
    }

    /// Shows a change to the runs, in this tab and in the others.
    pub fn announce_runs(self) {
        browser::announce_changed_runs();
        place::hold();
        self.runs_changed.notify();
    }

    pub fn page(self) -> Page {
        self.address.with_untracked(|address| address.page.clone())
    }

    pub fn say(self, message: impl Into<String>) {
        self.toast.set(message.into());
    }

    /// Puts text on the clipboard, or else shows it to be copied.
    pub fn copy(self, content: String) {
        let copying = browser::copy(&content);
        leptos::task::spawn_local(async move {
            if copying.await {
                self.say(words().copied());
            } else {
                // On plain HTTP a browser gives a page no clipboard.
                let _ = window().prompt_with_message_and_default(words().not_copied(), &content);
            }
        });
    }
}

/// A link to a view with the demo switched on or off, and any `?hub=` kept.
pub fn source_href(demo: bool, address: &Address) -> String {
    let mut query = query();
    query.set("demo", demo.then(String::new));
    format!(
        "{}{}{}",
        location().pathname().unwrap_or_default(),
        query.query(),
        address.href()
    )
}
