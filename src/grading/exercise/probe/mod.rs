//! Finds out what a solution takes, by running it on trial inputs.

mod call;
mod input;
mod prober;

use std::sync::Arc;

use self::prober::Prober;
use crate::platform::Progress;
use crate::runner::Outline;
use crate::sim::Result;
use crate::trace::{Language, Sources};

/// What a solution takes, as patterns. A program that takes nothing has empty ones.
pub(super) enum Interface {
    Program { arguments: String, input: String },
    Function { call: String },
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Whole,
    Decimal,
    Word,
    Operator,
}

impl Kind {
    /// What stands between the braces of a pattern.
    fn values(self) -> &'static str {
        match self {
            Self::Whole => "1..100",
            Self::Decimal => "0.1..100.0",
            Self::Word => "1..8 joined a..e",
            Self::Operator => "+|-|*",
        }
    }

    fn one(self) -> String {
        format!("{{{}}}", self.values())
    }

    fn list(self, length: &str) -> String {
        match self {
            Self::Word => format!("{{{length} times {}}}", self.one()),
            _ => format!("{{{length} times {}}}", self.values()),
        }
    }
}

/// A solution's function is tested only if the program itself takes nothing.
pub(super) fn interface_of(solution: &Arc<Sources>, progress: &Progress) -> Result<Interface> {
    let outline = Outline::of(solution);
    let function = call::Function::main_one_of(solution);
    let can_run = solution.language == Language::Python || outline.has_main(solution.language);
    let (mut arguments, mut input) = (String::new(), String::new());
    if can_run || function.is_none() {
        let mut prober = Prober::new(solution, None, progress)?;
        (arguments, input) = input::patterns(&mut prober, outline.reads_arguments)?;
    }
    Ok(match function {
        Some(function) if arguments.is_empty() && input.is_empty() => Interface::Function {
            call: function.call(solution, progress)?,
        },
        _ => Interface::Program { arguments, input },
    })
}
