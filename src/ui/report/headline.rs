//! The total, how sure it is, and where the points went.

use super::drill_to;
use crate::report::statistics::Figure;
use crate::report::{Outcome, Summary};
use crate::ui::prelude::*;

/// The interval and the n of a figure.
pub fn certainty(figure: &Figure) -> String {
    let interval = text::interval(figure.interval);
    if figure.people > 1 {
        text::clustered(interval, text::count(figure.n), figure.people)
    } else {
        text::unclustered(interval, text::count(figure.n))
    }
}

fn tile(title: AnyView, figure: String, about: String) -> AnyView {
    group("tile", [group("tile-title", [title]), words("div", "tile-figure", figure), words("p", "muted small", about)])
}

pub fn view(summary: &Summary, preflight: AnyView) -> AnyView {
    let total = &summary.total;
    let about = if summary.total.estimate { "≈ " } else { "" };
    let figure_tile = |title: &'static str, figure: &Figure| {
        when(figure.n > 0, || {
            tile(title.into_any(), format!("{about}{}", text::points_or_dash(figure.mean)), certainty(figure))
        })
    };
    let gap = |title: &str, value: &str, (share, items): (f64, usize), why: String| {
        tile(
            if items > 0 { drill_to(title.into(), "gap", value) } else { title.to_owned().into_any() },
            text::points(share),
            why,
        )
    };
    let title = match (total.estimate, total.by_dimension) {
        (true, _) => text::estimated_by_question().into(),
        _ if !summary.judges.is_empty() => text::own_judge_by_question(summary.judges.join(", ")),
        _ if summary.failed > 0 => text::official_without_failures(text::count(summary.failed)),
        (false, Some(_)) => text::official_by_question().into(),
        (false, None) => text::official_score().into(),
    };
    let main = view! {
        <div class="tile main">
            <div class="tile-title">{title}</div>
            <div class="tile-figure"><span class="about">{about}</span><span data-testid="total">{text::points_or_dash(total.score)}</span><small>" / 100"</small></div>
            <p class="muted small">{certainty(&summary.overall)}</p>
            {summary.wilson.map(|wilson| words("p", "muted small", text::wilson(text::interval(Some(wilson)))))}
        </div>
    };
    let bounds = text::bounds(
        text::count(summary.need_judge),
        text::points_or_dash(total.low),
        text::points_or_dash(total.high),
    );
    let exact =
        text::rule_scored_only(text::points_or_dash(summary.rule_scored.mean), text::count(summary.rule_scored.n));
    let outcome = |(outcome, count): &(Outcome, usize)| {
        let class = crate::ui::questions::reading::outcome_class(outcome.name());
        el(
            "span",
            class,
            drill_to(
                format!("{} {}", text::facet_value("outcome", outcome.name()), text::count(*count)),
                "outcome",
                outcome.name(),
            ),
        )
    };
    el(
        "section",
        "card",
        all([
            words("h2", "unseen", text::score()),
            group(
                "tiles",
                [
                    main.into_any(),
                    figure_tile(text::failures_as_zero(), &summary.failures_as_zero),
                    figure_tile(text::by_dimension_leaderboard(), &summary.by_dimension),
                    when(summary.answered < summary.questions, || {
                        figure_tile(text::of_answered(), &summary.of_answered)
                    }),
                    figure_tile(text::careful_reading(), &summary.careful),
                    gap(text::points_lost(), "lost", summary.lost, text::lost_about(text::count(summary.lost.1))),
                    gap(text::lucky_points(), "lucky", summary.lucky, text::lucky_about(text::count(summary.lucky.1))),
                ],
            ),
            el(
                "p",
                "muted small",
                all([
                    format!("{} ", text::careful_about()).into_any(),
                    when(summary.unsure > 0, || {
                        drill_to(text::unsure_about(text::count(summary.unsure)), "gap", "unsure")
                    }),
                ]),
            ),
            when(!summary.judges.is_empty(), || notice(text::judged_by_own(summary.judges.join(", ")))),
            when(summary.failed > 0, || notice(text::failures_left_out(text::count(summary.failed)))),
            when(total.estimate, || notice(format!("{bounds} {exact}"))),
            when(summary.differ > 0, || {
                el("p", "notice", drill_to(text::harness_differs(summary.differ), "harness", "differs"))
            }),
            group("row outcomes", summary.outcomes.iter().map(outcome).chain([el("span", "grow", ()), preflight])),
        ]),
    )
}
