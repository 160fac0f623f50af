//! What an agent's tool calls name, drawn against what the working needs, on one date axis.

use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::working::OpenCase;
use vitalscope_model::Span;
use vitalscope_scoring::coverage::{Coverage, Line, Reach};

/// `axis` is the days from the left edge to the right.
#[component]
fn Spans(spans: Vec<Span>, axis: Span, class: &'static str) -> impl IntoView {
    let percent =
        move |days: i32| format!("{:.2}%", 100.0 * f64::from(days) / f64::from(axis.days()));
    let bars = spans.into_iter().map(move |span| {
        view! {
            <span
                class=class
                title=span.to_string()
                style:left=percent(span.first.0 - axis.first.0)
                style:width=percent(span.days())
            ></span>
        }
    });
    bars.collect_view()
}

#[component]
fn IndicatorLine(line: Line, axis: Span) -> impl IntoView {
    let (class, reach) = match line.reach() {
        Reach::All => ("tag good", words().reach_all()),
        Reach::Part => ("tag warn", words().reach_part()),
        Reach::OtherDays => ("tag bad", words().reach_other_days()),
        Reach::Undated => ("tag", words().reach_undated()),
        Reach::Unnamed => ("tag bad", words().reach_unnamed()),
        Reach::Unneeded => ("tag", words().reach_unneeded()),
    };
    let name = line.key.map_or(words().coverage_any().into(), |key| {
        words().indicator_name(&key)
    });
    let listed = |label: &str, spans: &[Span]| {
        let spans: Vec<_> = spans.iter().map(Span::to_string).collect();
        format!("{label}: {}", spans.join(", "))
    };
    let label = format!(
        "{}; {}",
        listed(words().coverage_needed(), &line.needed),
        listed(words().coverage_named(), &line.named)
    );
    view! {
        <div class="row">
            <strong>{name}</strong>
            <span class=class>{reach}</span>
        </div>
        <div class="lanes" role="img" aria-label=label>
            <Spans spans=line.needed axis class="needed" />
            <Spans
                spans=Vec::from_iter(line.is_named_undated.then_some(axis))
                axis
                class="undated"
            />
            <Spans spans=line.named axis class="named" />
        </div>
    }
}

#[component]
fn CoverageCard(coverage: Coverage) -> impl IntoView {
    let days = coverage.span();
    let axis = days.unwrap_or_default();
    let more = (coverage.left_out > 0).then(|| words().coverage_more(coverage.left_out));
    let has_lines = !coverage.lines.is_empty();
    let lines = coverage
        .lines
        .into_iter()
        .map(move |line| view! { <IndicatorLine line axis /> });
    let ends = days.map(|days| {
        view! {
            <div class="row spread muted small">
                <span>{days.first.to_string()}</span>
                <span>{days.last.to_string()}</span>
            </div>
        }
    });
    has_lines.then(|| {
        view! {
            <section class="card coverage">
                <h2>{words().coverage_title()}</h2>
                {lines.collect_view()}
                {ends}
                <div class="legend">
                    <span>
                        <i class="needed"></i>
                        {words().coverage_needed()}
                    </span>
                    <span>
                        <i class="named"></i>
                        {words().coverage_named()}
                    </span>
                    <span>
                        <i class="undated"></i>
                        {words().reach_undated()}
                    </span>
                </div>
                <p class="muted small">{more} " " {words().coverage_about()}</p>
            </section>
        }
    })
}

/// It waits for the question's record, so that that is downloaded only once.
#[component]
pub fn LookedAt(run: String, id: String) -> impl IntoView {
    let OpenCase(case) = use_context().unwrap_or_default();
    let item = StoredValue::new((run, id));
    let call = move || {
        let (run, id) = item.get_value();
        call::coverage(run, id)
    };
    view! {
        <Show when=move || case.read().is_some()>
            <Load call let:coverage>
                <CoverageCard coverage />
            </Load>
        </Show>
    }
}
