//! Writes a folder for each student: their feedback, and a replay of each rule that they broke.

use crate::labs::LabId;
use crate::platform::{Destination, FileKind, Folder, MayReplace, Progress, run_now, write_file};
use crate::programs::Recorder;
use crate::referee::terms_of;
use crate::sim::Result;
use crate::workbench::marks::{Marks, Outcome, RuleMark};
use crate::workbench::{Command, Replay, Workbench};

const FEEDBACK: &str = "feedback.txt";
const LONGEST_NAME: usize = 80;
/// Windows keeps these for devices, with or without a digit.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

pub(crate) struct FeedbackFolder {
    top: Folder,
    lab: LabId,
    /// One for each student, in the order of the class.
    names: Vec<String>,
}

/// As near to the students' names as every system allows, and all different.
fn folder_names<'a>(students: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let mut names = Vec::new();
    for student in students {
        let is_odd = |letter: char| !letter.is_alphanumeric() && !" -_(),".contains(letter);
        let plain = student.replace(is_odd, "_");
        let mut stem = plain[..plain.floor_char_boundary(LONGEST_NAME)]
            .trim()
            .to_owned();
        if stem.is_empty()
            || DEVICES.contains(&stem.to_lowercase().trim_end_matches(char::is_numeric))
        {
            stem.push('_');
        }
        let mut copies = [stem.clone()]
            .into_iter()
            .chain((2..usize::MAX).map(|copy| format!("{stem}-{copy}")));
        names.extend(copies.find(|name| taken.insert(name.to_lowercase())));
    }
    names
}

impl FeedbackFolder {
    pub(crate) fn create<'a>(
        top: Folder,
        lab: LabId,
        students: impl Iterator<Item = &'a str>,
    ) -> Result<Self> {
        top.create()?;
        Ok(Self {
            top,
            lab,
            names: folder_names(students),
        })
    }

    /// `index` is the student's place in the class.
    pub(crate) fn write(
        &self,
        index: usize,
        marks: &Marks,
        recorder: &mut Recorder,
        progress: &Progress,
    ) -> Result {
        let folder = self.top.inner(&self.names[index]);
        folder.create()?;
        let mut lines = vec![marks.feedback()];
        let may_replace = MayReplace::OwnOutput(FileKind::Replay);
        for terms in terms_of(self.lab)? {
            let file = folder.file(&format!("{}.{}", terms.id, FileKind::Replay.extension()));
            let broken = marks
                .rules_that_are(Outcome::Broken)
                .find(|rule| rule.id == terms.id);
            match broken.map(|rule| record(marks, rule, recorder, progress)) {
                Some(Ok(replay)) => {
                    replay.save(&file, may_replace)?;
                    lines.push(format!(
                        "To see {} break, open {} in steplab.",
                        terms.id,
                        file.name()
                    ));
                }
                Some(Err(error)) if error.is_cancellation() => return Err(error),
                Some(Err(error)) => {
                    lines.push(format!("There is no replay for {}: {error}.", terms.id));
                }
                // It is from an earlier marking, and no longer true.
                None if file.exists() => Destination::claim(&file, may_replace)?.remove()?,
                None => {}
            }
        }
        let text = format!("{}\n", lines.join("\n").trim_end());
        Ok(write_file(
            &folder.file(FEEDBACK),
            text.as_bytes(),
            MayReplace::Anything,
        )?)
    }
}

fn record(
    marks: &Marks,
    rule: &RuleMark,
    recorder: &mut Recorder,
    progress: &Progress,
) -> Result<Replay> {
    let task = marks.replay_of(rule)?;
    let recordings = run_now(recorder.record(&task, &progress.part()))?;
    let mut workbench = Workbench::new(task.program()?.1, LabId::Program);
    workbench.execute(Command::Add(LabId::Program, task.addition(recordings)?))?;
    let replay = Replay::of(&workbench);
    replay.text().map(|_| replay)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder_or_into_another_students() {
        let students = [
            "../up", "Zoë Ng", "zoë ng", "a/b", "a\\b", "COM1", "", "=1+1",
        ];
        assert_eq!(
            folder_names(students.into_iter()),
            [
                "___up",
                "Zoë Ng",
                "zoë ng-2",
                "a_b",
                "a_b-2",
                "COM1_",
                "_",
                "_1_1"
            ]
        );
    }
}
