//! Who decides when to hold.

use std::fmt::{self, Display};

use super::GOAL;
use super::solver::Solution;
use crate::sim::{Result, number, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Hold once the turn has this many points, or when holding wins.
    HoldAt(usize),
    /// The play that is best against itself.
    Optimal,
}

impl Strategy {
    pub(crate) const CLASSIC: Self = Self::HoldAt(20);

    pub(crate) fn holds(self, mine: usize, theirs: usize, turn_total: usize) -> bool {
        mine + turn_total >= GOAL
            || match self {
                Self::HoldAt(threshold) => turn_total >= threshold,
                Self::Optimal => Solution::optimal_holds(mine, theirs, turn_total),
            }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if name == "optimal" {
            Ok(Self::Optimal)
        } else if let Some(threshold) = name.strip_prefix("hold") {
            Ok(Self::HoldAt(number::whole_in(
                threshold.trim_start_matches(['-', '_']),
                "the N of hold-N",
                1..=GOAL,
            )?))
        } else {
            refuse!(
                "unknown player `{}`: choose optimal, or hold-N as in hold-20",
                number::excerpt(text)
            )
        }
    }
}

impl Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HoldAt(threshold) => write!(f, "hold-{threshold}"),
            Self::Optimal => write!(f, "optimal"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    Computer(Strategy),
    /// A second person at the same keyboard.
    Person,
}

impl Opponent {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        match &*text.to_lowercase() {
            "person" | "human" => Ok(Self::Person),
            _ => Strategy::parse(text).map(Self::Computer),
        }
    }
}

impl Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Computer(strategy) => strategy.fmt(f),
            Self::Person => write!(f, "person"),
        }
    }
}
