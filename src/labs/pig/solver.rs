//! The exact chance of winning from every position.
//!
//! Banked scores never fall, so pairs of scores are solved from the highest down. Within one pair,
//! a 1 hands the turn back and forth, which leaves two unknowns: each player's chance at the start
//! of a turn. Each is a piecewise linear function of the other, so Newton's method lands on the
//! answer exactly, usually at the first or second try.

use std::sync::OnceLock;

use super::position::FACES;
use super::{GOAL, Position, Seat};

const MAX_NEWTON_STEPS: usize = 50;
/// Newton's method stops once it corrects a chance by less than this.
const NEWTON_TOLERANCE: f64 = 1e-12;

/// How one seat plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// Whatever is best against the other seat.
    BestReply,
    HoldAt(usize),
    /// As in [`Solution::optimal`], however the other seat plays.
    Optimal,
}

/// A chance for each pair of banked scores: `[mine][theirs]`.
type ByScores = Vec<[f64; GOAL]>;

/// A chance for each turn total, up to one roll past the goal.
type ByTurnTotal = [f64; GOAL + FACES];

/// A set of turn totals: bit t stands for a total of t.
type TurnTotals = u128;

/// The mover's chances through one turn.
struct Turn {
    /// The chance of winning the game. Past the goal it is 1.
    wins: ByTurnTotal,
    /// The chance that the turn ends in a 1.
    bust: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    plays: [Play; 2],
    /// Each seat's chance when its turn starts. Seats that play alike share one table.
    starts: Vec<ByScores>,
}

/// The chances of the player to move, after each choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub roll: f64,
    pub hold: f64,
}

impl Solution {
    pub(crate) fn new(yours: Play, rivals: Play) -> Self {
        // Seats that play alike have the same chances, so one table and half the work will do.
        let is_symmetric = yours == rivals;
        let tables = if is_symmetric { 1 } else { 2 };
        let mut solution = Self {
            plays: [yours, rivals],
            starts: vec![vec![[0.5; GOAL]; GOAL]; tables],
        };
        for your_score in (0..GOAL).rev() {
            let lowest = if is_symmetric { your_score } else { 0 };
            for rivals_score in (lowest..GOAL).rev() {
                solution.solve_pair(your_score, rivals_score);
            }
        }
        solution
    }

    /// Both seats at their best. It is solved on first use.
    pub(crate) fn optimal() -> &'static Self {
        static OPTIMAL: OnceLock<Solution> = OnceLock::new();
        OPTIMAL.get_or_init(|| Self::new(Play::BestReply, Play::BestReply))
    }

    /// Whether optimal play holds, while both scores and `mine + turn_total` are below the goal.
    pub(crate) fn optimal_holds(mine: usize, theirs: usize, turn_total: usize) -> bool {
        static HOLDS: OnceLock<Vec<TurnTotals>> = OnceLock::new();
        let holds = HOLDS.get_or_init(|| Self::optimal().all_holding_totals());
        let totals = holds[mine * GOAL + theirs];
        totals & (1 << turn_total) != 0
    }

    /// The smallest turn total at which you do best to hold.
    pub(crate) fn threshold(&self, yours: usize, theirs: usize) -> usize {
        let smallest = self.holding_totals(yours, theirs).trailing_zeros() as usize;
        let enough_to_win = GOAL - yours;
        smallest.min(enough_to_win)
    }

    /// Your chance of winning.
    pub(crate) fn chance(&self, position: Position) -> f64 {
        let movers_chance = self.movers_chance(position);
        match position.player {
            Seat::You => movers_chance,
            Seat::Rival => 1.0 - movers_chance,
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

    fn movers_chance(&self, position: Position) -> f64 {
        // The winner keeps the turn.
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
            Seat::Rival => self.starts.len() - 1,
        }
    }

    fn starts(&self, seat: Seat) -> &ByScores {
        &self.starts[self.table_index(seat)]
    }

    fn set_start(&mut self, seat: Seat, mine: usize, theirs: usize, chance: f64) {
        let table = self.table_index(seat);
        self.starts[table][mine][theirs] = chance;
    }

    /// [`Self::holding_totals`] for every pair of scores, at `yours * GOAL + theirs`.
    fn all_holding_totals(&self) -> Vec<TurnTotals> {
        let mut all = Vec::with_capacity(GOAL * GOAL);
        for yours in 0..GOAL {
            for theirs in 0..GOAL {
                all.push(self.holding_totals(yours, theirs));
            }
        }
        all
    }

    /// The turn totals, short of the goal, at which you do best to hold.
    fn holding_totals(&self, yours: usize, theirs: usize) -> TurnTotals {
        let turn = self.solved_turn(Seat::You, yours, theirs);
        let rivals_starts = &self.starts(Seat::Rival)[theirs];
        let mut totals = 0;
        for total in 1..GOAL - yours {
            let hold = 1.0 - rivals_starts[yours + total];
            if hold >= turn.wins[total] {
                totals |= 1 << total;
            }
        }
        totals
    }

    /// Finds both seats' chances at the start of a turn, once all higher scores are solved.
    fn solve_pair(&mut self, yours: usize, theirs: usize) {
        // The neighbouring pair is a close first guess.
        let neighbour = (theirs + 1).min(GOAL - 1);
        let mut rivals_chance = self.starts(Seat::Rival)[neighbour][yours];
        let mut your_chance = 0.0;
        for _ in 0..MAX_NEWTON_STEPS {
            let your_turn = self.turn(Seat::You, yours, theirs, rivals_chance);
            let rivals_turn = self.turn(Seat::Rival, theirs, yours, your_turn.wins[0]);
            // A turn depends on the other seat's chance as strongly as it is likely to end in a 1.
            let slope = 1.0 - your_turn.bust * rivals_turn.bust;
            let correction = (rivals_turn.wins[0] - rivals_chance) / slope;
            rivals_chance += correction;
            your_chance = your_turn.wins[0] - your_turn.bust * correction;
            if correction.abs() < NEWTON_TOLERANCE {
                break;
            }
        }
        self.set_start(Seat::You, yours, theirs, your_chance);
        self.set_start(Seat::Rival, theirs, yours, rivals_chance);
    }

    fn solved_turn(&self, seat: Seat, mine: usize, theirs: usize) -> Turn {
        let others_chance = self.starts(seat.other())[theirs][mine];
        self.turn(seat, mine, theirs, others_chance)
    }

    /// Works back through one turn, given the other seat's chance of winning after a 1.
    fn turn(&self, seat: Seat, mine: usize, theirs: usize, others_chance: f64) -> Turn {
        let others_after_hold = &self.starts(seat.other())[theirs][mine..];
        let play = self.plays[seat as usize];
        let mut wins: ByTurnTotal = [1.0; GOAL + FACES];
        let mut busts: ByTurnTotal = [0.0; GOAL + FACES];
        for total in (0..GOAL - mine).rev() {
            let roll = mean_after_roll(1.0 - others_chance, &wins, total);
            let hold = 1.0 - others_after_hold[total];
            let wants_to_hold = match play {
                Play::BestReply => hold >= roll,
                Play::HoldAt(threshold) => total >= threshold,
                Play::Optimal => Self::optimal_holds(mine, theirs, total),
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

/// A chance just before a roll: the mean of what it is after a 1 and after each other face.
#[inline]
fn mean_after_roll(after_a_one: f64, chances: &ByTurnTotal, total: usize) -> f64 {
    const SIXTH: f64 = 1.0 / 6.0;
    let after = &chances[total..][..7];
    // The nearest total was computed last, so adding it last lets the processor work ahead.
    (after_a_one + after[6] + after[5] + after[4] + after[3] + after[2]) * SIXTH
}
