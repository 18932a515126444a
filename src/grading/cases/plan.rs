//! Where a rule's cases come from.

use std::sync::Arc;

use itertools::Itertools;

use super::case::{Case, Settings};
use super::pattern::{Pattern, Sample, Syntax};
use super::player::Player;
use crate::platform::Progress;
use crate::runner::Recorder;
use crate::sim::{Result, refuse};
use crate::trace::Sources;

/// In the text of a sample, the arguments come first, so that the input can use their names.
const END_OF_ARGUMENT: char = '\u{1f}';
const END_OF_ARGUMENTS: char = '\u{1e}';

/// A command line, each part of which may be a pattern.
#[derive(Clone, Debug, Default)]
pub(in crate::grading) struct Arguments {
    pub words: Vec<String>,
    /// Whether it was written as one string, which is split at its spaces.
    pub is_one_line: bool,
}

#[derive(Clone, Debug)]
pub(in crate::grading) struct Plan {
    pub settings: Settings,
    pub arguments: Arguments,
    pub inputs: Vec<String>,
    /// Each one includes the arguments. See [`Arguments::with_input`].
    pub patterns: Vec<Pattern>,
    pub generator: Option<Arc<Sources>>,
    /// The text of each `.in` file, and of its `.out` file if it has one.
    pub given: Vec<(String, Option<String>)>,
    /// How many cases each pattern or generator makes.
    pub count: usize,
}

/// A case, with the text that was given as its answer, or with the pattern that made it.
pub(super) struct PlannedCase {
    pub case: Case,
    pub given_output: Option<String>,
    pub origin: Option<(usize, Sample)>,
}

impl Arguments {
    pub(in crate::grading) fn with_input(&self, input: &str, syntax: Syntax) -> Result<Pattern> {
        let arguments = self
            .words
            .iter()
            .map(|word| format!("{word}{END_OF_ARGUMENT}"))
            .join("");
        // Parse each part alone first, so that an error quotes none of the separators.
        Pattern::parse(&self.words.join(" "), syntax)?;
        Pattern::parse(&format!("{arguments}{END_OF_ARGUMENTS}{input}"), syntax)
    }
}

fn with_final_newline(text: &str) -> String {
    format!("{}\n", text.strip_suffix('\n').unwrap_or(text))
}

impl Plan {
    pub(super) fn case_of(&self, sample: &Sample) -> Case {
        let (arguments, input) = sample
            .text
            .split_once(END_OF_ARGUMENTS)
            .unwrap_or(("", &sample.text));
        let words = arguments.split_terminator(END_OF_ARGUMENT);
        let arguments = if self.arguments.is_one_line {
            words
                .flat_map(str::split_whitespace)
                .map(str::to_owned)
                .collect()
        } else {
            words.map(str::to_owned).collect()
        };
        let is_whole =
            self.settings.is_call || input.is_empty() && !self.arguments.words.is_empty();
        let input = if is_whole {
            input.to_owned()
        } else {
            with_final_newline(input)
        };
        Case { input, arguments }
    }

    /// Runs the generator, if there is one.
    pub(super) fn cases(&self, progress: &Progress) -> Result<Vec<PlannedCase>> {
        let listed = self
            .inputs
            .iter()
            .map(|it| with_final_newline(it))
            .chain(self.generate(progress)?);
        let listed = listed
            .map(|input| (input, None))
            .chain(self.given.iter().cloned())
            .collect_vec();
        let command_lines = self
            .arguments
            .with_input("", Syntax::Input)?
            .cases(self.count);
        let length = if listed.is_empty() {
            0
        } else {
            listed.len().max(command_lines.len())
        };
        let pairs = listed
            .into_iter()
            .cycle()
            .zip(command_lines.iter().cycle())
            .take(length);
        let listed = pairs.map(|((input, given_output), command_line)| PlannedCase {
            case: Case {
                input,
                ..self.case_of(command_line)
            },
            given_output,
            origin: None,
        });
        let sampled = self
            .patterns
            .iter()
            .enumerate()
            .flat_map(|(index, pattern)| {
                pattern
                    .cases(self.count)
                    .into_iter()
                    .map(move |sample| PlannedCase {
                        case: self.case_of(&sample),
                        given_output: None,
                        origin: Some((index, sample)),
                    })
            });
        Ok(listed
            .chain(sampled)
            .unique_by(|it| it.case.clone())
            .collect())
    }

    /// The generator gets each seed as its argument and as its input, and its random numbers depend
    /// on that seed too. The shortest input comes first.
    fn generate(&self, progress: &Progress) -> Result<Vec<String>> {
        let Some(generator) = &self.generator else {
            return Ok(Vec::new());
        };
        let mut player = match Player::new(generator, None, &mut Recorder::default(), progress)? {
            Ok(player) => player,
            Err(problem) => refuse!("the generator does not compile, so fix it first. {problem}"),
        };
        let mut inputs = Vec::new();
        for seed in 1..=self.count {
            let case = Case {
                input: format!("{seed}\n"),
                arguments: vec![seed.to_string()],
            };
            let result = player.play(&case, &self.settings.files, 0)?;
            if let Some(problem) = result.problem() {
                refuse!("the generator fails with the seed {seed}, so fix it first. {problem}");
            }
            inputs.push(with_final_newline(&result.output.text()));
        }
        Ok(inputs
            .into_iter()
            .sorted_by_key(|it| (it.len(), it.clone()))
            .dedup()
            .collect())
    }
}
