//! Which students are in the list, and in what order.

use std::cmp::Reverse;

use strum::{IntoStaticStr, VariantArray};

use crate::grading::gradebook::{Review, Student};
use crate::grading::verdict::Verdict;

#[derive(Default)]
pub(in crate::views::shell) struct StudentList {
    pub search: String,
    pub filter: Filter,
    pub order: Order,
    /// Indexes of students, from the top row down.
    pub rows: Vec<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Filter {
    #[default]
    All,
    Undecided,
    Faulty,
    Passing,
    Late,
    /// The group that has a student's mistake, by the student and the kind of group. Those stay
    /// valid when the groups are found again.
    Group((usize, bool)),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(crate) enum Order {
    #[default]
    #[strum(serialize = "By name")]
    Name,
    #[strum(serialize = "By mistake")]
    Mistake,
    #[strum(serialize = "Lowest score first")]
    Lowest,
    #[strum(serialize = "Highest score first")]
    Highest,
    #[strum(serialize = "Most to decide first")]
    Undecided,
}

impl Filter {
    pub(in crate::views::shell) const CHOICES: [Self; 5] = [
        Self::All,
        Self::Undecided,
        Self::Faulty,
        Self::Passing,
        Self::Late,
    ];

    pub(in crate::views::shell) fn label(self) -> &'static str {
        match self {
            Self::All => "Everyone",
            Self::Undecided => "Still to decide",
            Self::Faulty => "With a broken rule",
            Self::Passing => "With no broken rule",
            Self::Late => "Late",
            Self::Group(_) => "With the same mistake",
        }
    }

    fn admits(self, student: &Student, review: &Review) -> bool {
        let is_faulty = student.marks.verdict() == Verdict::Fault;
        match self {
            Self::All => true,
            Self::Undecided => student.needs_marker(),
            Self::Faulty => is_faulty,
            Self::Passing => !is_faulty && student.marks.verdict() != Verdict::Error,
            Self::Late => student.marks.submission.is_late,
            Self::Group((member, is_of_wording)) => {
                let mut groups = review.students[member].groups.iter();
                groups.any(|it| {
                    review.groups[*it].is_of_wording == is_of_wording && student.groups.contains(it)
                })
            }
        }
    }
}

impl StudentList {
    /// With `aliases`, names are hidden, so they are neither searched nor sorted by.
    pub(in crate::views::shell) fn rebuild(&mut self, review: &Review, aliases: Option<&[usize]>) {
        let search = self.search.to_lowercase();
        let is_found = |index: usize| {
            let marks = &review.students[index].marks;
            let who = match aliases {
                Some(aliases) => format!("student {}", aliases[index]),
                None => format!(
                    "{} {}",
                    marks.student,
                    marks.submission.id.as_deref().unwrap_or_default()
                ),
            };
            let remarks: String = marks
                .comments
                .iter()
                .flat_map(|it| [" ", &it.text])
                .collect();
            let text =
                format!("{who} {}{remarks}", marks.ids_that_are(Verdict::Fault)).to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        let is_listed = |&index: &usize| {
            self.filter.admits(&review.students[index], review)
                && (search.is_empty() || is_found(index))
        };
        self.rows = (0..review.students.len()).filter(is_listed).collect();
        let hundredths = |points: f64| (points * 100.0).round() as i64;
        self.rows.sort_by_cached_key(|&index| {
            let student = &review.students[index];
            let rank = match self.order {
                Order::Name => 0,
                Order::Mistake => student.groups.first().map_or(i64::MIN, |&it| -(it as i64)),
                Order::Lowest => -hundredths(student.marks.score()),
                Order::Highest => hundredths(student.marks.score()),
                Order::Undecided => hundredths(student.marks.undecided()),
            };
            (Reverse(rank), aliases.map_or(index, |it| it[index]))
        });
    }
}
