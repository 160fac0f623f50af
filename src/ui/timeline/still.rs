//! A timeline as a picture that does not move, for the home page and for paper.

use crate::ui::prelude::*;
use std::rc::Rc;
use vitalscope_chart::opening::Opening;
use vitalscope_chart::sheet::TRACK;
use vitalscope_chart::{Palette, Surface};
use vitalscope_model::Record;
use vitalscope_model::working::Mark;
use vitalscope_words::timeline::Still;

#[component]
pub fn StillTimeline(
    #[prop(into)] title: String,
    record: Arc<Record>,
    opening: Opening,
    /// What a step of a working lights.
    #[prop(optional, into)]
    marks: Signal<Vec<Mark>>,
    /// Colours to use in place of the theme's.
    #[prop(optional)]
    palette: Option<Palette>,
    /// In pixels.
    #[prop(default = TRACK)]
    track_height: f64,
) -> impl IntoView {
    let mut still = Still::new(title.clone(), record, opening, words());
    still.track_height = track_height;
    let still = Rc::new(still);
    let measured = Rc::clone(&still);
    let size = move |width| {
        measured
            .sheet(marks.get(), Palette::for_print(), width)
            .size()
    };
    let draw = move |surface: &mut dyn Surface, theme: &Palette, width| {
        still
            .sheet(marks.get(), palette.unwrap_or(*theme), width)
            .draw(surface);
    };
    view! { <Picture label=title size draw /> }
}
