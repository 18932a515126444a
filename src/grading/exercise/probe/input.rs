//! Works out the patterns of a program's arguments and input.

use itertools::Itertools;

use super::Kind;
use super::prober::{Prober, Reaction, TRIAL_LINES, Trial};
use crate::sim::{Result, refuse};

const LENGTH: &str = "1..8";
const COUNT_NAMES: [&str; 4] = ["n", "m", "k", "j"];
const SENTINELS: [&str; 8] = ["0", "-1", "", "q", "quit", "end", "done", "stop"];

/// Writes the pattern of a trial that the solution accepts.
struct Describer<'a> {
    prober: &'a mut Prober,
    trial: Trial,
    /// What stands between values that the solution reads one by one: a space, if it allows that.
    separator: &'static str,
    unused_names: std::slice::Iter<'static, &'static str>,
    /// The name of the count that gives the length of the next list on one line.
    list_length: Option<&'static str>,
}

/// A count that makes the solution read more lines.
struct Repeat {
    name: &'static str,
    /// The count's value in the trial.
    items: usize,
    lines_per_item: usize,
}

/// Returns the pattern of the arguments, and that of the input.
pub(super) fn patterns(prober: &mut Prober, reads_arguments: bool) -> Result<(String, String)> {
    let start = first_trial(prober, reads_arguments)?;
    let Some(trial) = prober.complete(start.clone())? else {
        if let Reaction::Fails(problem) = prober.react(&start)? {
            refuse!(
                "the solution fails as it starts. {problem} Fix it first, or write the exercise by hand"
            );
        }
        // It takes none of the trial lines, so the lecturer has to write the pattern.
        return Ok((String::new(), Kind::Whole.one()));
    };
    let mut describer = Describer {
        prober,
        trial,
        separator: "\n",
        unused_names: COUNT_NAMES.iter(),
        list_length: None,
    };
    let input = if describer.trial.is_endless() {
        describer.endless_input()?
    } else {
        describer.input()?
    };
    Ok((describer.values(0)?.join(" "), input))
}

/// A solution has enough arguments once it does something else than it does with none.
fn first_trial(prober: &mut Prober, reads_arguments: bool) -> Result<Trial> {
    let empty = Trial(vec![String::new()]);
    if reads_arguments {
        let with_none = prober.react(&empty)?;
        for line in TRIAL_LINES {
            let trial = empty.with_line(0, line);
            let reaction = prober.react(&trial)?;
            if reaction != with_none && !matches!(reaction, Reaction::Fails(_)) {
                return Ok(trial);
            }
        }
    }
    Ok(empty)
}

impl Describer<'_> {
    fn values(&mut self, line: usize) -> Result<Vec<String>> {
        (0..self.trial.values(line).len())
            .map(|column| Ok(self.prober.kind_at(&self.trial, (line, column))?.one()))
            .collect()
    }

    /// The list ends with a sentinel, or else with the input.
    fn endless_input(&mut self) -> Result<String> {
        self.trial = self.trial.up_to(3);
        // A reader of numbers stops at any word, which does not make that word a sentinel.
        let mut stops_at = |text| {
            let output = self.prober.output(&self.trial.with_line(3, text));
            output.map(|it| it.is_some())
        };
        let stops_at_words = stops_at("zebra")?;
        for sentinel in SENTINELS {
            let is_word = sentinel.starts_with(char::is_alphabetic);
            if !(is_word && stops_at_words) && stops_at(sentinel)? {
                self.trial = self.trial.with_line(3, sentinel);
                let item = self.values(1)?.join(" ");
                return Ok(format!("{{{LENGTH} lines {item}}}\n{sentinel}\n"));
            }
        }
        self.prober.end_each_input();
        Ok(format!("{{{LENGTH} lines {}}}", self.values(1)?.join(" ")))
    }

    fn input(&mut self) -> Result<String> {
        if self.trial.0.len() > 2 && self.suits_one_line()? {
            self.separator = " ";
        }
        let (mut pattern, mut line) = (String::new(), 1);
        while line < self.trial.0.len() {
            let (text, repeat) = self.line_with_counts(line)?;
            pattern.push_str(&text);
            line += 1;
            if let Some(repeat) = repeat {
                self.list_length.get_or_insert(repeat.name);
                let item = (line..line + repeat.lines_per_item).map(|it| self.line(it));
                let item: Vec<_> = item.try_collect()?;
                let is_row = self.separator == " " && item.len() == 1;
                let word = if is_row { "times" } else { "lines" };
                let item = item.join(self.separator);
                pattern.extend(["\n{", repeat.name, " ", word, " ", &item, "}\n"]);
                line += repeat.items * repeat.lines_per_item;
                self.list_length = None;
            } else {
                pattern.push_str(self.separator);
            }
        }
        Ok(pattern.trim_end().to_owned())
    }

    /// `scanf`, `cin` and a `Scanner` take all values on one line too. That is how people type
    /// them, unless each has its own prompt.
    fn suits_one_line(&mut self) -> Result<bool> {
        let one_line = self.trial.0[1..].join(" ");
        let on_one_line = (self.prober).output(&self.trial.up_to(1).with_line(1, &one_line))?;
        let as_typed = self.prober.output(&self.trial)?;
        Ok(
            on_one_line == as_typed
                && as_typed.is_some_and(|it| it.matches([':', '?']).count() < 2),
        )
    }

    /// A count is a value that makes the solution read more when it is raised by one.
    fn line_with_counts(&mut self, line: usize) -> Result<(String, Option<Repeat>)> {
        if self.is_list(line)? {
            return Ok((self.line(line)?, None));
        }
        let (mut values, mut repeat) = (self.values(line)?, None);
        let lines_left = self.trial.0.len() - line - 1;
        let has_list_next = lines_left > 0 && self.is_list(line + 1)?;
        for (column, value) in values.iter_mut().enumerate() {
            let Ok(items) = self.trial.values(line)[column].parse::<usize>() else {
                continue;
            };
            let raised = self
                .trial
                .with_value(line, column, &(items + 1).to_string());
            let Some(longer) = self.prober.complete(raised.up_to(line))? else {
                continue;
            };
            let lines_per_item = longer.0.len().saturating_sub(self.trial.0.len());
            let repeats = repeat.is_none() && (1..=lines_left).contains(&(items * lines_per_item));
            let is_length =
                has_list_next && self.list_length.is_none() && *value == Kind::Whole.one();
            if (repeats || is_length)
                && let Some(&name) = self.unused_names.next()
            {
                *value = format!("{{{name}={LENGTH}}}");
                if repeats {
                    repeat = Some(Repeat {
                        name,
                        items,
                        lines_per_item,
                    });
                } else {
                    self.list_length = Some(name);
                }
            }
        }
        Ok((values.join(" "), repeat))
    }

    fn line(&mut self, line: usize) -> Result<String> {
        if !self.is_list(line)? {
            return Ok(self.values(line)?.join(" "));
        }
        let kind = self.prober.kind_at(&self.trial, (line, 0))?;
        Ok(kind.list(self.list_length.take().unwrap_or(LENGTH)))
    }

    /// Whether the line holds any number of values.
    fn is_list(&mut self, line: usize) -> Result<bool> {
        let length = self.trial.values(line).len();
        if length == 1 {
            let lists = ["3 9 1", "3 1", "3 8 8 20"];
            let is_word = (self.prober).tells_apart(&self.trial, (line, 0), &["abc", "aba"])?;
            return Ok(!is_word && self.prober.tells_apart(&self.trial, (line, 0), &lists)?);
        }
        // The solution insists on several values. It is a list if a count before it asks for more.
        for (column, value) in self.trial.values(line - 1).into_iter().enumerate() {
            if value == length.to_string() {
                let raised = (self.trial).with_value(line - 1, column, &(length + 1).to_string());
                let longer = self.prober.complete(raised.up_to(line - 1))?;
                if longer.is_some_and(|it| it.0.len() > line && it.values(line).len() > length) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
