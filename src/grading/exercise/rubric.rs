//! Parses a rubric: a file that overrides the points of an exercise's rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Exercise;
use crate::grading::marks::to_hundredths;
use crate::platform::File;
use crate::sim::number::{self, excerpt};
use crate::sim::{Context, Result, one_of, refuse};

const MAX_BYTES: usize = 64 << 10;
const MAX_POINTS: f64 = 1e6;

/// The points of each rule, by its id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rubric(BTreeMap<String, f64>);

/// Only letters and digits count, so `Fair die` and `fair_die` both name `fair-die`.
fn normalise_name(name: &str) -> String {
    name.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || ",;:=|\"'{}".contains(letter)
}

/// Whether a line looks like a misspelt rule. Such a line ends in a number that follows a single
/// word, is in its own column, or follows the first word of a rule.
fn is_like_a_rule(line: &str, ids: &[&str]) -> bool {
    let name = line.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let words: Vec<_> = name
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    let begins_a_rule = |word: &&str| {
        let mut first_words = ids.iter().filter_map(|id| id.split('-').next());
        first_words.any(|first| word.eq_ignore_ascii_case(first))
    };
    name.len() < line.len()
        && (words.len() == 1
            || name.ends_with([',', ';', '\t'])
            || words.first().is_some_and(begins_a_rule))
}

/// The index of the rule whose name starts the text, and the rest of the text. The longest matching
/// name wins, since a rule's name may end in a number.
fn rule_at_start<'a>(text: &'a str, ids: &[&str]) -> Option<(usize, &'a str)> {
    const LONGEST_NAME: usize = 100;
    let ends = text.match_indices(is_separator).map(|(at, _)| at);
    let ends = ends
        .chain([text.len()])
        .take_while(|&end| end < LONGEST_NAME);
    let rule_ending_at = |end| {
        let name = normalise_name(&text[..end]);
        let index = ids.iter().position(|id| normalise_name(id) == name)?;
        Some((index, &text[end..]))
    };
    // Keep each rule's first match, so that separators after the name stay in the rest.
    let mut fits: Vec<_> = ends.filter_map(rule_ending_at).collect();
    fits.dedup_by_key(|(index, _)| *index);
    fits.pop()
}

/// Whether the text contains a rule's name followed by a number.
fn holds_a_rule(text: &str, ids: &[&str]) -> bool {
    let starts = text.match_indices(|letter: char| !letter.is_alphanumeric());
    let mut starts = [0]
        .into_iter()
        .chain(starts.map(|(at, gap)| at + gap.len()));
    starts.any(|start| {
        rule_at_start(&text[start..], ids).is_some_and(|(_, rest)| {
            let rest = rest.trim_start_matches(|letter: char| !letter.is_alphanumeric());
            rest.starts_with(|letter: char| letter.is_ascii_digit())
        })
    })
}

/// Splits the text after a rule's name into the points and the rest, dropping a unit like `pts`.
fn split_points(text: &str) -> (&str, &str) {
    const UNITS: [&str; 7] = ["point", "points", "pt", "pts", "mark", "marks", "and"];
    let mut gaps = text.match_indices(is_separator);
    let before_word =
        gaps.find(|(at, gap)| text[at + gap.len()..].starts_with(char::is_alphabetic));
    let (points, mut rest) = text.split_at(before_word.map_or(text.len(), |(at, _)| at));
    loop {
        rest = rest.trim_start_matches(is_separator);
        let (word, after) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
        if !UNITS.contains(&word.to_lowercase().as_str()) {
            return (points, rest);
        }
        rest = after;
    }
}

/// In `runs,2,5` the second comma may be a decimal comma, or may start another column.
fn has_ambiguous_comma(points: &str) -> bool {
    let points = points.trim_end_matches(is_separator);
    let after_column = points.trim_start_matches(['"', ' ']).strip_prefix(',');
    after_column.is_some_and(|it| {
        !it.trim_start().starts_with('"') && it.trim_start_matches(',').contains(',')
    })
}

/// Appends the index and the points of each rule on the line to `parsed`.
fn read_line(mut line: &str, ids: &[&str], parsed: &mut Vec<(usize, f64)>) -> Result {
    if let Some(total) = line.to_lowercase().strip_prefix("total") {
        let sum: f64 = parsed.iter().map(|&(_, points)| points).sum();
        let total = number::parse(split_points(total).0.trim_matches(is_separator));
        if total.is_ok_and(|total| to_hundredths(total) == to_hundredths(sum)) {
            return Ok(());
        }
    }
    // A spreadsheet may have the points in its first column.
    if let Some((points, name)) = line.rsplit_once([',', ';', '\t'])
        && number::parse(points.trim_matches(is_separator)).is_ok()
        && rule_at_start(name, ids).is_some_and(|(_, rest)| rest.is_empty())
    {
        return read_line(&format!("{name} {points}"), ids, parsed);
    }
    let mut may_be_a_remark = parsed.is_empty();
    while !line.is_empty() {
        let Some((index, rest)) = rule_at_start(line, ids)
            .filter(|_| !may_be_a_remark || parsed.is_empty() || holds_a_rule(line, ids))
        else {
            // Allow a title above the rules, and a remark after a rule's points.
            if may_be_a_remark && !is_like_a_rule(line, ids) && !holds_a_rule(line, ids) {
                return Ok(());
            }
            refuse!(
                "`{}` does not begin with a rule. Choose {}, or put # before a remark",
                excerpt(line),
                one_of(ids.iter().copied())
            );
        };
        if parsed.iter().any(|&(known, _)| known == index) {
            refuse!("{} is there twice: keep one", ids[index]);
        }
        let (points, after) = split_points(rest);
        if has_ambiguous_comma(points) {
            refuse!(
                "`{}` may be one number or two: write decimals with a point, and give one column of points",
                excerpt(points.trim_matches(is_separator))
            );
        }
        let points = points.trim_matches(is_separator);
        parsed.push((
            index,
            number::parse_float(points, "the points", 0.0..=MAX_POINTS)?,
        ));
        (line, may_be_a_remark) = (after, true);
    }
    Ok(())
}

impl Rubric {
    pub(crate) fn read(exercise: &Exercise, file: &File) -> Result<Self> {
        Self::parse(exercise, &file.read_text(MAX_BYTES)?).at(|| file)
    }

    pub(crate) fn points_for(&self, id: &str) -> f64 {
        self.0.get(id).copied().unwrap_or(0.0)
    }

    /// Each rule is followed by its points. A line may hold several rules.
    pub(crate) fn parse(exercise: &Exercise, text: &str) -> Result<Self> {
        let ids: Vec<_> = exercise.rules.iter().map(|rule| rule.id.as_str()).collect();
        let mut parsed = Vec::new();
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1..) {
            let line = line.split('#').next().unwrap_or_default();
            read_line(line.trim_matches(is_separator), &ids, &mut parsed)
                .at(|| format!("line {number}"))?;
        }
        if parsed.is_empty() {
            let ids = one_of(ids);
            refuse!("it names no rule: write a line for each, such as `runs 3`, for {ids}");
        }
        let points = parsed
            .into_iter()
            .map(|(index, points)| (ids[index].to_owned(), points));
        Ok(Self(points.collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(text: &str) -> Result<Vec<f64>> {
        let pig = Exercise::named("pig")?;
        let rubric = Rubric::parse(&pig, text)?;
        Ok(pig
            .rules
            .iter()
            .map(|rule| rubric.points_for(&rule.id))
            .collect())
    }

    #[test]
    fn a_rubric_is_read_as_people_write_it() {
        let expected = [0.0, 0.0, 0.0, 0.0, 2.5, 0.0, 0.0, 4.0, 0.0, 0.0];
        for text in [
            "fair-die 2.5\nholds-at-20 4\n",
            "Pig, week 3 of 12\r\n\r\nRule;Points\r\nFair Die;2,5\r\n;\r\nHOLDS_AT_20;4\r\n",
            "rule,points\n\"fair-die\",\"2.5\"\nholds at 20,4,,\n",
            "{\n  \"fair-die\": 2.5,\n  \"holds-at-20\": 4\n}",
            "Rule,Points,Why\nfair-die,\"2,5\",\"Each face, 1 in 6\"\nholds-at-20 4 points",
            "fair-die 2.5, holds-at-20 4",
            "Points;Rule\n2,5;fair-die\n4;holds-at-20",
            "fair-die,2.5\nholds-at-20,4\nTotal,6.5",
            "Fair die: 2,5 points; holds at 20: 4 pts",
            "fair-die 2.5 and holds-at-20 4",
            "{\"fair-die\": 2.5, \"holds-at-20\": 4}",
            "fair-die 2.5 keys are free\nholds-at-20 4",
            "# mine\nfair-die = 2.5  # was 3\rholds-at-20\t4",
        ] {
            assert_eq!(points(text).as_deref(), Ok(&expected[..]), "{text}");
        }
    }

    #[test]
    fn a_mistake_in_a_rubric_is_named_with_its_line() {
        for (text, reason) in [
            (
                "fair-dice 3",
                "line 1: `fair-dice 3` does not begin with a rule",
            ),
            ("holds at twenty 4\nkeys 1", "line 1"),
            ("Rule,Points\nComments and layout,2.5\nkeys,1", "line 2"),
            ("keys 1\nstyle is 5", "line 2"),
            ("keys 1\nKeys 2", "line 2: keys is there twice"),
            (
                "keys 1, fair-dice 3",
                "`fair-dice 3` does not begin with a rule",
            ),
            (
                "keys 1 for trying, then runs 3",
                "does not begin with a rule",
            ),
            ("Points: keys 1\nruns 3", "line 1"),
            ("1. keys 1\nruns 3", "line 1"),
            ("keys,2,5", "may be one number or two"),
            ("keys 1\nTotal 5", "line 2"),
            ("keys -1", "line 1: the points"),
            ("holds-at-20", "line 1"),
            ("My rubric", "names no rule"),
        ] {
            let error = points(text).expect_err(text).to_string();
            assert!(error.contains(reason), "{error}");
        }
    }
}
