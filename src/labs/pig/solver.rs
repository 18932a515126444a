//! Computes the exact chance of winning from every position.
//!
//! Banked scores never fall, so pairs of scores are solved from the highest down. Rolling a 1
//! passes the turn without changing the scores, so each pair has two unknowns that depend on each
//! other: each player's chance at the start of a turn. The dependence is piecewise linear, so
//! Newton's method finds the exact answer, usually in one or two iterations.

use std::sync::OnceLock;

use super::position::FACES;
use super::{GOAL, Position, Seat};

const MAX_NEWTON_STEPS: usize = 50;
/// Newton's method stops once it corrects a chance by less than this.
const NEWTON_TOLERANCE: f64 = 1e-12;

/// How a player decides between rolling and holding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// Makes the best choice against the other player's actual policy.
    BestReply,
    HoldAt(usize),
    /// Makes the choices of [`Solution::optimal`], whatever the other player's policy is.
    Optimal,
}

/// A chance for each pair of banked scores, indexed as `[mine][theirs]`.
type ByScores = Vec<[f64; GOAL]>;

/// A chance for each turn total, up to one roll past the goal.
type ByTurnTotal = [f64; GOAL + FACES];

/// A bit set of turn totals: bit t is set if the total t is in the set.
type TurnTotals = u128;

/// The current player's chances during one turn.
struct Turn {
    /// The chance of winning the game from each turn total. It is 1 once the goal is reached.
    wins: ByTurnTotal,
    /// The chance that the turn ends in a 1.
    bust: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    policies: [Policy; 2],
    /// Each player's chance of winning at the start of their turn.
    start_chances: Vec<ByScores>,
}

/// The current player's chance of winning after each choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub roll: f64,
    pub hold: f64,
}

impl Solution {
    pub(crate) fn new(yours: Policy, rivals: Policy) -> Self {
        // Players with the same policy have the same chances, so they can share one table.
        let is_symmetric = yours == rivals;
        let tables = if is_symmetric { 1 } else { 2 };
        let mut solution = Self {
            policies: [yours, rivals],
            start_chances: vec![vec![[0.5; GOAL]; GOAL]; tables],
        };
        for your_score in (0..GOAL).rev() {
            let lowest = if is_symmetric { your_score } else { 0 };
            for rivals_score in (lowest..GOAL).rev() {
                solution.solve_pair(your_score, rivals_score);
            }
        }
        solution
    }

    /// The solution when both players play perfectly. It is computed on first use, then cached.
    pub(crate) fn optimal() -> &'static Self {
        static OPTIMAL: OnceLock<Solution> = OnceLock::new();
        OPTIMAL.get_or_init(|| Self::new(Policy::BestReply, Policy::BestReply))
    }

    /// Whether a perfect player holds. `theirs` and `mine + turn_total` must be below the goal.
    pub(crate) fn optimal_holds(mine: usize, theirs: usize, turn_total: usize) -> bool {
        static HOLDS: OnceLock<Vec<TurnTotals>> = OnceLock::new();
        let holds = HOLDS.get_or_init(|| Self::optimal().all_holding_totals());
        let totals = holds[mine * GOAL + theirs];
        totals & (1 << turn_total) != 0
    }

    /// The smallest turn total at which holding is your best choice.
    pub(crate) fn threshold(&self, yours: usize, theirs: usize) -> usize {
        let smallest = self.holding_totals(yours, theirs).trailing_zeros() as usize;
        let enough_to_win = GOAL - yours;
        smallest.min(enough_to_win)
    }

    /// Your chance of winning.
    pub(crate) fn chance(&self, position: Position) -> f64 {
        let current_player_chance = self.current_player_chance(position);
        match position.player {
            Seat::You => current_player_chance,
            Seat::Rival => 1.0 - current_player_chance,
        }
    }

    pub(crate) fn choices(&self, position: Position) -> Choices {
        let mut over_all_faces = 0.0;
        for face in 1..=FACES as u8 {
            over_all_faces += self.chance(position.after_roll(face));
        }
        let roll = over_all_faces / FACES as f64;
        let hold = self.chance(position.after_hold());
        match position.player {
            Seat::You => Choices { roll, hold },
            Seat::Rival => Choices {
                roll: 1.0 - roll,
                hold: 1.0 - hold,
            },
        }
    }

    fn current_player_chance(&self, position: Position) -> f64 {
        // A winning hold does not pass the turn, so the current player is the winner.
        if position.winner().is_some() {
            return 1.0;
        }
        let seat = position.player;
        let turn = self.solved_turn(seat, position.score(seat), position.score(seat.other()));
        turn.wins[position.turn_total.min(GOAL)]
    }

    fn table_index(&self, seat: Seat) -> usize {
        match seat {
            Seat::You => 0,
            Seat::Rival => self.start_chances.len() - 1,
        }
    }

    fn start_chances(&self, seat: Seat) -> &ByScores {
        &self.start_chances[self.table_index(seat)]
    }

    fn set_start_chance(&mut self, seat: Seat, mine: usize, theirs: usize, chance: f64) {
        let table = self.table_index(seat);
        self.start_chances[table][mine][theirs] = chance;
    }

    /// Lists [`Self::holding_totals`] for every pair of scores, at index `yours * GOAL + theirs`.
    fn all_holding_totals(&self) -> Vec<TurnTotals> {
        let mut all = Vec::with_capacity(GOAL * GOAL);
        for yours in 0..GOAL {
            for theirs in 0..GOAL {
                all.push(self.holding_totals(yours, theirs));
            }
        }
        all
    }

    /// The turn totals that do not yet win the game, but at which holding is your best choice.
    fn holding_totals(&self, yours: usize, theirs: usize) -> TurnTotals {
        let turn = self.solved_turn(Seat::You, yours, theirs);
        let rivals_starts = &self.start_chances(Seat::Rival)[theirs];
        let mut totals = 0;
        for total in 1..GOAL - yours {
            let hold = 1.0 - rivals_starts[yours + total];
            if hold >= turn.wins[total] {
                totals |= 1 << total;
            }
        }
        totals
    }

    /// Finds both players' chances at the start of a turn. Higher scores must already be solved.
    fn solve_pair(&mut self, yours: usize, theirs: usize) {
        // The answer for the neighbouring pair of scores is a good first guess.
        let neighbour = (theirs + 1).min(GOAL - 1);
        let mut rivals_chance = self.start_chances(Seat::Rival)[neighbour][yours];
        let mut your_chance = 0.0;
        for _ in 0..MAX_NEWTON_STEPS {
            let your_turn = self.turn(Seat::You, yours, theirs, rivals_chance);
            let rivals_turn = self.turn(Seat::Rival, theirs, yours, your_turn.wins[0]);
            // When one player's chance rises by d, the other's falls by d × the chance of a bust.
            let slope = 1.0 - your_turn.bust * rivals_turn.bust;
            let correction = (rivals_turn.wins[0] - rivals_chance) / slope;
            rivals_chance += correction;
            your_chance = your_turn.wins[0] - your_turn.bust * correction;
            if correction.abs() < NEWTON_TOLERANCE {
                break;
            }
        }
        self.set_start_chance(Seat::You, yours, theirs, your_chance);
        self.set_start_chance(Seat::Rival, theirs, yours, rivals_chance);
    }

    fn solved_turn(&self, seat: Seat, mine: usize, theirs: usize) -> Turn {
        let others_chance = self.start_chances(seat.other())[theirs][mine];
        self.turn(seat, mine, theirs, others_chance)
    }

    /// Solves a turn from its highest total down, given the opponent's chance of winning after a 1.
    fn turn(&self, seat: Seat, mine: usize, theirs: usize, others_chance: f64) -> Turn {
        let others_after_hold = &self.start_chances(seat.other())[theirs][mine..];
        let policy = self.policies[seat as usize];
        let mut wins: ByTurnTotal = [1.0; GOAL + FACES];
        let mut busts: ByTurnTotal = [0.0; GOAL + FACES];
        for total in (0..GOAL - mine).rev() {
            let roll = mean_after_roll(1.0 - others_chance, &wins, total);
            let hold = 1.0 - others_after_hold[total];
            let wants_to_hold = match policy {
                Policy::BestReply => hold >= roll,
                Policy::HoldAt(threshold) => total >= threshold,
                Policy::Optimal => Self::optimal_holds(mine, theirs, total),
            };
            // A turn starts with a roll.
            if total > 0 && wants_to_hold {
                wins[total] = hold;
            } else {
                wins[total] = roll;
                busts[total] = mean_after_roll(1.0, &busts, total);
            }
        }
        Turn {
            wins,
            bust: busts[0],
        }
    }
}

/// The chance just before a roll, which is the mean of the chances after each of the six faces.
#[inline]
fn mean_after_roll(after_a_one: f64, chances: &ByTurnTotal, total: usize) -> f64 {
    const SIXTH: f64 = 1.0 / 6.0;
    let after = &chances[total..][..7];
    // For speed, `after[2]` is added last: it is the newest value, and may not be ready yet.
    (after_a_one + after[6] + after[5] + after[4] + after[3] + after[2]) * SIXTH
}
