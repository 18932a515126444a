//! `steplab mark`.

use serde_json::json;

use super::arguments::MarkArguments;
use super::terminal::{Exit, Layout, Output, warn, with_progress};
use crate::export::mark_sheet::{save_for_excel, sheet_of_marks};
use crate::labs::verdict::Verdict;
use crate::marking::{Class, FeedbackFolder, Marker, Rubric};
use crate::platform::{File, FileKind, Folder, MayReplace, Progress};
use crate::programs::{Recorder, unconfined_notice};
use crate::sim::{Named, Result, refuse};
use crate::workbench::marks::{MARK_SHEET, Marks, Outcome, RuleMark, to_hundredths};

pub(super) fn run(arguments: MarkArguments, output: &mut Output) -> Result<Exit> {
    let mut marker = Marker::new(arguments.lab)?;
    if let Some(path) = &arguments.rubric {
        marker.rubric = Rubric::read(marker.lab, &File::new(path))?;
    }
    let layout = Layout::of(arguments.json, arguments.csv);
    let is_class = arguments.class.is_some();
    let out = arguments.out.clone().map(Folder::new);
    let students = with_progress(async move |progress| match &arguments.class {
        Some(class) => mark_class(&marker, &File::new(class), &arguments, progress),
        None => mark_one(&marker, &arguments, progress).map(|marks| vec![marks]),
    })?;
    match layout {
        Layout::MarkSheet => output.write(String::from_utf8_lossy(&sheet_of_marks(&students)?)),
        Layout::Json => students
            .iter()
            .for_each(|marks| output.line(json_of(marks))),
        Layout::Words if is_class => students
            .iter()
            .for_each(|marks| output.line(marks.summary())),
        Layout::Words => students
            .iter()
            .for_each(|marks| output.write(marks.feedback())),
    }
    if let Some(out) = out {
        save_for_excel(
            &sheet_of_marks(&students)?,
            &out.file(MARK_SHEET),
            MayReplace::OwnOutput(FileKind::Csv),
        )?;
        warn(format_args!(
            "Wrote {MARK_SHEET}, the feedback and the replays to {out}"
        ));
    } else if layout == Layout::Words
        && students
            .iter()
            .any(|marks| marks.verdict() == Verdict::Fault)
    {
        output.line("\nAdd --out FOLDER for a replay that opens where each rule breaks.");
    }
    Ok(Exit::worst_of(students.iter().map(Marks::verdict)))
}

fn feedback_folder<'a>(
    arguments: &MarkArguments,
    students: impl Iterator<Item = &'a str>,
) -> Result<Option<FeedbackFolder>> {
    let create = |path| FeedbackFolder::create(Folder::new(path), arguments.lab, students);
    arguments.out.as_ref().map(create).transpose()
}

fn mark_one(marker: &Marker, arguments: &MarkArguments, progress: &Progress) -> Result<Marks> {
    let names: Vec<_> = arguments.sources.iter().map(File::new).collect();
    let entry = marker.entry_of(&names)?;
    let feedback = feedback_folder(arguments, [entry.student.as_str()].into_iter())?;
    let mut recorder = Recorder::default();
    recorder.build(entry.sources(), progress)?;
    if let Some(notice) = unconfined_notice() {
        warn(format_args!("steplab: {notice}"));
    }
    let marks = marker.mark(&entry, &mut recorder, progress)?;
    if let Some(feedback) = feedback {
        feedback.write(0, &marks, &mut recorder, progress)?;
    }
    Ok(marks)
}

fn mark_class(
    marker: &Marker,
    name: &File,
    arguments: &MarkArguments,
    progress: &Progress,
) -> Result<Vec<Marks>> {
    let class = Class::open(name)?;
    if let Some(notice) = unconfined_notice().filter(|_| !arguments.unconfined) {
        refuse!("{notice} To mark the class all the same, add --unconfined");
    }
    let feedback = feedback_folder(arguments, class.students())?;
    class.mark(marker, progress, |index, marks, recorder| {
        if let Some(feedback) = &feedback {
            feedback.write(index, &marks, recorder, progress)?;
        }
        Ok(marks.without_replays())
    })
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
        "rules": marks.rules.iter().map(rule).collect::<Vec<_>>(),
    })
}
