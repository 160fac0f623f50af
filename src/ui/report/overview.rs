//! The score on each dimension or category, as a picture with no figures in it.

use super::charts::bar_of;
use super::drill::SliceButton;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::service::ReportView;
use vitalscope_chart::scores;
use vitalscope_scoring::Slice;

#[component]
fn QuietBar(slice: Slice, published: Option<f64>) -> impl IntoView {
    let bar = bar_of(&slice);
    view! {
        <div class="bar" title=bar.figures.clone()>
            <span class="bar-label">
                <SliceButton label=bar.label filter=slice.filter />
            </span>
            <span role="img" aria-label=bar.figures.clone()>
                <BarTrack share=bar.score interval=bar.interval floor=bar.floor published />
            </span>
        </div>
    }
}

#[component]
pub fn MainSlices(report: Arc<ReportView>) -> impl IntoView {
    let (about, summary) = (
        benchmarks::about(&report.from.bank),
        report.summary.as_ref()?,
    );
    let mut slices = summary.slices_by(&[about.main_facet]);
    slices.retain(|slice| slice.figure.mean.is_some());
    let is_comparable = about.may_rank(&report.from, summary.questions, summary.answered);
    let published = |slice: &Slice| {
        let (_, score) = about
            .published_best
            .iter()
            .find(|(value, _)| *value == slice.filter[0].1)?;
        is_comparable.then_some(score / 100.0)
    };
    let published: Vec<_> = slices.iter().map(published).collect();
    let marks = is_comparable.then(|| words().published_marks());

    let title = words().facet_name(about.main_facet);
    let caption = format!(
        "{title} · {} · {}",
        report.name,
        words().source_of(&report.from)
    );
    let legend = format!("{} {}", words().bars_legend(), marks.unwrap_or_default());
    let (bars, marked) = (Vec::from_iter(slices.iter().map(bar_of)), published.clone());
    let size = scores::bars_size(&bars);
    let draw: Draw = Arc::new(move |surface, palette| {
        scores::bar_chart(surface, palette, &caption, &legend, &bars, &marked)
    });
    let has_any = !slices.is_empty();
    let rows = slices
        .into_iter()
        .zip(published)
        .map(|(slice, published)| view! { <QuietBar slice published /> });
    has_any.then(|| {
        view! {
            <div class="main-slices">
                <ChartTitle title size=Callback::new(move |()| size) draw />
                <div class="bars">{rows.collect_view()}</div>
                <p class="muted small">{words().overview_legend()} " " {marks}</p>
            </div>
        }
    })
}
