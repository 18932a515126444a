//! What a lecturer wants to know of a whole class.

use std::cmp::Reverse;

use itertools::Itertools;

use super::review::Review;
use crate::grading::marks::points_text;
use crate::grading::verdict::Verdict;
use crate::sim::number::{counted, grouped};

/// The scores are counted in this many equal parts of the total.
const BANDS: usize = 10;

pub(crate) struct Summary {
    /// As in `30 students, 4 still to decide`.
    pub progress: String,
    pub undecided: usize,
    /// A sentence with the range, the median and the mean. `None` if no score is final.
    pub scores: Option<String>,
    /// The lowest score of each band, and how many final scores are in it.
    pub spread: [(f64, usize); BANDS],
    /// The id of each broken rule, and how many students break it. The commonest comes first.
    pub broken_rules: Vec<(String, usize)>,
}

impl Review {
    pub(crate) fn summary(&self) -> Summary {
        let present = self
            .students
            .iter()
            .filter(|it| !it.marks.submission.is_stale)
            .collect_vec();
        let decided = present.iter().filter(|it| !it.needs_marker());
        let scores = decided
            .map(|it| it.marks.score())
            .sorted_by(f64::total_cmp)
            .collect_vec();
        let total = present.iter().map(|it| it.marks.out_of).fold(0.0, f64::max);
        let mut spread = std::array::from_fn(|band| (total * band as f64 / BANDS as f64, 0));
        for &score in &scores {
            let band = spread.iter().rposition(|&(least, _)| least <= score + 1e-9);
            spread[band.unwrap_or(0)].1 += 1;
        }
        let broken = present
            .iter()
            .flat_map(|it| it.marks.rules_that_are(Verdict::Fault));
        let broken = broken.map(|rule| rule.id.clone()).counts().into_iter();
        let students = counted(present.len(), "student");
        let undecided = present.len() - scores.len();
        let mut progress = match undecided {
            0 => format!("{students}, all decided"),
            count => format!("{students}, {} still to decide", grouped(count)),
        };
        if present.len() < self.class.size {
            progress = format!(
                "Marking was stopped after {} of {}, so mark the class again",
                present.len(),
                self.class.size
            );
        }
        Summary {
            progress,
            undecided,
            scores: (!scores.is_empty()).then(|| describe(&scores, total)),
            spread,
            broken_rules: broken
                .sorted_by_key(|(id, count)| (Reverse(*count), id.clone()))
                .collect(),
        }
    }
}

/// `scores` are sorted, and there is at least one.
fn describe(scores: &[f64], total: f64) -> String {
    let count = scores.len();
    let median = f64::midpoint(scores[(count - 1) / 2], scores[count / 2]);
    let mean = scores.iter().sum::<f64>() / count as f64;
    let [median, mean, least, most, total] =
        [median, mean, scores[0], scores[count - 1], total].map(points_text);
    format!(
        "{}, from {least} to {most} out of {total}. The median is {median}, and the mean {mean}.",
        counted(count, "final score")
    )
}
