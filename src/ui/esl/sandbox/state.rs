//! The edits, which the address holds, and the scene that the maker draws from them.

use crate::ui::browser;
use crate::ui::prelude::*;
use vitalscope_app::esl::made::MadeId;
use vitalscope_app::esl_maker::sandbox::{Change, Edit, Focus, Scene, Shape};
use vitalscope_model::Day;

const EDIT: &str = "edit";

#[derive(Clone, Copy)]
pub struct State {
    pub person: StoredValue<String>,
    /// Those in the address.
    pub edits: Memo<Vec<String>>,
    /// The edit that is being dragged, which the address gets when it is let go.
    draft: RwSignal<Option<Edit>>,
    pub scene: RwSignal<Scene>,
    /// The edits that the scene shows.
    drawn: RwSignal<Vec<String>>,
    pub is_ready: Memo<bool>,
    pub task: Task,
}

fn focus() -> Focus {
    let address = app().address.read();
    let get = |name| address.parameters.get(name).map(String::from);
    Focus {
        event: get("event"),
        indicator: get("split"),
        day: get("day").and_then(Day::parse),
    }
}

impl State {
    pub fn new(person: &MadeId) -> Self {
        let scene = RwSignal::new(Scene::default());
        let state = Self {
            person: StoredValue::new(person.to_string()),
            edits: Memo::new(|_| {
                app()
                    .address
                    .read()
                    .parameters
                    .all(EDIT)
                    .map(String::from)
                    .collect()
            }),
            draft: RwSignal::default(),
            drawn: RwSignal::default(),
            scene,
            is_ready: Memo::new(move |_| !scene.read().curves.is_empty()),
            task: Task::new(),
        };
        state.follow();
        state
    }

    fn wanted(self) -> Vec<String> {
        let mut edits = self.edits.get();
        if let Some(draft) = self.draft.get() {
            draft.add_to(&mut edits);
        }
        edits
    }

    /// Asks for one scene at a time, and always for the latest, so that a drag never builds a queue.
    fn follow(self) {
        let asked = StoredValue::new(None);
        Effect::new(move || {
            let wanted = (self.wanted(), focus());
            if self.task.is_running() || asked.read_value().as_ref() == Some(&wanted) {
                return;
            }
            asked.set_value(Some(wanted.clone()));
            let ((edits, focus), started) = (wanted, browser::now());
            let call = call::sandbox_scene(self.person.get_value(), edits.clone(), focus);
            self.task.start(async move {
                self.scene.set(self.task.ask(call).await?);
                self.drawn.set(edits);
                leptos::task::tick().await;
                browser::measure("sandbox-draw", started);
                Ok(())
            });
        });
    }

    /// Whether the scene has yet to catch up with what the reader has done.
    pub fn is_behind(self) -> bool {
        *self.drawn.read() != self.wanted()
    }

    /// The chosen event as it is drawn. None if it has been removed.
    pub fn shape(self) -> Option<Shape> {
        self.scene.read().chosen.now
    }

    fn of_chosen(self, change: Change) -> Edit {
        Edit {
            event: self.scene.read_untracked().chosen.id.clone(),
            change,
        }
    }

    /// Shows a change to the chosen event, and does not keep it yet.
    pub fn try_out(self, change: Change) {
        self.draft.set(Some(self.of_chosen(change)));
    }

    /// Keeps what is being tried out.
    pub fn let_go(self) {
        if let Some(edit) = self.draft.get_untracked() {
            self.keep(&edit);
        }
    }

    pub fn change(self, change: Change) {
        self.keep(&self.of_chosen(change));
    }

    /// Each step that Undo takes back is also one that Back does.
    pub fn keep(self, edit: &Edit) {
        let mut edits = self.edits.get_untracked();
        let before = edits.len();
        edit.add_to(&mut edits);
        let is_new_step = edits.len() > before;
        let address = with_edits(edits).with("event", &edit.event);
        if is_new_step {
            app().go(address);
        } else {
            app().replace(address);
        }
        self.draft.set(None);
    }

    /// Keeps only the edits that pass a test of their place and their text.
    pub fn retain(self, test: impl Fn(usize, &str) -> bool) {
        let edits = self.edits.get_untracked().into_iter().enumerate();
        let kept = edits.filter(|(place, edit)| test(*place, edit));
        app().go(with_edits(kept.map(|(_, edit)| edit).collect()));
    }
}

fn with_edits(edits: Vec<String>) -> Address {
    untrack(|| app().changed(|address| address.parameters.set(EDIT, edits)))
}
