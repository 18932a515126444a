//! Tests a program on cases whose right answers come from a lecturer's solution. Nothing here knows
//! any particular exercise.
//!
//! A rule's `Plan` says where its cases come from. The `Suite` holds the cases with what the solution
//! prints for them. `judge` runs a student's program on them, and shrinks a case that fails.

mod case;
mod compare;
mod judge;
mod pattern;
mod plan;
mod player;
pub(super) mod screen;
mod source_rules;
mod suite;

pub(super) use self::case::{Case, Settings};
pub(super) use self::compare::Compare;
pub(super) use self::judge::{CaseScreen, Effort, judge, sift};
pub(super) use self::pattern::Syntax;
pub(super) use self::plan::{Arguments, Plan};
pub(super) use self::player::Player;
pub(super) use self::source_rules::{forbidden_place, judge_source};
pub(super) use self::suite::{StoredSuite, Suite};
