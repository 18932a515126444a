//! The line that causes a fault.

use serde::{Deserialize, Serialize};

use super::sources::Sources;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cause {
    pub file: String,
    pub line: usize,
    pub explanation: String,
    /// Whether an edit to that line was seen to mend the rule, or the run itself fails there.
    pub proven: bool,
    pub edit: Option<LineEdit>,
    /// The same for two programs that the same edit mends, whatever they call their variables.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
}

/// Whole lines, as they are and as they are mended. Only a moved statement takes more than one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineEdit {
    pub first_line: usize,
    pub before: String,
    pub after: String,
}

impl LineEdit {
    /// `None` if the file does not have these lines.
    pub(crate) fn applied_to(&self, sources: &Sources, file: usize) -> Option<Sources> {
        let mut sources = sources.clone();
        let text = &mut sources.files.get_mut(file)?.text;
        let earlier = text
            .split_inclusive('\n')
            .take(self.first_line.saturating_sub(1));
        let start: usize = earlier.map(str::len).sum();
        text[start..].starts_with(&self.before).then_some(())?;
        text.replace_range(start..start + self.before.len(), &self.after);
        Some(sources)
    }
}

impl Cause {
    /// As in `Line 12: …`. It names the file only if there are several, and calls a guess a guess.
    pub(crate) fn in_words(&self, sources: Option<&Sources>) -> String {
        let place = match sources.filter(|it| it.files.len() > 1) {
            Some(_) => format!("line {} of {}", self.line, self.file),
            None => format!("line {}", self.line),
        };
        let lead = if self.proven {
            "The cause is on"
        } else {
            "A guess: look at"
        };
        format!("{lead} {place}. {}", self.explanation)
    }

    pub(crate) fn file_in(&self, sources: &Sources) -> Option<usize> {
        sources.files.iter().position(|it| it.name == self.file)
    }

    pub(crate) fn mended(&self, sources: &Sources) -> Option<Sources> {
        self.edit
            .as_ref()?
            .applied_to(sources, self.file_in(sources)?)
    }
}
