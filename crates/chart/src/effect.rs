//! An event's true effect, drawn over the noisy readings that it moved.

use super::runs::runs;
use super::scale::Scale;
use super::{Frame, Surface};
use vitalscope_model::Day;

/// Values by day, in order.
pub type Points<'a> = &'a [(Day, f64)];

/// One indicator.
pub struct Effect<'a> {
    /// What was recorded.
    pub readings: Points<'a>,
    /// What was recorded before any edit.
    pub ghost: Points<'a>,
    /// Each day's value without noise.
    pub truth: Points<'a>,
    /// The same without the event.
    pub without: Points<'a>,
    /// Whether the readings are a lab's, which are too far apart to join.
    pub is_lab: bool,
    /// The day that the reader chose.
    pub cursor: Option<Day>,
}

impl Effect<'_> {
    /// Draws the days in view, at this height.
    pub fn draw(&self, surface: &mut dyn Surface, frame: &Frame, height: f64) {
        let (palette, span) = (&frame.palette, frame.view.span());
        let in_view = |points: Points| {
            Vec::from_iter(
                points
                    .iter()
                    .copied()
                    .filter(|(day, _)| span.contains(*day)),
            )
        };
        let [readings, ghost, truth, without] =
            [self.readings, self.ghost, self.truth, self.without].map(in_view);
        let all = [&readings, &ghost, &truth, &without].into_iter().flatten();
        let Some(scale) = Scale::fit(all.map(|(_, value)| *value), height) else {
            return;
        };
        let place = |(day, value): &(Day, f64)| (frame.x_of(*day), scale.y(*value));
        let joined = |points: Points| {
            let (days, values): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
            runs(frame, &days, &values, 1)
        };
        frame.backdrop(surface, height);
        scale.draw_grid(surface, frame);

        let outline: Vec<_> = truth
            .iter()
            .chain(without.iter().rev())
            .map(place)
            .collect();
        surface.polygon(&outline, palette.event.alpha(0.5));
        let (radius, colour) = if self.is_lab {
            (4.0, palette.lab)
        } else {
            (1.8, palette.accent)
        };
        if ghost != readings {
            scale.stroke(surface, joined(&ghost), palette.muted.alpha(0.55), 1.0);
            for point in ghost.iter().filter(|_| self.is_lab) {
                surface.dot(place(point), radius, palette.muted.alpha(0.55));
            }
        }
        scale.stroke(surface, joined(&readings), colour.alpha(0.45), 1.0);
        for point in &readings {
            surface.dot(place(point), radius, colour);
        }
        scale.stroke(surface, joined(&truth), palette.ink, 2.0);
        if let Some(x) = self
            .cursor
            .filter(|day| span.contains(*day))
            .map(|day| frame.x_of(day))
        {
            surface.dashes((x, 0.0), (x, height), palette.ink);
        }
    }
}
