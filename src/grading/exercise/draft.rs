//! Drafts an exercise's file. The pattern comes from trying inputs on the solution.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{FILE_NAME, classic_names};
use crate::grading::builtin::EXERCISE_FILES;
use crate::grading::cases::{Case, Player};
use crate::platform::{File, Folder, MayReplace, Progress, write_file};
use crate::runner::{Calls, Outline, Recorder};
use crate::sim::number::excerpt;
use crate::sim::{Result, is_name, label_for, refuse};
use crate::trace::{Language, SourceFile, Sources};

/// A solution that asks for more lines than this is taken to read a list to its end.
const MAX_LINES: usize = 24;
const TIME_LIMIT: Duration = Duration::from_millis(500);
/// What is tried for each line, in this order.
const FIRST_LINES: [&str; 6] = ["3", "3 4", "3 4 5", "3 4 5 6", "abc", "3 + 4"];
const NUMBER: &str = "1..100";
const DECIMAL: &str = "0.0..100.0";
const WORD: &str = "{1..8 joined a..e}";

/// An exercise that has not been saved yet.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub title: String,
    pub solution: Arc<Sources>,
    /// `pattern`, `call` or `args`.
    pub key: &'static str,
    pub pattern: String,
}

#[derive(PartialEq)]
enum Reaction {
    Fails,
    AsksForMore,
    Prints(String),
}

struct Prober(Player);

impl Prober {
    /// The reaction to the lines, and how many of them were read.
    fn react(&mut self, lines: &[String], arguments: &[&str]) -> Result<(Reaction, usize)> {
        let case = Case {
            input: lines.iter().map(|line| format!("{line}\n")).join(""),
            arguments: arguments.iter().map(ToString::to_string).collect(),
        };
        let result = self.0.play(&case, &Arc::default(), 0)?;
        let reaction = match result.problem() {
            Some(_) => Reaction::Fails,
            None if result.reads_to_end => Reaction::AsksForMore,
            None => Reaction::Prints(result.output.text()),
        };
        Ok((reaction, result.log.input.lines.len()))
    }

    /// Adds lines until the solution has read all that it wants. `None` if it refuses every line.
    fn complete(&mut self, mut lines: Vec<String>) -> Result<Option<Vec<String>>> {
        let (mut reaction, read) = self.react(&lines, &[])?;
        lines.truncate(read);
        'lines: while reaction == Reaction::AsksForMore && lines.len() < MAX_LINES {
            for line in FIRST_LINES {
                lines.push(line.to_owned());
                (reaction, _) = self.react(&lines, &[])?;
                if reaction != Reaction::Fails {
                    continue 'lines;
                }
                lines.pop();
            }
        }
        Ok((reaction != Reaction::Fails).then_some(lines))
    }

    /// What the solution does if one line is replaced by each of these.
    fn reactions<const N: usize>(
        &mut self,
        lines: &[String],
        index: usize,
        texts: [&str; N],
    ) -> Result<Option<Vec<Reaction>>> {
        let mut reactions = Vec::new();
        for text in texts {
            let lines = with(lines, index, text);
            let (reaction, read) = self.react(&lines, &[])?;
            if reaction == Reaction::Fails || read < lines.len() {
                return Ok(None);
            }
            reactions.push(reaction);
        }
        Ok(Some(reactions))
    }

    /// The pattern for one line, without a count of its own.
    fn line(&mut self, lines: &[String], index: usize) -> Result<String> {
        let mut differs = |texts: [&str; 3]| {
            Ok::<_, crate::sim::Error>(
                self.reactions(lines, index, texts)?
                    .is_some_and(|it| !it.iter().all_equal()),
            )
        };
        let line = lines[index].as_str();
        let with_first = |first: &str| line.replacen('3', first, 1);
        let values = line.split(' ').count();
        if line == "3 + 4" {
            return Ok(format!("{{{NUMBER}}} {{+|-|*}} {{{NUMBER}}}"));
        } else if line == "abc" || (values == 1 && differs(["abc", "aba", "be bed"])?) {
            return Ok(WORD.to_owned());
        }
        let decimals = ["300.9", "-300.9", "300.1"].map(with_first);
        let is_decimal = differs([&decimals[0], &decimals[2], &decimals[2]])?
            || differs([&decimals[1], &with_first("-300.1"), &decimals[1]])?;
        let range = if is_decimal { DECIMAL } else { NUMBER };
        // A reader of single values would pass the extra ones on to its next read.
        let is_list = values == 1
            && differs(["3 9 1", "3 1", "3 8 8 20"])?
            && self
                .complete(with(lines, index, "3 9 1"))?
                .is_some_and(|it| it.len() == lines.len());
        Ok(if is_list {
            format!("{{1..8 times {range}}}")
        } else {
            vec![format!("{{{range}}}"); values].join(" ")
        })
    }

    fn pattern(&mut self, lines: &[String]) -> Result<String> {
        if lines.len() == MAX_LINES {
            return self.endless_pattern(lines);
        }
        let (mut parts, mut index) = (Vec::new(), 0);
        while index < lines.len() {
            // A count is a line that makes the solution read more when it is raised from 3 to 4.
            let longer = (lines[index] == "3")
                .then(|| self.complete(with(&lines[..=index], index, "4")))
                .transpose()?
                .flatten();
            let per_item = longer
                .as_ref()
                .map_or(0, |it| it.len().saturating_sub(lines.len()));
            let next_is_longer = longer.is_some_and(|it| {
                it.get(index + 1).is_some_and(|next| next == "3 4 5 6")
                    && lines.get(index + 1).is_some_and(|it| it == "3 4 5")
            });
            if next_is_longer {
                parts.push(format!("{{n=1..8}}\n{{n times {NUMBER}}}"));
                index += 2;
            } else if per_item > 0 && index + 3 * per_item < lines.len() {
                let item: Vec<_> = (1..=per_item)
                    .map(|it| self.line(lines, index + it))
                    .try_collect()?;
                parts.push(format!("{{n=1..8}}\n{{n lines {}}}", item.join(" ")));
                index += 1 + 3 * per_item;
            } else {
                let part = self.line(lines, index)?;
                match (parts.last_mut(), part.strip_prefix("{1..8 times")) {
                    (Some(last), Some(rest)) if *last == format!("{{{NUMBER}}}") => {
                        *last = format!("{{n=1..8}}\n{{n times{rest}");
                    }
                    _ => parts.push(part),
                }
                index += 1;
            }
        }
        self.on_one_line_if_allowed(lines, &parts)
    }

    /// `scanf`, `cin` and a `Scanner` take values on one line too, and that is how people type them.
    fn on_one_line_if_allowed(&mut self, lines: &[String], parts: &[String]) -> Result<String> {
        let is_single = |part: &String| !part.contains(['\n', ' ']);
        let as_typed = self.react(lines, &[])?.0;
        let on_one_line =
            parts.iter().all(is_single) && self.react(&[lines.join(" ")], &[])?.0 == as_typed;
        Ok(parts.join(if on_one_line && !as_typed.has_prompts() {
            " "
        } else {
            "\n"
        }))
    }

    /// The list ends with a special value, or else with the input.
    fn endless_pattern(&mut self, lines: &[String]) -> Result<String> {
        let item = match lines[0].split(' ').count() {
            _ if lines[0] == "abc" => WORD.to_owned(),
            values => vec![format!("{{{NUMBER}}}"); values].join(" "),
        };
        for last in ["0", "-1", "", "q", "quit", "end", "done"] {
            if let (Reaction::Prints(_), 3) = self.react(&with(&lines[..3], 2, last), &[])? {
                return Ok(format!("{{1..8 lines {item}}}\n{last}\n"));
            }
        }
        Ok(format!("{{1..8 lines {item}}}"))
    }
}

impl Reaction {
    fn has_prompts(&self) -> bool {
        matches!(self, Self::Prints(text) if text.matches([':', '?']).count() > 1)
    }
}

fn with(lines: &[String], index: usize, text: &str) -> Vec<String> {
    let mut lines = lines.to_vec();
    text.clone_into(&mut lines[index]);
    lines
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

impl Draft {
    /// Runs the solution.
    pub(crate) fn of(solution: Arc<Sources>, progress: &Progress) -> Result<Self> {
        let outline = Outline::of(&solution);
        let calls = Calls::of(&solution);
        let call = calls
            .entry_functions()
            .max_by_key(|&(_, parameters)| parameters > 0)
            .map(|(name, parameters)| {
                (
                    "call",
                    format!(
                        "{name}({})",
                        vec![format!("{{{NUMBER}}}"); parameters].join(", ")
                    ),
                )
            });
        let can_run = solution.language == Language::Python || outline.has_main(solution.language);
        let found = match (can_run, &call) {
            (false, Some(_)) => None,
            _ => Self::probe(&solution, outline.reads_arguments, progress)?,
        };
        let (key, pattern) = found.or(call).unwrap_or(("pattern", String::new()));
        let title = label_for(&File::new(solution.title()).stem().replace('_', "-"));
        Ok(Self {
            title,
            solution,
            key,
            pattern,
        })
    }

    /// `None` if the solution takes neither input nor arguments.
    fn probe(
        solution: &Arc<Sources>,
        reads_arguments: bool,
        progress: &Progress,
    ) -> Result<Option<(&'static str, String)>> {
        let mut player = match Player::new(solution, None, &mut Recorder::default(), progress)? {
            Ok(player) => player,
            Err(problem) => refuse!("the solution does not compile. {problem} Fix it first"),
        };
        (player.time_limit, player.ends_input) = (Some(TIME_LIMIT), false);
        let start = player.play(&Case::default(), &Arc::default(), 0)?;
        let mut prober = Prober(player);
        if reads_arguments && !start.reads_to_end {
            // It has had enough arguments once it prints something else than it does with none.
            let with_none = prober.react(&[], &[])?.0;
            for count in 1..=4 {
                let (reaction, _) = prober.react(&[], &["3", "4", "5", "6"][..count])?;
                if reaction != with_none && reaction != Reaction::Fails {
                    return Ok(Some((
                        "args",
                        vec![format!("{{{NUMBER}}}"); count].join(" "),
                    )));
                }
            }
        }
        if let Some(problem) = start.problem() {
            refuse!(
                "the solution fails as it starts. {problem} Fix it first, or write {FILE_NAME} by hand"
            );
        }
        Ok(match prober.complete(Vec::new())? {
            Some(lines) if lines.is_empty() => None,
            Some(lines) => Some(("pattern", prober.pattern(&lines)?)),
            None => Some(("pattern", format!("{{{NUMBER}}}"))),
        })
    }

    /// The exercise's file first, and then the solution's.
    pub(crate) fn files(&self) -> Vec<SourceFile> {
        let names = self
            .solution
            .files
            .iter()
            .map(|file| quoted(&file.name))
            .collect_vec();
        let solution = if let [only] = &names[..] {
            only.clone()
        } else {
            format!("[{}]", names.join(", "))
        };
        let text = format!(
            "title = {}\nstatement = \"\"\nsolution = {solution}\n\n[[rule]]\nid = \"answers\"\n\
             title = \"It gives the right answers\"\npoints = 10\n\
             # This is a guess from what the solution reads. Make the ranges fit your statement.\n{} = {}\n",
            quoted(&self.title),
            self.key,
            quoted(&self.pattern)
        );
        let file = SourceFile {
            name: FILE_NAME.to_owned(),
            text,
        };
        [file]
            .into_iter()
            .chain(self.solution.files.iter().cloned())
            .collect()
    }
}

/// The file of a classic, to change.
pub(crate) fn copy_of_classic(name: &str) -> Result<SourceFile> {
    let Some((_, text)) = EXERCISE_FILES
        .iter()
        .find(|(classic, _)| is_name(name, classic))
    else {
        refuse!(
            "`{}` is not built in: choose {}",
            excerpt(name),
            classic_names()
        );
    };
    Ok(SourceFile {
        name: FILE_NAME.to_owned(),
        text: (*text).to_owned(),
    })
}

/// Replaces nothing. A file that is already there with the same text, such as the solution, stays.
pub(crate) fn write_exercise(folder: &Folder, files: &[SourceFile]) -> Result {
    let is_there = |it: &SourceFile| {
        let text = folder.file(&it.name).read_text_lossily(Sources::MAX_BYTES);
        text.is_ok_and(|text| text.lines().eq(it.text.lines()))
    };
    let new = files
        .iter()
        .filter(|it| !is_there(it))
        .map(|it| (folder.file(&it.name), &it.text))
        .collect_vec();
    if let Some((file, _)) = new.iter().find(|(file, _)| file.exists()) {
        refuse!("{file} already exists: choose another folder");
    }
    for (file, text) in new {
        Folder::of(&file).create()?;
        write_file(&file, text.as_bytes(), MayReplace::Nothing)?;
    }
    Ok(())
}
