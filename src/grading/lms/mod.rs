//! Sends grades and feedback back to a course system, in the form that it takes them.

mod archive;
mod autograder;
mod feedback_zip;
mod fill;
mod layout;
mod results;
mod roster;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use self::autograder::autograder_zip;
pub(crate) use self::feedback_zip::{feedback_zip, takes_replays};
pub(crate) use self::fill::{FillOptions, Filling, Scaling, SheetQuestion, fill_sheet};
pub(crate) use self::results::{gradescope_results, results_without_program};

/// A file to send to a course system.
#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub bytes: Vec<u8>,
    /// What it holds, as in `28 grades in “Pig (98765)”`.
    pub contents: String,
    /// Sentences that name everyone whom the user must look at.
    pub notices: Vec<String>,
}

/// Collects names under the sentence that explains them.
#[derive(Default)]
struct Notices(Vec<(String, Vec<String>)>);

impl Notices {
    fn add(&mut self, lead: &str, name: &str) {
        match self.0.iter_mut().find(|(known, _)| known == lead) {
            Some((_, names)) => names.push(name.to_owned()),
            None => self.0.push((lead.to_owned(), vec![name.to_owned()])),
        }
    }

    /// Names are separated by semicolons, because a sheet writes them as `Lovelace, Ada`.
    fn sentences(self) -> Vec<String> {
        let sentence =
            |(lead, names): (String, Vec<String>)| format!("{lead}: {}.", names.join("; "));
        self.0.into_iter().map(sentence).collect()
    }
}
