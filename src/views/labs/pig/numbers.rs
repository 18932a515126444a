//! The numbers that a slide can show.

use strum::{IntoStaticStr, VariantArray};

use super::{Context, PigView};
use crate::labs::pig::Seat;
use crate::labs::pig::solver::Choices;
use crate::views::labs::measurement::Measurement;

#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Metric {
    #[strum(serialize = "your score")]
    YourScore,
    #[strum(serialize = "rival's score")]
    RivalsScore,
    #[strum(serialize = "turn total")]
    TurnTotal,
    #[strum(serialize = "chance of winning")]
    Chance,
    #[strum(serialize = "win by rolling")]
    Rolling,
    #[strum(serialize = "win by holding")]
    Holding,
}

impl Metric {
    pub(super) fn unit(self) -> &'static str {
        match self {
            Self::YourScore | Self::RivalsScore | Self::TurnTotal => "",
            Self::Chance | Self::Rolling | Self::Holding => "%",
        }
    }
}

impl PigView {
    pub(super) fn measure(&mut self, context: &Context<'_>, metric: Metric) -> Option<Measurement> {
        let position = context.lab.position;
        Some(match metric {
            Metric::YourScore => Measurement::count(position.score(Seat::You)),
            Metric::RivalsScore => Measurement::count(position.score(Seat::Rival)),
            Metric::TurnTotal => Measurement::count(position.turn_total),
            Metric::Chance => Measurement::chance(self.advisor(context)?.solution.chance(position)),
            Metric::Rolling => Measurement::chance(self.choices(context)?.roll),
            Metric::Holding => Measurement::chance(self.choices(context)?.hold),
        })
    }

    /// `None` unless the player has a choice to make.
    fn choices(&mut self, context: &Context<'_>) -> Option<Choices> {
        context.lab.may_hold().ok()?;
        Some(
            self.advisor(context)?
                .solution
                .choices(context.lab.position),
        )
    }
}
