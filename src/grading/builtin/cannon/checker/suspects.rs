//! Tries programs on a shot: the sound ones, those with one slip, and those with two.

use super::account::{Account, Aim};
use super::fit::Fit;
use super::mutations::Mutation;
use super::program::Program;
use super::shot::{MIN_POINTS, Shot};
use super::units::Units;
use crate::labs::cannon::{CANNON, Integrator};

/// That of three mistakes. With more, nearly any numbers could be accounted for.
const HIGHEST_COST: usize = 6;
/// That of two slips.
const COST_OF_A_PAIR: usize = 4;
/// No shot on the field lasts longer.
const LONGEST_FLIGHT_TICKS: f64 = 400.0;

/// A shot, and the angle at which it is said to be fired.
#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a> {
    pub shot: &'a Shot,
    pub given_degrees: Option<f64>,
}

impl Inquiry<'_> {
    /// The best account in which the ball moves as it should. Its aim or its start may be wrong.
    pub(super) fn sound_motion(self) -> Option<Account> {
        let mut accounts = Vec::new();
        for units in Units::ALL {
            for program in Program::all_sound(units) {
                accounts.extend(self.account(program, &[]));
                if let Some(sparing) = self.printing_fewer_ticks(program) {
                    let account = self.account(sparing, &[]);
                    accounts.extend(account.filter(|account| account.aim == Aim::AsExpected));
                }
            }
        }
        self.simplest(accounts).into_iter().next()
    }

    /// This program, but printing only every few ticks or from a later tick, as the points suggest.
    fn printing_fewer_ticks(self, program: Program) -> Option<Program> {
        let motion = self.shot.motion(program.units)?;
        let per_tick = program.speed * program.moving_step;
        let ticks = |ratio: f64| ratio.round().min(LONGEST_FLIGHT_TICKS) as usize;
        // On the exact parabola, a longer step and fewer lines are one and the same.
        let ticks_per_point = match program.integrator {
            Integrator::Rk4 => 1,
            _ => ticks(motion.first_move.length() / per_tick).max(1),
        };
        let across = program.units.to_metres(self.shot.start()).x - CANNON.x;
        let first_tick = ticks(across / motion.first_move.x * ticks_per_point as f64);
        let first_tick = first_tick * program.first_tick;
        (ticks_per_point > 1 || first_tick > 1).then_some(Program {
            first_tick,
            ticks_per_point,
            ..program
        })
    }

    pub(super) fn with_one_slip(self) -> Vec<Account> {
        let mut accounts = Vec::new();
        for units in Units::ALL {
            for slip in Mutation::choices(self.shot, units).concat() {
                accounts.extend(self.accounts_with(units, &[slip]));
            }
        }
        accounts
    }

    fn with_two_slips(self) -> Vec<Account> {
        let mut accounts = Vec::new();
        for units in Units::ALL {
            let choices = Mutation::choices(self.shot, units);
            for (index, choice) in choices.iter().enumerate() {
                for &first in choice {
                    for second in choices[index + 1..].concat() {
                        accounts.extend(self.accounts_with(units, &[first, second]));
                    }
                }
            }
        }
        accounts
    }

    /// The accounts with the fewest mistakes, the closest first.
    pub(super) fn simplest_mistakes(self) -> Vec<Account> {
        let mut accounts = self.with_one_slip();
        accounts.extend(self.sound_motion());
        let is_simple = |account: &Account| account.cost() < COST_OF_A_PAIR;
        if self.shot.points.len() < MIN_POINTS {
            accounts.retain(is_simple);
        } else if !accounts.iter().any(is_simple) {
            accounts.extend(self.with_two_slips());
        }
        accounts.retain(|account| account.cost() <= HIGHEST_COST);
        self.simplest(accounts)
    }

    /// The cheapest, if possible in the likeliest units: first those that start at the cannon's
    /// centre, and of those the closest.
    fn simplest(self, mut accounts: Vec<Account>) -> Vec<Account> {
        let likeliest = Units::likeliest(self.shot.start());
        let rank = |account: &Account| (account.cost(), account.fit.program.units != likeliest);
        let best_rank = accounts.iter().map(rank).min();
        accounts.retain(|account| Some(rank(account)) == best_rank);
        accounts.sort_by_key(|account| {
            let is_off_centre = !account.starts_at_centre();
            let starts_unseen = is_off_centre && account.fit.program.first_tick > 0;
            // Gaps below a micrometre are noise, and must not outweigh the plainer program.
            let misfit = (account.fit.misfit * 1e12) as u64;
            (is_off_centre, starts_unseen, misfit)
        });
        accounts
    }

    fn accounts_with(self, units: Units, slips: &[Mutation]) -> Vec<Account> {
        let mut accounts = Vec::new();
        // Whole numbers need every aim tried, which is worth it only in the likeliest units.
        let is_whole = slips.iter().any(|slip| matches!(slip, Mutation::Whole(_)));
        if is_whole && units != Units::likeliest(self.shot.start()) {
            return accounts;
        }
        for mut program in Program::all_sound(units) {
            for slip in slips {
                slip.make(&mut program);
            }
            accounts.extend(self.account(program, slips));
        }
        accounts
    }

    fn account(self, program: Program, slips: &[Mutation]) -> Option<Account> {
        let fit = Fit::find(program, &self.shot.points, self.given_degrees)?;
        Some(Account::new(fit, slips, self.given_degrees))
    }
}
