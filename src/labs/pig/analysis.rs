//! Uses the solver to compare two strategies, to analyse a turn, and to review a game.

use super::position::FACES;
use super::solver::{Policy, Solution};
use super::{Event, GOAL, Opponent, Position, Seat, Strategy};

/// The chance that `first` beats `second` when `first` takes the first turn.
pub(crate) fn duel(first: Strategy, second: Strategy) -> f64 {
    if first == Strategy::Optimal && second == Strategy::Optimal {
        Solution::optimal().chance(Position::START)
    } else {
        Solution::new(first.policy(), second.policy()).chance(Position::START)
    }
}

/// The chance of each score in the first turn of a game. The index is the number of points.
pub(crate) fn turn_distribution(strategy: Strategy) -> Vec<f64> {
    let mut chances = vec![0.0; GOAL + FACES];
    chances[0] = 1.0;
    let mut lost = 0.0;
    for turn_total in 0..GOAL {
        let position = Position {
            turn_total,
            ..Position::START
        };
        if strategy.should_hold(position) {
            continue;
        }
        // The player rolls again, so the chance of this total is split evenly between the faces.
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

/// Knows your best play against one opponent. A human opponent is assumed to play perfectly.
#[derive(Clone, Debug)]
pub(crate) struct Advisor {
    pub solution: Solution,
    /// `thresholds[your score][their score]` is the smallest turn total at which you should hold.
    pub thresholds: Vec<Vec<usize>>,
}

/// A choice between rolling and holding.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decision {
    /// The number of rolls and holds that came before this decision.
    pub index: usize,
    pub from: Position,
    pub held: bool,
    /// How much this choice lowered your chance of winning. It is zero for the best choice.
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// Your chance of winning at the start of the game, and after each roll or hold.
    pub chances: Vec<f64>,
    pub decisions: Vec<Decision>,
}

impl Advisor {
    pub(crate) fn new(opponent: Opponent) -> Self {
        let solution = match opponent {
            Opponent::Computer(strategy @ Strategy::HoldAt(_)) => {
                Solution::new(Policy::BestReply, strategy.policy())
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
            // The first roll of a turn is compulsory, so it does not count as a decision.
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
