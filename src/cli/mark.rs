//! `steplab mark`.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::arguments::MarkArguments;
use super::terminal::{Exit, Layout, Output, warn, with_progress};
use crate::grading::marks::{Marks, Outcome, RuleMark, to_hundredths};
use crate::grading::sheets::sheet_of_marks;
use crate::grading::verdict::Verdict;
use crate::grading::{Class, Gradebook, MARK_SHEET, Marker, Replays, Row, Rubric, SingleProgram};
use crate::platform::{File, Folder, Progress};
use crate::runner::{Recorder, unconfined_notice};
use crate::sim::number::counted;
use crate::sim::{Named, Result, refuse};

/// What has been done so far. It is printed even if the marking then fails.
#[derive(Default)]
struct Report {
    /// By their index in the class.
    students: BTreeMap<usize, Marks>,
    notices: Vec<String>,
    gradebook: Option<Gradebook>,
}

pub(super) fn run(arguments: MarkArguments, output: &mut Output) -> Result<Exit> {
    let layout = Layout::of(arguments.json, arguments.csv);
    let (is_class, has_folder) = (arguments.class.is_some(), arguments.out.is_some());
    let (report, outcome) = with_progress(async move |progress| {
        let report = Mutex::default();
        let marked = mark(&arguments, &report, progress);
        let mut report: Report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
        let closed = report.close_gradebook(&arguments);
        Ok((report, marked.and(closed)))
    })?;
    let students = report.students.values();
    match layout {
        Layout::MarkSheet if students.len() == 0 => {}
        Layout::MarkSheet => output.write(String::from_utf8_lossy(&sheet_of_marks(students)?)),
        Layout::Json => students.for_each(|marks| output.line(json_of(marks))),
        Layout::Words if is_class => students.for_each(|marks| output.line(marks.summary())),
        Layout::Words => students.for_each(|marks| output.write(marks.feedback())),
    }
    report.notices.iter().for_each(warn);
    outcome?;
    let verdicts = || report.students.values().map(Marks::verdict);
    if !has_folder && layout == Layout::Words && verdicts().any(|it| it == Verdict::Fault) {
        output.line("\nAdd --out FOLDER for a replay that opens where each rule breaks.");
    }
    Ok(Exit::worst_of(verdicts()))
}

fn mark(arguments: &MarkArguments, report: &Mutex<Report>, progress: &Progress) -> Result {
    let lab = arguments.lab;
    let lock = || report.lock().unwrap_or_else(PoisonError::into_inner);
    let rubric = arguments
        .rubric
        .as_ref()
        .map(|path| Rubric::read(lab, &File::new(path)));
    let rubric = rubric.transpose()?;
    let marker = Marker::new(lab, rubric.clone())?;
    let open_gradebook = || -> Result<Option<Gradebook>> {
        let Some(folder) = &arguments.out else {
            return Ok(None);
        };
        let mut gradebook = Gradebook::open(&Folder::new(folder), lab, progress)?;
        match &rubric {
            Some(rubric) => gradebook.set_rubric(rubric)?,
            None if gradebook.rubric().is_some() => {
                let notice = "The points are those of the rubric that this folder was marked with.";
                lock().notices.push(notice.to_owned());
            }
            None => {}
        }
        Ok(Some(gradebook))
    };
    let keep = |index, row: Option<&Row>, mut marks: Marks, recorder: &mut Recorder| {
        let replays = row.map(|_| Replays::record(&marks, recorder, progress));
        let replays = replays.transpose()?.unwrap_or_default();
        let mut report = lock();
        let kept = match (&mut report.gradebook, row) {
            (Some(gradebook), Some(row)) => gradebook.put(row, &mut marks, replays),
            _ => Ok(()),
        };
        report.students.insert(index, marks.without_replays());
        kept
    };

    if let Some(path) = &arguments.class {
        let class = open_class(&File::new(path), arguments)?;
        let mut gradebook = open_gradebook()?;
        lock().tell_of(&class);
        let rows = gradebook
            .as_mut()
            .map(|it| it.rows_for(&class.info, class.students()));
        let rows = rows.transpose()?.unwrap_or_default();
        lock().gradebook = gradebook;
        class.mark(&marker, progress, |index, marks, recorder| {
            keep(index, rows.get(index), marks, recorder)
        })
    } else {
        let names: Vec<_> = arguments.sources.iter().map(File::new).collect();
        let program = SingleProgram::open(&names, lab)?;
        let mut recorder = Recorder::default();
        recorder.build(program.sources(), progress)?;
        let gradebook = open_gradebook()?;
        let row = gradebook
            .as_ref()
            .map(|it| it.row_for(&program.student, &program.submission));
        lock().gradebook = gradebook;
        if let Some(notice) = unconfined_notice() {
            warn(format_args!("steplab: {notice}"));
        }
        let marks = program.mark(&marker, &mut recorder, progress)?;
        keep(0, row.as_ref(), marks, &mut recorder)
    }
}

fn open_class(name: &File, arguments: &MarkArguments) -> Result<Class> {
    if (arguments.out.as_ref()).is_some_and(|out| File::new(out).resolved() == name.resolved()) {
        refuse!("{name} holds the submissions: give --out a folder of its own");
    }
    let class = Class::open(name, arguments.folders)?;
    if let Some(question) = &class.question {
        refuse!("{question} Say which, with --folders students or --folders sections");
    }
    if let Some(notice) = unconfined_notice().filter(|_| !arguments.unconfined) {
        refuse!("{notice} To mark the class all the same, add --unconfined");
    }
    Ok(class)
}

impl Report {
    fn tell_of(&mut self, class: &Class) {
        let info = &class.info;
        self.notices.extend(info.notes.iter().cloned());
        self.notices.push(info.file_count_sentence());
        (self.notices).extend(
            info.passed_over
                .iter()
                .map(|it| format!("  Passed over {it}")),
        );
    }

    fn close_gradebook(&mut self, arguments: &MarkArguments) -> Result {
        let Some((mut gradebook, folder)) = self.gradebook.take().zip(arguments.out.as_ref())
        else {
            return Ok(());
        };
        gradebook.commit()?;
        self.notices.extend(gradebook.notices());
        self.notices.push(format!(
            "{} now holds {MARK_SHEET}, and the feedback and replays of {}.",
            folder.display(),
            counted(gradebook.student_count(), "student")
        ));
        Ok(())
    }
}

fn json_of(marks: &Marks) -> serde_json::Value {
    let rule = |rule: &RuleMark| {
        json!({
            "id": rule.id,
            "verdict": rule.outcome.verdict().name(),
            "explanation": rule.explanation,
            "points": to_hundredths(rule.points),
            "earned": rule.outcome == Outcome::Kept,
        })
    };
    json!({
        "student": marks.student,
        "verdict": marks.verdict().name(),
        "score": marks.score(),
        "out_of": marks.out_of,
        "undecided": marks.undecided(),
        "causes": marks.causes(),
        "note": marks.note,
        "system": marks.submission.system,
        "id": marks.submission.id,
        "other_ids": marks.submission.other_ids,
        "late": marks.submission.is_late,
        "time": marks.submission.time,
        "files": marks.submission.files,
        "rules": marks.rules.iter().map(rule).collect::<Vec<_>>(),
    })
}
