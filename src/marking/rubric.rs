//! The points for each rule, and the file that sets them.

use crate::labs::LabId;
use crate::platform::File;
use crate::referee::{COMPILES, Kind, Terms, terms_of};
use crate::sim::number::{self, excerpt};
use crate::sim::{Context, Result, one_of, refuse};
use crate::workbench::marks::{Marks, Outcome, to_hundredths};

const MOST_BYTES: usize = 64 << 10;
const MOST_POINTS: f64 = 1e6;

#[derive(Clone, Debug)]
pub(crate) struct Rubric(Vec<Terms>);

/// So that `Fair die` and `fair_die` both name `fair-die`.
fn letters_of(name: &str) -> String {
    name.to_lowercase()
        .replace(|letter: char| !letter.is_alphanumeric(), "")
}

fn is_filler(letter: char) -> bool {
    letter.is_whitespace() || ",;:=|\"'{}".contains(letter)
}

/// It ends in a number, after one word, in a column of its own, or after a rule's first word.
fn is_like_a_rule(line: &str, terms: &[Terms]) -> bool {
    let name = line.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    let words: Vec<_> = name
        .split(is_filler)
        .filter(|word| !word.is_empty())
        .collect();
    let begins_a_rule = |word: &&str| {
        let mut first_words = terms.iter().filter_map(|terms| terms.id.split('-').next());
        first_words.any(|first| word.eq_ignore_ascii_case(first))
    };
    name.len() < line.len()
        && (words.len() == 1
            || name.ends_with([',', ';', '\t'])
            || words.first().is_some_and(begins_a_rule))
}

/// As in `4 points`, or in a further column.
fn without_remark(points: &str) -> &str {
    let mut gaps = points.match_indices(is_filler);
    let before_word =
        gaps.find(|(at, gap)| points[at + gap.len()..].starts_with(char::is_alphabetic));
    before_word.map_or(points, |(at, _)| points[..at].trim_end_matches(is_filler))
}

impl Rubric {
    pub(crate) fn usual(lab: LabId) -> Result<Self> {
        terms_of(lab).map(Self)
    }

    pub(crate) fn read(lab: LabId, file: &File) -> Result<Self> {
        Self::parse(lab, &file.read_text(MOST_BYTES)?).at(|| file)
    }

    /// A line holds a rule and its points. A rule that is not named is worth none.
    fn parse(lab: LabId, text: &str) -> Result<Self> {
        let mut terms = terms_of(lab)?;
        let mut named = Vec::new();
        let ids = one_of(terms.iter().map(|terms| terms.id));
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1..) {
            let line = line.split('#').next().unwrap_or_default();
            let line = line.trim_matches(is_filler);
            // The longest, since a rule's name may end in a number.
            let ends = line
                .char_indices()
                .filter(|&(_, letter)| is_filler(letter))
                .map(|(at, _)| at)
                .chain([line.len()]);
            let rule_ending_at = |end| {
                Some((
                    end,
                    terms
                        .iter()
                        .position(|terms| letters_of(terms.id) == letters_of(&line[..end]))?,
                ))
            };
            let Some((end, index)) = ends.filter_map(rule_ending_at).next_back() else {
                // A title or a heading may stand above the rules.
                if line.is_empty() || (named.is_empty() && !is_like_a_rule(line, &terms)) {
                    continue;
                }
                refuse!(
                    "line {number}: `{}` does not begin with a rule. Choose {ids}, or put # before a remark",
                    excerpt(line)
                );
            };
            if named.contains(&index) {
                refuse!(
                    "line {number}: {} is there twice: keep one",
                    terms[index].id
                );
            }
            let points = without_remark(line[end..].trim_matches(is_filler));
            terms[index].points = number::real_in(points, "the points", 0.0..=MOST_POINTS)
                .at(|| format!("line {number}"))?;
            named.push(index);
        }
        if named.is_empty() {
            refuse!("it names no rule: write a line for each, such as `runs 3`, for {ids}");
        }
        for (_, terms) in terms
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| !named.contains(index))
        {
            terms.points = 0.0;
        }
        Ok(Self(terms))
    }

    fn total_of(&self, counts: impl Fn(&Terms) -> bool) -> f64 {
        let terms = self
            .0
            .iter()
            .filter(|terms| terms.kind != Kind::Bonus && counts(terms));
        terms.map(|terms| terms.points).sum()
    }

    /// Rules that do not apply to a program give their points to those that do, in proportion.
    pub(crate) fn score(&self, marks: &mut Marks) {
        let total = self.total_of(|_| true);
        let applying = self.total_of(|terms| marks.rules.iter().any(|rule| rule.id == terms.id));
        let compiles = !marks
            .rules_that_are(Outcome::Broken)
            .any(|rule| rule.id == COMPILES);
        for rule in &mut marks.rules {
            rule.points = match self
                .0
                .iter()
                .find(|terms| terms.id == rule.id)
                .filter(|_| compiles)
            {
                Some(terms) if terms.kind == Kind::Bonus => terms.points,
                Some(terms) if applying > 0.0 => terms.points * total / applying,
                _ => 0.0,
            };
        }
        marks.out_of = to_hundredths(total);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbench::marks::RuleMark;

    fn points(text: &str) -> Result<Vec<f64>> {
        Ok(Rubric::parse(LabId::Pig, text)?
            .0
            .iter()
            .map(|terms| terms.points)
            .collect())
    }

    fn marks(lab: LabId, outcomes: &[(&str, Outcome)]) -> Marks {
        let rule = |&(id, outcome): &(&str, Outcome)| RuleMark {
            id: id.to_owned(),
            title: String::new(),
            outcome,
            explanation: String::new(),
            causes: Vec::new(),
            points: 0.0,
            example: None,
        };
        let mut marks = Marks {
            student: String::new(),
            sources: None,
            rules: outcomes.iter().map(rule).collect(),
            note: String::new(),
            out_of: 0.0,
        };
        Rubric::usual(lab).expect("an exercise").score(&mut marks);
        marks
    }

    #[test]
    fn the_usual_totals_are_those_of_the_exercises() {
        let totals = [
            LabId::Exp,
            LabId::Pig,
            LabId::Memory,
            LabId::Shuffle,
            LabId::Cannon,
        ]
        .map(|lab| marks(lab, &[]).out_of);
        assert_eq!(totals, [10.0, 30.0, 60.0, 30.0, 70.0]);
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
            ("keys -1", "line 1: the points"),
            ("holds-at-20", "line 1"),
            ("My rubric", "names no rule"),
        ] {
            let error = points(text).expect_err(text).to_string();
            assert!(error.contains(reason), "{error}");
        }
    }

    #[test]
    fn a_console_shuffle_is_out_of_the_same_total_and_an_unsure_rule_is_not_scored() {
        let marks = marks(
            LabId::Shuffle,
            &[
                ("compiles", Outcome::Kept),
                ("runs", Outcome::Kept),
                ("keeps-items", Outcome::Kept),
                ("fair", Outcome::Unsure),
            ],
        );
        assert_eq!(
            (marks.score(), marks.undecided(), marks.out_of),
            (15.0, 15.0, 30.0)
        );
    }

    #[test]
    fn what_does_not_compile_has_no_points_to_come() {
        let marks = marks(
            LabId::Exp,
            &[("compiles", Outcome::Broken), ("sum", Outcome::Unsure)],
        );
        assert_eq!(
            (marks.score(), marks.undecided(), marks.out_of),
            (0.0, 0.0, 10.0)
        );
    }
}
