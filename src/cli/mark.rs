//! `steplab mark`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::arguments::MarkArguments;
use super::exercise::require_sandbox;
use super::terminal::{Exit, Output, warn, with_progress};
use super::verdicts::{self, Format};
use crate::grading::gradebook::{Gradebook, MARK_SHEET, Row, WithReplays, find_causes};
use crate::grading::lms::{gradescope_results, results_without_program};
use crate::grading::marks::Marks;
use crate::grading::verdict::Verdict;
use crate::grading::{Class, Exercise, Rubric, SingleProgram};
use crate::platform::{File, FileKind, Folder, MayReplace, Progress, write_file};
use crate::runner::{Purpose, Recorder, no_sandbox_notice};
use crate::sim::number::counted;
use crate::sim::{Result, refuse};

/// The results so far. They are printed even if marking fails part of the way through.
#[derive(Default)]
struct Report {
    /// Keyed by the student's index in the class.
    students: BTreeMap<usize, Marks>,
    notices: Vec<String>,
    gradebook: Option<Gradebook>,
    exercise: Option<Exercise>,
    /// The whole marks of those who need that, each with their index and their gradebook's folder.
    faulty: Vec<((usize, Option<String>), Marks)>,
}

pub(super) fn run(arguments: MarkArguments, output: &mut Output) -> Result<Exit> {
    let format = Format::from_flags(arguments.json, arguments.csv);
    let (is_class, has_out_folder) = (arguments.class.is_some(), arguments.out.is_some());
    let results = arguments.gradescope.as_ref().map(File::new);
    results
        .iter()
        .try_for_each(|it| FileKind::Json.check_name(it))?;
    let arguments = Arc::new(arguments);
    let own_arguments = Arc::clone(&arguments);
    let (report, marked) = with_progress(async move |progress| {
        let report = Mutex::default();
        let marked = mark(&own_arguments, &report, progress);
        let mut report: Report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
        let committed = report.gradebook.as_mut().map_or(Ok(()), Gradebook::commit);
        Ok((report, marked.and(committed)))
    })?;
    // The verdicts do not wait for the causes, unless they are printed in one object with them.
    let mut print = |report: &Report| {
        let students: Vec<_> = report.students.values().cloned().collect();
        verdicts::print(&students, is_class, format, output)
    };
    let exit = (format != Format::Json).then(|| print(&report));
    let write_for_gradescope = |report: &Report| match (&results, report.students.get(&0)) {
        (Some(file), Some(marks)) => write_results(file, &gradescope_results(marks)?),
        _ => Ok(()),
    };
    // The grade must be there even if Gradescope ends the search for causes.
    let marked = marked.and_then(|()| write_for_gradescope(&report));
    let (mut report, result) = match marked {
        Ok(()) if !report.faulty.is_empty() => with_progress(async move |progress| {
            let mut report = report;
            let searched = report.find_causes(progress);
            Ok((report, searched))
        })?,
        marked => (report, marked),
    };
    let exit = exit.unwrap_or_else(|| print(&report));
    if format == Format::Text && !is_class {
        let lines = report
            .faulty
            .iter()
            .flat_map(|(_, it)| verdicts::lines_of_causes(it, arguments.show_edit));
        lines.for_each(|it| output.line(it));
    }
    report.close_gradebook(&arguments);
    report.notices.iter().for_each(warn);
    result?;
    if !report.faulty.is_empty() {
        write_for_gradescope(&report)?;
    }
    let has_fault = report
        .students
        .values()
        .any(|it| it.verdict() == Verdict::Fault);
    if has_fault && !has_out_folder && format == Format::Text {
        output.line("\nAdd --out FOLDER for a replay that opens where each rule breaks.");
    }
    exit
}

fn write_results(file: &File, bytes: &[u8]) -> Result {
    Ok(write_file(
        file,
        bytes,
        MayReplace::OwnOutput(FileKind::Json),
    )?)
}

fn mark(arguments: &MarkArguments, report: &Mutex<Report>, progress: &Progress) -> Result {
    let default_exercise = &Exercise::named(&arguments.exercise)?;
    require_sandbox(default_exercise, arguments.unconfined)?;
    let lock = || report.lock().unwrap_or_else(PoisonError::into_inner);
    let rubric = arguments
        .rubric
        .as_ref()
        .map(|path| Rubric::read(default_exercise, &File::new(path)));
    let rubric = rubric.transpose()?;
    let exercise = default_exercise
        .prepared(&progress.part())?
        .with_rubric(rubric.as_ref());
    let open_gradebook = || -> Result<Option<Gradebook>> {
        let Some(folder) = &arguments.out else {
            return Ok(None);
        };
        let mut gradebook = Gradebook::open(&Folder::new(folder), default_exercise, progress)?;
        match &rubric {
            Some(rubric) => gradebook.set_rubric(rubric)?,
            None if gradebook.rubric().is_some() => {
                let notice = "The points come from the rubric that this folder was marked with.";
                lock().notices.push(notice.to_owned());
            }
            None => {}
        }
        Ok(Some(gradebook))
    };
    // A class's lines of text and its sheet have no room for a cause.
    let shows_causes = arguments.json || arguments.class.is_none() && !arguments.csv;
    let keeps_causes = arguments.out.is_some() || arguments.gradescope.is_some();
    let wants_causes = !arguments.no_causes && (shows_causes || keeps_causes);
    lock().exercise = Some(exercise.clone());
    let store_marks = |index, row: Option<&Row>, marks: Marks, recorder: &mut Recorder| {
        let unstored = marks.clone().without_replays();
        let faulty = (wants_causes && exercise.lacks_causes(&marks)).then(|| marks.clone());
        let replays = if faulty.is_some() {
            WithReplays::No
        } else {
            WithReplays::Yes
        };
        let marked = row.map(|it| it.complete(marks, &exercise, replays, recorder, progress));
        let marked = marked.transpose()?;
        let mut report = lock();
        let folder = row.map(|it| it.folder().to_owned());
        report.faulty.extend(faulty.map(|it| ((index, folder), it)));
        let stored = match (&mut report.gradebook, row.zip(marked)) {
            (Some(gradebook), Some((row, marked))) => gradebook.put(row, marked),
            _ => Ok(unstored.clone()),
        };
        let shown = stored.clone().map_or(unstored, Marks::without_replays);
        report.students.insert(index, shown);
        stored.map(drop)
    };

    if let Some(path) = &arguments.class {
        let class = open_class(&File::new(path), arguments)?;
        let mut gradebook = open_gradebook()?;
        lock().add_class_notices(&class);
        let rows = gradebook
            .as_mut()
            .map(|it| it.rows_for(&class.info, class.students()));
        let rows = rows.transpose()?.unwrap_or_default();
        lock().gradebook = gradebook;
        class.mark(&exercise, progress, |index, marks, recorder| {
            store_marks(index, rows.get(index), marks, recorder)
        })
    } else {
        let files: Vec<_> = arguments.sources.iter().map(File::new).collect();
        let program = SingleProgram::open(&files, default_exercise);
        if let Some(file) = arguments.gradescope.as_ref().map(File::new) {
            if let Some(notice) = no_sandbox_notice().filter(|_| !arguments.unconfined) {
                refuse!(
                    "{notice} It could then write its own results. To mark it anyway, add --unconfined"
                );
            }
            if let Err(error) = &program {
                write_results(&file, &results_without_program(error))?;
            }
        }
        let program = program?;
        let mut recorder = Recorder::default();
        if arguments.out.is_some() {
            // A missing tool must be reported before the folder is made.
            recorder.build(program.sources(), Purpose::Games, progress)?;
        }
        let gradebook = open_gradebook()?;
        let row = gradebook
            .as_ref()
            .map(|it| it.row_for(&program.student, &program.submission));
        lock().gradebook = gradebook;
        if let Some(notice) = no_sandbox_notice() {
            warn(format_args!("steplab: {notice}"));
        }
        let marks = program.mark(&exercise, &mut recorder, progress)?;
        store_marks(0, row.as_ref(), marks, &mut recorder)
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
    if let Some(notice) = no_sandbox_notice().filter(|_| !arguments.unconfined) {
        refuse!("{notice} To mark the class anyway, add --unconfined");
    }
    Ok(class)
}

impl Report {
    fn add_class_notices(&mut self, class: &Class) {
        let info = &class.info;
        self.notices.extend(info.notes.iter().cloned());
        self.notices.push(info.file_count_sentence());
        for file in &info.passed_over {
            self.notices.push(format!("  Passed over {file}"));
        }
    }

    /// After Ctrl+C, the causes that were found are kept.
    fn find_causes(&mut self, progress: &Progress) -> Result {
        let Some(exercise) = &self.exercise else {
            return Ok(());
        };
        let searched = find_causes(exercise, &mut self.faulty, progress);
        for ((index, _), marks) in &self.faulty {
            self.students
                .entry(*index)
                .and_modify(|it| it.copy_causes(marks));
        }
        let Some(gradebook) = &mut self.gradebook else {
            return searched;
        };
        gradebook.put_causes(
            self.faulty
                .iter()
                .filter_map(|((_, folder), marks)| Some((folder.as_deref()?, marks))),
        )?;
        searched.and_then(|()| gradebook.add_replays(progress))
    }

    fn close_gradebook(&mut self, arguments: &MarkArguments) {
        let Some((gradebook, folder)) = self.gradebook.take().zip(arguments.out.as_ref()) else {
            return;
        };
        self.notices.extend(gradebook.notices());
        self.notices.push(format!(
            "{} now holds {MARK_SHEET}, and the feedback and replays of {}.",
            folder.display(),
            counted(gradebook.student_count(), "student")
        ));
    }
}
