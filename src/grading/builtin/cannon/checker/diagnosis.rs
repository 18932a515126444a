//! Tries model programs on a shot: first correct ones, then those with one or two mutations.

use super::fit::Fit;
use super::hypothesis::{Aim, Hypothesis};
use super::mutations::Mutation;
use super::program::FlightProgram;
use super::shot::{MIN_POINTS, Shot};
use super::units::Units;
use crate::labs::cannon::{CANNON, Integrator};

/// The cost of three mistakes. With more mistakes, almost any numbers could be explained.
const MAX_COST: usize = 6;
const COST_OF_A_PAIR: usize = 4;
const MAX_FLIGHT_TICKS: f64 = 400.0;

/// Finds hypotheses for one shot, given the angle at which it was meant to be fired, if known.
#[derive(Clone, Copy)]
pub(super) struct Diagnoser<'a> {
    pub shot: &'a Shot,
    pub given_degrees: Option<f64>,
}

impl<'a> Diagnoser<'a> {
    pub(super) fn new(shot: &'a Shot, given_degrees: Option<f64>) -> Self {
        Self {
            shot,
            given_degrees,
        }
    }

    /// The best hypothesis in which the ball moves correctly. The aim or the start may be wrong.
    pub(super) fn correct_motion(self) -> Option<Hypothesis> {
        let mut found = Vec::new();
        for units in Units::ALL {
            for program in FlightProgram::all_correct(units) {
                found.extend(self.hypothesis(program, &[]));
                if let Some(sparse) = self.printing_fewer_ticks(program) {
                    let hypothesis = self.hypothesis(sparse, &[]);
                    found.extend(hypothesis.filter(|hypothesis| hypothesis.aim == Aim::AsExpected));
                }
            }
        }
        self.simplest(found).into_iter().next()
    }

    /// Makes `program` print only every few ticks, or from a later tick, if the points suggest it.
    fn printing_fewer_ticks(self, program: FlightProgram) -> Option<FlightProgram> {
        let motion = self.shot.motion(program.units)?;
        let per_tick = program.speed * program.position_step;
        let ticks = |ratio: f64| ratio.round().min(MAX_FLIGHT_TICKS) as usize;
        // On the exact parabola, printing fewer ticks looks the same as using a longer time step.
        let ticks_per_point = match program.integrator {
            Integrator::Rk4 => 1,
            _ => ticks(motion.first_move.length() / per_tick).max(1),
        };
        let across = program.units.to_metres(self.shot.start()).x - CANNON.x;
        let first_tick = ticks(across / motion.first_move.x * ticks_per_point as f64);
        let first_tick = first_tick * program.first_tick;
        (ticks_per_point > 1 || first_tick > 1).then_some(FlightProgram {
            first_tick,
            ticks_per_point,
            ..program
        })
    }

    pub(super) fn with_one_mutation(self) -> Vec<Hypothesis> {
        let mut found = Vec::new();
        for units in Units::ALL {
            for mutation in Mutation::choices(self.shot, units).concat() {
                found.extend(self.hypotheses_with(units, &[mutation]));
            }
        }
        found
    }

    fn with_two_mutations(self) -> Vec<Hypothesis> {
        let mut found = Vec::new();
        for units in Units::ALL {
            let choices = Mutation::choices(self.shot, units);
            for (index, choice) in choices.iter().enumerate() {
                for &first in choice {
                    for second in choices[index + 1..].concat() {
                        found.extend(self.hypotheses_with(units, &[first, second]));
                    }
                }
            }
        }
        found
    }

    /// The hypotheses with the fewest mistakes, best fit first.
    pub(super) fn simplest_mistakes(self) -> Vec<Hypothesis> {
        let mut found = self.with_one_mutation();
        found.extend(self.correct_motion());
        let is_simple = |hypothesis: &Hypothesis| hypothesis.cost() < COST_OF_A_PAIR;
        if self.shot.points.len() < MIN_POINTS {
            found.retain(is_simple);
        } else if !found.iter().any(is_simple) {
            found.extend(self.with_two_mutations());
        }
        found.retain(|hypothesis| hypothesis.cost() <= MAX_COST);
        self.simplest(found)
    }

    /// Keeps the hypotheses with the lowest cost, preferring the likeliest units. Those that start
    /// at the cannon's centre come first, and then the best fits.
    fn simplest(self, mut found: Vec<Hypothesis>) -> Vec<Hypothesis> {
        let likeliest = Units::likeliest(self.shot.start());
        let rank = |hypothesis: &Hypothesis| {
            (hypothesis.cost(), hypothesis.fit.program.units != likeliest)
        };
        let best_rank = found.iter().map(rank).min();
        found.retain(|hypothesis| Some(rank(hypothesis)) == best_rank);
        found.sort_by_key(|hypothesis| {
            let is_off_centre = !hypothesis.starts_at_centre();
            let starts_unseen = is_off_centre && hypothesis.fit.program.first_tick > 0;
            // Errors below a micrometre are noise, and must not outweigh a simpler program.
            let residual = (hypothesis.fit.residual * 1e12) as u64;
            (is_off_centre, starts_unseen, residual)
        });
        found
    }

    fn hypotheses_with(self, units: Units, mutations: &[Mutation]) -> Vec<Hypothesis> {
        let mut found = Vec::new();
        // Truncation means trying every aim, which is slow, so only do it in the likeliest units.
        let truncates = mutations
            .iter()
            .any(|mutation| matches!(mutation, Mutation::Truncation(_)));
        if truncates && units != Units::likeliest(self.shot.start()) {
            return found;
        }
        for mut program in FlightProgram::all_correct(units) {
            for mutation in mutations {
                mutation.apply(&mut program);
            }
            found.extend(self.hypothesis(program, mutations));
        }
        found
    }

    fn hypothesis(self, program: FlightProgram, mutations: &[Mutation]) -> Option<Hypothesis> {
        let fit = Fit::find(program, &self.shot.points, self.given_degrees)?;
        Some(Hypothesis::new(fit, mutations, self.given_degrees))
    }
}
