//! What the marks of a timeline mean. Only those that it has now are listed.

use super::scene::Scene;
use crate::ui::prelude::*;
use vitalscope_chart::legend::Symbol;

#[component]
pub fn LegendLine(scene: Scene) -> impl IntoView {
    let symbols = Memo::new(move |_| {
        let tracks = scene.tracks.get();
        let tracks: Vec<_> = tracks.iter().map(|track| &**track).collect();
        words()
            .legend_of(&scene.record(), &tracks, &scene.frame(0.0))
            .0
    });
    let entry = |(symbol, meaning): (Symbol, &'static str)| {
        // The style sheet draws each symbol under its name.
        let class = format!("{symbol:?}").to_lowercase();
        view! {
            <span>
                <i class=class></i>
                {meaning}
            </span>
        }
    };
    view! { <div class="legend">{move || symbols.get().into_iter().map(entry).collect_view()}</div> }
}
