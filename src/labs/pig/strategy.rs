//! The computer's strategies for when to hold, and the choice of opponent.

use std::fmt::{self, Display};

use super::solver::{Policy, Solution};
use super::{GOAL, Position};
use crate::sim::{Result, number, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// Hold once the turn has this many points, or when holding wins.
    HoldAt(usize),
    /// Perfect play, assuming that the opponent also plays perfectly.
    Optimal,
}

impl Strategy {
    pub(crate) const CLASSIC: Self = Self::HoldAt(20);

    /// Whether the player to move holds, rather than rolls.
    pub(crate) fn should_hold(self, position: Position) -> bool {
        let mine = position.score(position.player);
        let theirs = position.score(position.player.other());
        if mine + position.turn_total >= GOAL {
            return true;
        }
        match self {
            Self::HoldAt(threshold) => position.turn_total >= threshold,
            Self::Optimal => Solution::optimal_holds(mine, theirs, position.turn_total),
        }
    }

    /// As in `holding at 20`. `Display` gives the name that commands and files use.
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::HoldAt(threshold) => format!("holding at {threshold}"),
            Self::Optimal => "perfect play".to_owned(),
        }
    }

    /// Converts to the solver's type, which also has a best reply that no opponent can use.
    pub(super) fn policy(self) -> Policy {
        match self {
            Self::HoldAt(threshold) => Policy::HoldAt(threshold),
            Self::Optimal => Policy::Optimal,
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        Self::parse_as(text, "strategy", "optimal")
    }

    /// `role` and `choices` are for the error message, which differs for an opponent.
    fn parse_as(text: &str, role: &str, choices: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        if name == "optimal" {
            Ok(Self::Optimal)
        } else if let Some(rest) = name.strip_prefix("hold") {
            let digits = rest.trim_start_matches(['-', '_']);
            let threshold = number::parse_integer(digits, "the N of hold-N", 1..=GOAL)?;
            Ok(Self::HoldAt(threshold))
        } else {
            refuse!(
                "unknown {role} `{}`: choose {choices} or hold-N as in hold-20",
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
    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Computer(strategy) => strategy.in_words(),
            Self::Person => "another person".to_owned(),
        }
    }

    pub(crate) fn parse(text: &str) -> Result<Self> {
        match text.to_lowercase().as_str() {
            "person" | "human" => Ok(Self::Person),
            _ => Strategy::parse_as(text, "opponent", "person, optimal").map(Self::Computer),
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
