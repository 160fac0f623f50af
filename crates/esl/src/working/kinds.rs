//! The table of recipes, with one row for each kind of question.
//!
//! The publisher's generator is not public. These rules were recovered from one real record and
//! from the intermediate values in the banks.

use super::phrases::*;
use super::recipe::Field::{self, *};
use super::recipe::{
    Calc, Grouping, Link, Op, Order, Period, Profile, Recipe, Sets, Stat, Stride, Take, Test,
};
use super::slots::Slots;

const DAY_AND_VALUE: &[Field] = &[Day, Value];
const NAME_AND_VALUE: &[Field] = &[Name, Value];
const NAME_AND_START: &[Field] = &[Name, Day];

pub fn recipe(kind: &str, slots: &Slots) -> Option<Recipe> {
    of_readings(kind, slots)
        .or_else(|| of_odd_days(kind))
        .or_else(|| of_readings_around_events(kind, slots))
        .or_else(|| of_events(kind, slots))
        .or_else(|| of_exams(kind, slots))
        .or_else(|| of_affected_indicators(kind, slots))
        .or_else(|| of_profile(kind, slots))
}

fn of_readings(kind: &str, slots: &Slots) -> Option<Recipe> {
    let reading = |nth| the_one(x().cut(Period::Day(nth)));
    let part = |nth| x().group(Grouping::Parts(2)).take(Take::Nth(nth)).members();
    let slopes = || by(Grouping::Parts(3), Stat::Slope).round(6);
    let rises = || daily_steps().compare(Test::Above, 0.0);
    Some(match kind {
        "device_value_on_date" => reading(0),
        "device_multi_day_values" => in_span(x(), 0).tell(DAY_AND_VALUE),
        "two_indicator_same_date" => reading(0)
            .tell(&[Indicator, Value])
            .and(the_one(on_the_day(y())).tell(&[Indicator, Value])),
        "indicator_two_date_comparison" => {
            reading(0).and(reading(1)).and(reading(1).minus(reading(0)))
        }
        "device_indicator_count_on_date" => on_the_day(all_series())
            .count()
            .or(on_the_day(all_series().members()).count()),
        "derived_pulse_pressure" => pulse_pressure(0).or(pulse_pressure(1)),
        "observation_span_days" => Op::Length(Period::Span(0)).into(),
        "indicator_mean_in_window" => in_span(x(), 0).mean(),
        "peak_date_recent_window" => in_span(x(), 0).top().tell(&[Day]),
        "device_extreme_low_date" => x().stat(Stat::Min).tell(&[Day]),
        "indicator_overall_range" => x()
            .top()
            .and(x().stat(Stat::Min))
            .and(x().stat(Stat::Range)),
        "indicator_first_last_change" => last_less_first(x()),
        "indicator_volatility_cv" => in_span(x(), 0)
            .stat(Stat::Sd)
            .calc(Calc::Percent, in_span(x(), 0).mean().size())
            .round(2),
        "delta_two_windows_mean" | "indicator_rolling_mean_change" => {
            in_span(x(), 1).mean().minus(in_span(x(), 0).mean())
        }
        "indicator_change_percentage" => in_span(x(), 0)
            .mean()
            .change_to(in_span(x(), 1).mean())
            .round(2),
        "indicator_relative_change_comparison" => first_to_last(in_span(x(), 0))
            .sets(Sets::Joined, first_to_last(in_span(x(), 1)))
            .stat(Stat::Largest)
            .round(2)
            .tell(&[Place("first", "second"), Value]),
        "indicator_weekday_vs_weekend_mean" => x()
            .keep(Test::Weekday)
            .mean()
            .and(x().keep(Test::Weekend).mean()),
        "threshold_crossing_count" | "indicator_days_above_threshold" => {
            x().compare(Test::Above, limit(0)).count()
        }
        "consecutive_threshold_days" => x().compare(Test::Above, limit(0)).longest_run(),
        "indicator_streak_above_mean" => x().compare(Test::Above, x().mean()).longest_run(),
        "multi_condition_date_filter" => x()
            .compare(Test::Above, limit(0))
            .sets(Sets::SameDays, y().compare(Test::Below, limit(1)))
            .tell(&[Day]),
        "multi_indicator_conditional_mean" => mean_when(Test::Above).minus(mean_when(Test::AtMost)),
        "indicator_best_month" => by(Grouping::Month, Stat::Mean).top().tell(NAME_AND_VALUE),
        "indicator_worst_month" => by(Grouping::Month, Stat::Mean)
            .stat(Stat::Min)
            .tell(NAME_AND_VALUE),
        "indicator_monthly_means" => by(Grouping::Month, Stat::Mean)
            .take(Take::Last(3))
            .tell(NAME_AND_VALUE),
        "indicator_quarter_means" => by(Grouping::Quarter, Stat::Mean).tell(NAME_AND_VALUE),
        "weekly_peak_aggregation" => by(Grouping::Week, Stat::Mean).top().tell(&[Name]),
        "indicator_range_by_quarter" => by(Grouping::Quarter, Stat::Range)
            .top()
            .tell(&[CompactName, Value]),
        "seasonal_worst_quarter" => by(Grouping::Season, Stat::Mean)
            .stat(if slots.higher_is_worse {
                Stat::Max
            } else {
                Stat::Min
            })
            .tell(&[Name]),
        "monthly_best_improvement" => by(Grouping::Month, Stat::Mean)
            .steps(Stride::DifferenceAcrossGaps)
            .stat(Stat::Largest)
            .tell(NAME_AND_VALUE),
        "indicator_month_with_highest_variability" => x()
            .group(Grouping::Month)
            .compare(Test::AtLeast, 5.0)
            .each(its_members().stat(Stat::Sd))
            .top()
            .tell(&[Name]),
        "device_drop_date" => daily_steps().stat(Stat::Min).tell(&[Day]),
        "device_spike_date" => daily_steps().top().tell(&[Day]),
        "indicator_increase_ratio" => rises()
            .count()
            .calc(Calc::Percent, daily_steps().count())
            .round(1),
        "indicator_longest_declining_streak" => streak(daily_steps().compare(Test::Below, 0.0)),
        "indicator_longest_stable_period" => {
            streak(x().steps(Stride::Percent).size().compare(Test::AtMost, 5.0))
        }
        "indicator_consecutive_increase_ratio" => {
            let rise = rises().longest_run().members().mean();
            let days = rises().longest_run().calc(Calc::Plus, 1.0);
            rises().longest_run().and(rise.clone()).or(days.and(rise))
        }
        "indicator_acceleration" => part(1)
            .stat(Stat::Slope)
            .calc(Calc::Ratio, part(0).stat(Stat::Slope))
            .round(2),
        "indicator_regime_change_date" => the_one(part(1))
            .tell(&[Day])
            .and(part(0).mean())
            .and(part(1).mean()),
        "indicator_piecewise_trend_breakpoints" => slopes()
            .steps(Stride::Difference)
            .keep(Test::ChangesSign)
            .count()
            .and(slopes()),
        "indicator_trend_reversal_date" => the_one(
            by(Grouping::ThirtyDays, Stat::Slope)
                .steps(Stride::DifferenceAcrossGaps)
                .keep(Test::ChangesSign),
        )
        .tell(&[Day]),
        "indicator_detrended_residual_max" => {
            x().with(Op::Residuals, x()).top().tell(DAY_AND_VALUE)
        }
        "indicator_forecast_error" => x()
            .take(Take::LastThird)
            .with(Op::Residuals, x().take(Take::FirstTwoThirds))
            .mean(),
        "indicator_local_min_max_count" => turns(Test::Peak).and(turns(Test::Trough)),
        "indicator_slope_sign_changes" => turns(Test::Peak).calc(Calc::Plus, turns(Test::Trough)),
        "indicator_entropy_measure" => x().group(Grouping::Bins).stat(Stat::Entropy),
        "indicator_granger_causality_lag" => {
            x().with(Op::Correlate(14), y()).top().tell(NAME_AND_VALUE)
        }
        _ => return None,
    })
}

fn of_odd_days(kind: &str) -> Option<Recipe> {
    let odd_by_series = || all_series().each(odd(its_members()));
    Some(match kind {
        "device_outlier_count_2sigma" => odd(x()).count(),
        "device_anomaly_duration_avg" => odd(x()).then(Op::Runs).mean().round(2),
        "device_anomaly_free_longest_period" => x().against(Test::Within(1.5), x()).longest_run(),
        "device_two_indicator_anomaly_cooccurrence" => {
            odd(x()).sets(Sets::SameDays, odd(y())).count()
        }
        "device_cascade_anomaly_detection" => odd(x())
            .each(odd(y()).window(Period::After(7)).count())
            .compare(Test::Above, 0.0)
            .count()
            .calc(Calc::Percent, odd(x()).count())
            .round(2),
        "device_pre_post_event_anomaly_rate" => {
            odd_share(x().before(30)).and(odd_share(x().after(30)))
        }
        "device_monthly_anomaly_trend" => x()
            .group(Grouping::Month)
            .each(its_members().against(Test::Beyond(2.0), x()).count())
            .stat(Stat::FittedSlope),
        "device_anomaly_cluster_period" => odd(x())
            .each(odd(x()).window(Period::FromStart(0, 29)).count())
            .top()
            .tell(DAY_AND_VALUE),
        "device_multi_indicator_anomaly_date" => odd_by_series()
            .members()
            .group(Grouping::Day)
            .top()
            .tell(DAY_AND_VALUE),
        "device_multi_indicator_anomaly_correlation" => odd_by_series()
            .then(Op::Pairs(Link::Coincide))
            .top()
            .round(2)
            .tell(&[Names, Value]),
        "device_indicator_divergence_date" => z_scores(x())
            .minus(z_scores(y()))
            .size()
            .top()
            .tell(DAY_AND_VALUE),
        _ => return None,
    })
}

fn of_readings_around_events(kind: &str, slots: &Slots) -> Option<Recipe> {
    let during = |stat| x().during().stat(stat);
    Some(match kind {
        "event_window_mean" | "active_event_indicator_mean" => mean_during(),
        "event_window_min_value" => during(Stat::Min),
        "event_window_peak_value" => during(Stat::Max),
        "event_window_peak_date" => during(Stat::Max).tell(&[Day]),
        "event_window_range" => during(Stat::Range),
        "event_window_stddev_value" => during(Stat::Sd),
        "event_window_median_value" => during(Stat::Median),
        "event_window_count_above_pre_mean" => {
            x().during().compare(Test::Above, mean_before(7)).count()
        }
        "delta_pre_vs_event_mean" => shift(),
        "pre_post_event_comparison" => mean_before(7).and(mean_after(7)),
        "three_phase_means" => mean_before(7).and(mean_during()).and(mean_after(7)),
        "compare_pre_post_indicator_change" => mean_before(14)
            .and(mean_after(14))
            .and(mean_before(14).change_to(mean_after(14)).round(2)),
        "indicator_baseline_deviation_during_event" => {
            let days = if slots.numbers.contains(&7.0) { 7 } else { 30 };
            mean_before(days).change_to(mean_during()).round(2)
        }
        "post_event_change" => mean_before(14).change_to(mean_from_start(1, 14)).round(1),
        "indicator_recovery_timeline" => mean_during().change_to(mean_after(30)).round(2),
        "post_event_recovery_percentage" => recovery(14).or(recovery(30)).or(recovery(7)),
        "recovery_detection" => days_to_recover(7).or(days_to_recover(14)),
        "treatment_effectiveness" => [30, 14, 60]
            .into_iter()
            .flat_map(|days| [1, 0, 30].map(|first| treatment(days, first)))
            .reduce(Recipe::or)?,
        "event_indicator_comparison" => named_events()
            .each(mean_during())
            .sort(Order::Name)
            .top()
            .tell(&[Name]),
        "compare_two_events_abs_delta" => named_events()
            .each(shift().size())
            .top()
            .tell(&[Place("A", "B")]),
        "compare_indicator_trend_two_events" => {
            ranked(named_events().each(last_less_first(x().during())))
        }
        "indicator_peak_event_attribution" => events()
            .around(x().top(), Period::During)
            .sort(Order::Name)
            .tell(&[Name]),
        _ => return None,
    })
}

fn ranked(events: Recipe) -> Recipe {
    events
        .sort(Order::Name)
        .sort(Order::HighestFirst)
        .tell(NAME_AND_VALUE)
}

fn of_events(kind: &str, slots: &Slots) -> Option<Recipe> {
    let illnesses = || events().keep(Test::OfType("health_event"));
    let by_start = |nth| named_events().sort(Order::Start).take(Take::Nth(nth));
    Some(match kind {
        "event_duration_days" => subject(),
        "event_start_date" => subject().tell(&[Day]),
        "event_end_date" => subject().tell(&[LastDay]),
        "event_category" => subject().tell(&[EventType]),
        "event_interrupted_boolean" => subject().tell(&[WasInterrupted]),
        "event_interruption_date" => subject().tell(&[InterruptedOn]),
        "event_duration_comparison" if slots.events.len() > 2 => ranked(named_events()),
        "event_duration_comparison" => named_events()
            .sort(Order::Name)
            .top()
            .tell(&[Name])
            .and(named_events().stat(Stat::Range)),
        "event_overlap_days" => event(0).calc(Calc::Overlap, event(1)),
        "gap_days_between_events" => by_start(0)
            .calc(Calc::DaysBetween, by_start(1))
            .calc(Calc::Minus, 1.0)
            .then(Op::Calc(Calc::NotBelowZero)),
        "anomaly_active_events" => on_the_day(events()).sort(Order::Name).tell(&[Name]),
        "events_active_on_date" => on_the_day(events()).tell(NAME_AND_START),
        "event_overlaps_list" => events()
            .during()
            .keep(Test::OtherEvent)
            .take(Take::Last(10))
            .tell(NAME_AND_START),
        "consecutive_event_pair" => events()
            .sort(Order::End)
            .then(Op::Pairs(Link::Follows(7)))
            .take(Take::First(15))
            .tell(&[Names]),
        "total_health_event_count" => illnesses().cut(Period::Observed).count(),
        "year_health_event_count" => in_span(illnesses(), 0).count(),
        "year_longest_exercise_habit" => in_span(events().keep(Test::OfType("exercise_change")), 0)
            .each(subject().calc(Calc::Overlap, Op::Length(Period::Span(0))))
            .top()
            .tell(NAME_AND_START),
        "concurrent_event_days" => {
            let at_least = slots.numbers.first().copied().unwrap_or(3.0);
            Recipe::from(Op::Load)
                .compare(Test::AtLeast, at_least)
                .count()
        }
        "max_concurrent_events" => Recipe::from(Op::Load).top(),
        _ => return None,
    })
}

fn of_exams(kind: &str, slots: &Slots) -> Option<Recipe> {
    let result = || the_one(on_the_day(labs()));
    let reading = || the_one(on_the_day(x()));
    let turning = |test| labs().steps(Stride::Difference).keep(test);
    let graded = |results: Recipe| results.keep(Test::NotBorderline);
    let worsening = || {
        deviations(abnormal(labs()))
            .steps(Stride::DifferenceAcrossGaps)
            .mean()
    };
    Some(match kind {
        "exam_value_on_date" => result().tell(&[Published]),
        "exam_indicator_status_on_date" => result().tell(&[Status]),
        "exam_indicator_reference_range_on_date" => result().tell(&[ReferenceRange]),
        "exam_indicator_status_sequence" => {
            let exams = slots.numbers.first().map_or(3, |count| *count as usize);
            labs().take(Take::Last(exams)).tell(&[Day, Status])
        }
        "exam_vs_device_same_day" => result().and(reading()).and(result().minus(reading())),
        "cross_source_deviation" => result().minus(reading()).size(),
        "total_exam_count" => exams().count(),
        "exam_count_comparison" => exams()
            .cut(Period::BeforeMidpoint)
            .count()
            .and(exams().cut(Period::FromMidpoint).count()),
        "event_exam_dates_during_event" => exams().during().tell(&[Day]),
        "abnormal_indicator_list_on_date" => {
            abnormal(days_results()).sort(Order::Name).tell(&[Name])
        }
        "abnormal_indicators_latest_exam" if slots.days.is_empty() => {
            abnormal(exams().take(Take::Last(1)).members()).count()
        }
        "abnormal_indicators_latest_exam" => abnormal(days_results()).count(),
        "exam_abnormal_ratio" => share(days_results(), Test::Abnormal).round(1).or(share(
            graded(days_results()),
            Test::Abnormal,
        )
        .round(1)),
        "total_abnormal_exam_count" => abnormal_by_exam().compare(Test::AtLeast, 1.0).count(),
        "worst_exam_by_abnormal_count" | "multi_indicator_abnormal_cluster" => {
            abnormal_by_exam().top().tell(DAY_AND_VALUE)
        }
        "exam_abnormal_count_volatility" => abnormal_by_exam().stat(Stat::Sd).round(2),
        "exam_worst_deterioration_rate" => abnormal_by_exam()
            .steps(Stride::Difference)
            .top()
            .tell(&[EarlierDay, Day, Value]),
        "exam_with_most_normal_indicators" => exams()
            .each(share(graded(its_members()), Test::Normal))
            .top()
            .round(1)
            .tell(DAY_AND_VALUE),
        "exam_abnormal_severity_score" => exams()
            .each(
                abnormal(its_members())
                    .then(Op::Deviations { relative: true })
                    .stat(Stat::Sum),
            )
            .top()
            .tell(DAY_AND_VALUE),
        "constrained_extremum" => deviations(abnormal(exams().members()))
            .sort(Order::Name)
            .top()
            .tell(&[Name]),
        "nested_abnormal_exam_deviation" => {
            deviations(abnormal_by_exam().compare(Test::AtLeast, 2.0).members())
                .top()
                .tell(&[Day, Name])
        }
        "abnormal_indicator_pair_always_together" => abnormal(exams().members())
            .group(Grouping::Name)
            .then(Op::Pairs(Link::HaveTheSameDays))
            .top()
            .tell(&[Names, Value]),
        "abnormal_indicator_causal_chain" => {
            abnormal(exams().window(Period::FromStart(0, 30)).members())
                .then(Op::Distinct)
                .tell(&[Name])
        }
        "first_abnormal_exam_date" => the_one(abnormal(labs())).tell(&[Day]),
        "indicator_ever_abnormal" => abnormal(labs())
            .count()
            .tell(&[Sign("Yes", "No")])
            .and(abnormal(labs()).take(Take::First(1)).tell(&[Day])),
        "indicator_abnormal_count_in_window" => abnormal(in_span(labs(), 0)).count(),
        "indicator_abnormal_percentage" => share(labs(), Test::Abnormal).round(1),
        "indicator_abnormal_streak" | "cross_exam_abnormal_persistence" => {
            abnormal(labs()).longest_run()
        }
        "abnormal_pattern_periodicity" => abnormal(labs()).steps(Stride::Days).mean().round(2),
        "abnormal_trend_acceleration" => worsening().tell(&[Sign("worsening", "improving"), Value]),
        "exam_multi_abnormal" => abnormal(labs())
            .sets(Sets::SameDays, abnormal(Op::Labs(1).into()))
            .tell(&[Day]),
        "status_transition" => the_one(turning(Test::TurnsAbnormal)).tell(&[EarlierDay, Day]),
        "indicator_abnormal_to_normal_transition_count" => turning(Test::TurnsNormal).count(),
        "abnormal_onset_prediction_date" => labs()
            .keep(Test::Normal)
            .around(the_one(abnormal(labs())), Period::EverBefore)
            .stat(Stat::Last)
            .tell(&[Day]),
        _ => return None,
    })
}

fn of_affected_indicators(kind: &str, slots: &Slots) -> Option<Recipe> {
    let sets = |events: Recipe| events.each(affected(subject()));
    let in_year = |events: Recipe| {
        events
            .keep(Test::StartsInYear)
            .take(Take::Last(10))
            .tell(NAME_AND_START)
    };
    let first_ten = |names: Recipe| names.take(Take::First(10)).tell(&[Name]);
    Some(match kind {
        "event_affected_indicator_list" => affected(event(0)).tell(&[Name]),
        "event_affected_indicator_count" => affected(event(0)).count(),
        "event_indicator_count_comparison" if slots.events.len() == 2 => {
            sets(named_events()).and(sets(named_events()).top().tell(&[Name]))
        }
        "event_indicator_count_comparison" => sets(named_events()).tell(NAME_AND_VALUE),
        "common_indicators_between_events" => of_both(Sets::Both).tell(&[Name]),
        "three_event_indicator_overlap" => of_both(Sets::Both)
            .sets(Sets::Both, affected(event(2)))
            .tell(&[Name]),
        "overlapping_events_shared_indicators" => first_ten(of_both(Sets::Both)),
        "event_shared_indicator_count" => of_both(Sets::Both).count(),
        "events_unique_indicators" => first_ten(of_both(Sets::FirstOnly)),
        "event_indicator_symmetric_difference_between_events" => {
            first_ten(of_both(Sets::EitherOnly))
        }
        "indicator_event_count" => affecting().count(),
        "conditional_event_ratio" => affecting()
            .keep(Test::Affects(1))
            .count()
            .calc(Calc::Ratio, affecting().count()),
        "indicator_to_events_sorted" => in_year(affecting()),
        "events_affecting_both_indicators" => in_year(affecting().keep(Test::Affects(1))),
        "indicator_causal_path_length" => sets(affecting())
            .group(Grouping::Name)
            .each(its_members().members().then(Op::Distinct))
            .stat(Stat::Sum),
        "events_sharing_indicator_count" => {
            sets(events()).then(Op::Pairs(Link::ShareAName)).count()
        }
        "event_chain_via_shared_indicator" => sharing(events().keep(Test::OtherName))
            .compare(Test::AtLeast, 2.0)
            .then(Op::Distinct)
            .tell(&[Name]),
        "event_related_events_by_shared_indicators" => sharing(events().keep(Test::OtherEvent))
            .compare(Test::AtLeast, 3.0)
            .sort(Order::Name)
            .sort(Order::Start)
            .sort(Order::HighestFirst)
            .take(Take::First(10))
            .sort(Order::Start)
            .tell(NAME_AND_START),
        "dominant_event_by_observed_deviation" => affecting()
            .each(mean_before(7).change_to(mean_during()).size())
            .sort(Order::Name)
            .top()
            .tell(&[Name]),
        "nested_per_event_mean_argmax" => affecting()
            .each(mean_during())
            .sort(Order::Name)
            .top()
            .tell(&[Name]),
        "event_severity_comparison" if slots.events.len() == 2 => {
            severities().top().tell(NAME_AND_VALUE)
        }
        "event_severity_comparison" => ranked(severities()),
        "most_indicator_rich_event" => sets(events()).top().tell(NAME_AND_START),
        "most_impacted_indicator_by_event_count" => sets(events())
            .members()
            .group(Grouping::Name)
            .top()
            .tell(&[Name]),
        "coverage_rate" => affected(event(0))
            .sets(Sets::Both, all_series())
            .count()
            .calc(Calc::Ratio, affected(event(0)).count()),
        _ => return None,
    })
}

fn of_profile(kind: &str, slots: &Slots) -> Option<Recipe> {
    let profile = |field| Recipe::from(Op::Profile(field));
    Some(match kind {
        "profile_family_history" => profile(Profile::FamilyHistory).tell(&[Name]),
        "profile_allergies" => profile(Profile::Allergies).tell(&[Name]),
        "profile_condition_check" => profile(Profile::Conditions)
            .keep(Test::Named(slots.condition.clone()?))
            .count()
            .tell(&[Sign("true", "false")]),
        _ => {
            let key = kind.strip_prefix("profile_demographics_")?;
            profile(Profile::Demographic(key.into())).tell(&[Published])
        }
    })
}
