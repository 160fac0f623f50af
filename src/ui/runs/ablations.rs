//! What one setting changed, for runs of one model that differ in nothing else.

use super::table::FIGURE_WIDTH;
use crate::ui::browser::{save_svg, save_text};
use crate::ui::prelude::*;
use vitalscope_app::ablation::Contrast;
use vitalscope_app::benchmarks;
use vitalscope_chart::{Palette, Surface};
use vitalscope_model::Provenance;
use vitalscope_scoring::ReadBy;
use vitalscope_words::contrasts::Contrasts;

#[component]
fn Figure(all: Arc<Contrasts>, contrast: Contrast) -> impl IntoView {
    let title = all.title(&contrast);
    let (chart, figure) = (
        StoredValue::new(all.chart(&contrast)),
        all.figure_for_print(&contrast),
    );
    let spoken = chart.with_value(|chart| {
        Vec::from_iter(
            chart
                .bars
                .iter()
                .map(|bar| format!("{}: {}", bar.label, bar.figures)),
        )
        .join("; ")
    });
    let size = move |width| (width, chart.read_value().height(width));
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        chart.read_value().draw(surface, palette, width)
    };
    let save = move |_| {
        save_svg(
            "ablation",
            (FIGURE_WIDTH, figure.height(FIGURE_WIDTH)),
            &|surface| figure.draw(surface, &Palette::for_print(), FIGURE_WIDTH),
        );
    };
    view! {
        <div class="row spread">
            <h3>{title}</h3>
            <button class="screen" on:click=save>"SVG"</button>
        </div>
        <Picture label=spoken size draw />
    }
}

#[component]
fn Card(all: Arc<Contrasts>, facet: Memo<Option<String>>) -> impl IntoView {
    let facets = benchmarks::about(&all.from.bank)
        .facets
        .iter()
        .filter(|facet| **facet != "person");
    let facets = facets.map(|facet| Choice::new(*facet, words().facet_name(facet)));
    let choices: Vec<_> = [Choice::new("", words().no_facet())]
        .into_iter()
        .chain(facets)
        .collect();
    let save = |label: &'static str, name: &'static str, write: fn(&Contrasts) -> String| {
        let all = Arc::clone(&all);
        view! { <button on:click=move |_| save_text(name, &write(&all))>{label}</button> }
    };
    let figure =
        |contrast: &Contrast| view! { <Figure all=Arc::clone(&all) contrast=contrast.clone() /> };
    view! {
        <section class="card intervals ablations">
            <div class="row spread">
                <h2>{words().ablations_title()}</h2>
                <div class="row screen table-tools">
                    <Select
                        label=words().ablation_facet()
                        choices
                        value=Signal::derive(move || facet.get().unwrap_or_default())
                        on_change=|facet| app().set("split", Some(facet).filter(|facet| !facet.is_empty()))
                    />
                    <div class="joined" role="group" aria-label=words().ablations_title()>
                        {save("CSV", "ablations.csv", Contrasts::csv)}
                        {save("LaTeX", "ablations.tex", Contrasts::booktabs)}
                    </div>
                </div>
            </div>
            {all.contrasts.iter().map(figure).collect_view()}
            <p class="muted small">{all.legend()}</p>
        </section>
    }
}

/// Nothing is shown where no two runs are an ablation.
#[component]
pub fn Ablations(bank: String, from: Provenance, reading: ReadBy) -> impl IntoView {
    let (task, found) = (Task::new(), RwSignal::new(Vec::new()));
    let facet = app().one_of("split", benchmarks::about(&from.bank).facets.to_vec());
    Effect::new(move || {
        let call = call::ablations(bank.clone(), facet.get(), reading);
        task.start(async move {
            found.try_set(task.ask(call).await?);
            Ok(())
        });
    });
    move || {
        let contrasts = Some(found.get()).filter(|contrasts| !contrasts.is_empty())?;
        let all = Arc::new(Contrasts {
            from: from.clone(),
            contrasts,
            reading,
            words: words(),
        });
        Some(view! { <Card all facet /> })
    }
}
