//! What the solved game says about a pairing, a turn, and the game in progress.

use super::position::FACES;
use super::solver::{Play, Solution};
use super::{Event, GOAL, Opponent, Position, Seat, Strategy};

/// The chance that `first` wins, going first.
pub(crate) fn duel(first: Strategy, second: Strategy) -> f64 {
    if first == Strategy::Optimal && second == Strategy::Optimal {
        Solution::optimal().chance(Position::START)
    } else {
        Solution::new(first.play(), second.play()).chance(Position::START)
    }
}

/// The chance of each number of points from one opening turn, by points.
pub(crate) fn turn_distribution(strategy: Strategy) -> Vec<f64> {
    let mut chances = vec![0.0; GOAL + FACES];
    chances[0] = 1.0;
    let mut lost = 0.0;
    for turn_total in 0..GOAL {
        let position = Position {
            turn_total,
            ..Position::START
        };
        if strategy.holds_in(position) {
            continue;
        }
        // The player rolls on, so the chance of this total is shared out among the faces.
        let each_face = chances[turn_total] / FACES as f64;
        chances[turn_total] = 0.0;
        lost += each_face;
        for face in 2..=FACES {
            chances[turn_total + face] += each_face;
        }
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
                Solution::new(Play::BestReply, strategy.play())
            }
            Opponent::Computer(Strategy::Optimal) | Opponent::Person => Solution::optimal().clone(),
        };
        let mut thresholds = vec![vec![0; GOAL]; GOAL];
        for (yours, row) in thresholds.iter_mut().enumerate() {
            for (theirs, threshold) in row.iter_mut().enumerate() {
                *threshold = solution.threshold(yours, theirs);
            }
        }
        Self {
            solution,
            thresholds,
        }
    }

    pub(crate) fn review(&self, game: &[&Event]) -> Review {
        let mut chances = vec![self.solution.chance(Position::START)];
        let mut decisions = Vec::new();
        for &event in game {
            let (from, after) = match *event {
                Event::Rolled { from, face, .. } => (from, from.after_roll(face)),
                Event::Held { from, .. } => (from, from.after_hold()),
                _ => continue,
            };
            // A turn's first roll is compulsory, so it is no decision.
            if from.player == Seat::You && from.turn_total > 0 {
                let held = matches!(event, Event::Held { .. });
                let choices = self.solution.choices(from);
                let best = choices.roll.max(choices.hold);
                let chosen = if held { choices.hold } else { choices.roll };
                decisions.push(Decision {
                    index: chances.len() - 1,
                    from,
                    held,
                    cost: best - chosen,
                });
            }
            chances.push(self.solution.chance(after));
        }
        Review { chances, decisions }
    }
}
