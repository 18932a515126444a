//! What the solved game says about a pairing, a turn, and the game in progress.

use super::solver::Solution;
use super::{Event, GOAL, Opponent, Position, Seat, Strategy};

/// The chance that `first` wins, going first.
pub(crate) fn duel(first: Strategy, second: Strategy) -> f64 {
    if [first, second] == [Strategy::Optimal; 2] {
        Solution::optimal().chance(Position::START)
    } else {
        Solution::new([Some(first), Some(second)]).chance(Position::START)
    }
}

/// The chance of each number of points from one opening turn, by points.
pub(crate) fn turn_distribution(strategy: Strategy) -> Vec<f64> {
    let mut chances = vec![0.0; GOAL + 6];
    chances[0] = 1.0;
    let mut lost = 0.0;
    for total in (0..GOAL).filter(|&total| !strategy.holds(0, 0, total)) {
        let each_face = std::mem::take(&mut chances[total]) / 6.0;
        lost += each_face;
        (2..=6).for_each(|face| chances[total + face] += each_face);
    }
    chances[0] = lost;
    chances
}

pub(crate) fn mean_points(distribution: &[f64]) -> f64 {
    distribution
        .iter()
        .enumerate()
        .map(|(points, chance)| points as f64 * chance)
        .sum()
}

/// Your best play against one opponent. A person is taken to play perfectly.
#[derive(Clone, Debug)]
pub(crate) struct Advisor {
    pub solution: Solution,
    /// `thresholds[yours][theirs]`: where to hold.
    pub thresholds: Vec<Vec<usize>>,
}

/// A choice between rolling and holding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    /// How many rolls and holds came before it.
    pub index: usize,
    pub from: Position,
    pub held: bool,
    /// The chance of winning that it gave away: zero for the best choice.
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// Your chance at the start, and after each roll or hold.
    pub chances: Vec<f64>,
    pub decisions: Vec<Decision>,
}

impl Advisor {
    pub(crate) fn new(opponent: Opponent) -> Self {
        let solution = match opponent {
            Opponent::Computer(strategy @ Strategy::HoldAt(_)) => {
                Solution::new([None, Some(strategy)])
            }
            Opponent::Computer(Strategy::Optimal) | Opponent::Person => Solution::optimal().clone(),
        };
        let thresholds = (0..GOAL).map(|yours| {
            (0..GOAL)
                .map(|theirs| solution.threshold(yours, theirs))
                .collect()
        });
        Self {
            thresholds: thresholds.collect(),
            solution,
        }
    }

    pub(crate) fn review(&self, game: &[&Event]) -> Review {
        let mut review = Review {
            chances: vec![self.solution.chance(Position::START)],
            decisions: Vec::new(),
        };
        for event in game {
            let (from, after, held) = match **event {
                Event::Rolled { from, face, .. } => (from, from.after_roll(face), false),
                Event::Held { from, .. } => (from, from.after_hold(), true),
                _ => continue,
            };
            // A turn's first roll is compulsory, so it is no decision.
            if from.player == Seat::You && from.turn_total > 0 {
                let choices = self.solution.choices(from);
                let cost =
                    choices.roll.max(choices.hold) - if held { choices.hold } else { choices.roll };
                review.decisions.push(Decision {
                    index: review.chances.len() - 1,
                    from,
                    held,
                    cost,
                });
            }
            review.chances.push(self.solution.chance(after));
        }
        review
    }
}
