//! An exercise that the user opened, with the path from which it can be read again.

use crate::grading::Exercise;
use crate::platform::File;
use crate::sim::Result;
use crate::views::shell::exercise_state::{OpenedExercise, RuleSummary};

/// An exercise, as it was when it was last read.
pub(super) struct ExerciseFile {
    /// The same for an exercise's folder and for the `exercise.toml` in it.
    pub path: File,
    pub exercise: Exercise,
}

impl ExerciseFile {
    pub(super) fn read(name: &File) -> Result<Self> {
        let exercise = Exercise::open(name)?;
        let path = exercise.path.clone().unwrap_or_else(|| name.clone());
        Ok(Self { path, exercise })
    }

    pub(super) fn summary(&self) -> OpenedExercise {
        let exercise = &self.exercise;
        let rules = exercise.rules.iter().map(|rule| RuleSummary {
            title: rule.title.clone(),
            points: rule.points,
            is_bonus: rule.bonus,
            details: exercise.conditions_of(rule).join(" "),
        });
        OpenedExercise {
            name: exercise.name.clone(),
            path: self.path.clone(),
            title: exercise.title.clone(),
            statement: exercise.statement.clone(),
            rules: rules.collect(),
            has_solution: exercise.has_programs(),
            trial: None,
        }
    }
}
