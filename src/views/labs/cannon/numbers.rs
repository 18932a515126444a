//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::Context;
use crate::labs::cannon::Shot;
use crate::sim::TICK_SECONDS;
use crate::views::labs::measurement::Measurement;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Metric {
    #[strum(serialize = "fired at")]
    Angle,
    Time,
    Height,
    Balls,
    Hits,
    #[strum(serialize = "true height")]
    TrueHeight,
    Error,
}

impl Metric {
    pub(super) fn unit(self) -> &'static str {
        match self {
            Self::Angle => "°",
            Self::Time => " s",
            Self::Height | Self::TrueHeight | Self::Error => " m",
            Self::Balls | Self::Hits => "",
        }
    }
}

pub(super) fn measure(context: &Context<'_>, metric: Metric) -> Option<Measurement> {
    let cannon = context.shown;
    Some(match metric {
        Metric::Angle => {
            let angle = cannon.shot?.aim;
            Measurement {
                value: angle as f64,
                text: format!("{angle}°"),
            }
        }
        Metric::Time => Measurement::with_unit(time(cannon.shot?), "s"),
        Metric::Height => Measurement::with_unit(cannon.shot?.body.position.y, "m"),
        Metric::TrueHeight => Measurement::with_unit(true_height(cannon.shot?)?, "m"),
        Metric::Error => {
            let shot = cannon.shot?;
            Measurement::with_unit((shot.body.position.y - true_height(shot)?).abs(), "m")
        }
        Metric::Balls => Measurement::count(cannon.balls_fired),
        Metric::Hits => {
            let destroyed = cannon
                .obstacles
                .iter()
                .filter(|obstacle| obstacle.destroyed);
            Measurement::count(destroyed.count() + usize::from(cannon.is_won()))
        }
    })
}

fn time(shot: Shot) -> f64 {
    shot.ticks_flown as f64 * TICK_SECONDS
}

/// Returns `None` if there is drag, because the height then has no closed formula.
fn true_height(shot: Shot) -> Option<f64> {
    let (start, t) = (shot.physics.launch(shot.aim as f64), time(shot));
    let height = start.position.y + start.velocity.y * t - shot.physics.gravity * t * t / 2.0;
    (shot.physics.drag == 0.0).then_some(height)
}
