//! The exact chance of winning from every position.
//!
//! Banked scores never fall, so pairs of scores are solved from the highest down. Within one pair,
//! a 1 hands the turn back and forth, which leaves two unknowns: each player's chance at the start
//! of a turn. Each is a piecewise linear function of the other, so Newton's method lands on the
//! answer exactly, usually at the first or second try.

use std::sync::OnceLock;

use super::{GOAL, Position, Seat, Strategy};

/// How one seat plays: a given strategy, or with `None` whatever is best against the other seat.
pub(crate) type Play = Option<Strategy>;

type ByScores = Vec<[f64; GOAL]>;

/// The mover's chances through one turn, by turn total. Past the goal they are 1.
type Turn = [f64; GOAL + 6];

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    plays: [Play; 2],
    /// `starts[seat][mine][theirs]`: the seat's chance when its turn starts.
    starts: Vec<ByScores>,
}

/// The chances of the player to move, after each choice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choices {
    pub roll: f64,
    pub hold: f64,
}

impl Solution {
    pub(crate) fn new(plays: [Play; 2]) -> Self {
        // Seats that play alike have the same chances, so one table and half the work will do.
        let seats = if plays[0] == plays[1] { 1 } else { 2 };
        let mut solution = Self {
            plays,
            starts: vec![vec![[0.5; GOAL]; GOAL]; seats],
        };
        for yours in (0..GOAL).rev() {
            for theirs in (if seats == 1 { yours } else { 0 }..GOAL).rev() {
                solution.solve_pair(yours, theirs);
            }
        }
        solution
    }

    /// Both seats at their best. It is solved on first use.
    pub(crate) fn optimal() -> &'static Self {
        static OPTIMAL: OnceLock<Solution> = OnceLock::new();
        OPTIMAL.get_or_init(|| Self::new([None, None]))
    }

    /// Whether optimal play holds, while both scores and `mine + turn_total` are below the goal.
    pub(crate) fn optimal_holds(mine: usize, theirs: usize, turn_total: usize) -> bool {
        static HOLDS: OnceLock<Vec<u128>> = OnceLock::new();
        let holds = HOLDS.get_or_init(|| {
            (0..GOAL * GOAL)
                .map(|pair| Self::optimal().holding_totals(pair / GOAL, pair % GOAL))
                .collect()
        });
        holds[mine * GOAL + theirs] >> turn_total & 1 == 1
    }

    /// The smallest turn total at which you do best to hold.
    pub(crate) fn threshold(&self, yours: usize, theirs: usize) -> usize {
        (self.holding_totals(yours, theirs).trailing_zeros() as usize).min(GOAL - yours)
    }

    /// Your chance of winning.
    pub(crate) fn chance(&self, position: Position) -> f64 {
        let seat = position.player;
        let (mine, theirs) = (position.score(seat), position.score(seat.other()));
        // The winner keeps the turn.
        let movers = if position.winner().is_some() {
            1.0
        } else {
            self.turn(seat, mine, theirs)[position.turn_total.min(GOAL)]
        };
        if seat == Seat::You {
            movers
        } else {
            1.0 - movers
        }
    }

    pub(crate) fn choices(&self, position: Position) -> Choices {
        let for_mover = |yours: f64| {
            if position.player == Seat::You {
                yours
            } else {
                1.0 - yours
            }
        };
        let roll = (1..=6)
            .map(|face| self.chance(position.after_roll(face)))
            .sum::<f64>()
            / 6.0;
        Choices {
            roll: for_mover(roll),
            hold: for_mover(self.chance(position.after_hold())),
        }
    }

    fn starts(&self, seat: Seat) -> &ByScores {
        &self.starts[seat as usize % self.starts.len()]
    }

    fn turn(&self, seat: Seat, mine: usize, theirs: usize) -> Turn {
        self.sweep(seat, mine, theirs, self.starts(seat.other())[theirs][mine])
            .0
    }

    /// Bit t is set if you do best to hold with a turn total of t.
    fn holding_totals(&self, yours: usize, theirs: usize) -> u128 {
        let turn = self.turn(Seat::You, yours, theirs);
        let after_holding = &self.starts(Seat::Rival)[theirs][yours..];
        (1..GOAL - yours)
            .filter(|&total| turn[total] <= 1.0 - after_holding[total])
            .map(|total| 1 << total)
            .sum()
    }

    fn solve_pair(&mut self, yours: usize, theirs: usize) {
        // The neighbouring pair is a close first guess.
        let mut rivals = self.starts(Seat::Rival)[(theirs + 1).min(GOAL - 1)][yours];
        let mut your = 0.0;
        for _ in 0..50 {
            let (your_turn, your_slope) = self.sweep(Seat::You, yours, theirs, rivals);
            let (rivals_turn, rivals_slope) = self.sweep(Seat::Rival, theirs, yours, your_turn[0]);
            let correction = (rivals_turn[0] - rivals) / (1.0 - your_slope * rivals_slope);
            rivals += correction;
            your = your_turn[0] - your_slope * correction;
            if correction.abs() < 1e-12 {
                break;
            }
        }
        let rivals_table = self.starts.len() - 1;
        self.starts[0][yours][theirs] = your;
        self.starts[rivals_table][theirs][yours] = rivals;
    }

    /// Works back through one turn, given the other seat's chance after a 1. Also returns the chance
    /// that the turn ends in a 1, which is how strongly the result depends on that guess.
    fn sweep(&self, seat: Seat, mine: usize, theirs: usize, others_chance: f64) -> (Turn, f64) {
        const SIXTH: f64 = 1.0 / 6.0;
        // The nearest total comes last, because it is the one that was computed last.
        let after_roll = |one: f64, later: &[f64]| {
            (one + later[6] + later[5] + later[4] + later[3] + later[2]) * SIXTH
        };
        let after_holding = &self.starts(seat.other())[theirs][mine..];
        let play = self.plays[seat as usize];
        let mut wins: Turn = [1.0; GOAL + 6];
        let mut busts: Turn = [0.0; GOAL + 6];
        for total in (0..GOAL - mine).rev() {
            let roll = after_roll(1.0 - others_chance, &wins[total..total + 7]);
            let hold = 1.0 - after_holding[total];
            if total > 0
                && play.map_or(hold >= roll, |strategy| strategy.holds(mine, theirs, total))
            {
                wins[total] = hold;
            } else {
                wins[total] = roll;
                busts[total] = after_roll(1.0, &busts[total..total + 7]);
            }
        }
        (wins, busts[0])
    }
}
