//! `steplab grades`.

use itertools::Itertools;

use super::arguments::GradesArguments;
use super::terminal::{Output, warn, with_progress};
use super::verdicts::{self, Format};
use crate::grading::gradebook::{Award, Edit, Gradebook, Review};
use crate::grading::lms::{Export, FillOptions, Filling, SheetQuestion, feedback_zip, fill_sheet};
use crate::grading::marks::{as_one_line, points_text};
use crate::platform::{File, FileKind, Folder, MayReplace, Progress, write_file};
use crate::sim::number::{counted, first_few};
use crate::sim::{Result, refuse};

const GROUPS_LISTED: usize = 10;
const LONGEST_BAR: usize = 40;

pub(super) fn run(arguments: GradesArguments, output: &mut Output) -> Result {
    let format = Format::from_flags(arguments.json, arguments.csv);
    let (review, students, arguments) = with_progress(async move |progress| {
        let mut review = open(&Folder::new(&arguments.folder), progress)?;
        let students = match edit_of(&arguments, &review)? {
            Some(edit) => apply(edit, &mut review, progress)?,
            None => (0..review.students.len()).collect(),
        };
        Ok((review, students, arguments))
    })?;
    if let Some(file) = arguments.out.as_ref().map(File::new) {
        let kind = if arguments.feedback {
            FileKind::Zip
        } else {
            FileKind::Csv
        };
        kind.check_name(&file)?;
        let export = with_progress(async move |progress| export(&review, arguments, progress))?;
        return save(&export, &file, kind, output);
    }
    if arguments.summary {
        print_summary(&review, output);
    } else {
        let rows = students
            .into_iter()
            .map(|it| review.students[it].marks.clone());
        verdicts::print(&rows.collect_vec(), true, format, output)?;
    }
    Ok(())
}

fn open(root: &Folder, progress: &Progress) -> Result<Review> {
    let gradebook = Gradebook::open_existing(root, progress)?;
    gradebook.kept_files().for_each(warn);
    Ok(gradebook.review())
}

fn edit_of(arguments: &GradesArguments, review: &Review) -> Result<Option<Edit>> {
    let [student, rule, points] = &arguments.set[..] else {
        return Ok(arguments.undo.then_some(Edit::Undo));
    };
    Ok(Some(Edit::Decide {
        student: review.student_named(student)?,
        rule: rule.clone(),
        award: Award::parse(points)?,
        is_for_group: arguments.group,
        remark: arguments.remark.clone(),
    }))
}

/// Returns the students whom it affects.
fn apply(edit: Edit, review: &mut Review, progress: &Progress) -> Result<Vec<usize>> {
    let edited = review.edit(edit.clone())?;
    Gradebook::open_existing(&review.root, progress)?
        .kept_files()
        .for_each(warn);
    match edit {
        Edit::Decide {
            student,
            rule,
            is_for_group: false,
            ..
        } => {
            let others = review
                .group_of(student, &rule)
                .into_iter()
                .flat_map(|it| &it.members);
            let is_open = |&&other: &&usize| {
                review
                    .rules_of(other)
                    .iter()
                    .any(|it| it.id == rule && it.is_undecided())
            };
            let names = others
                .filter(is_open)
                .map(|&it| &review.students[it].marks.student)
                .collect_vec();
            if !names.is_empty() {
                warn(format_args!(
                    "The same is undecided for {}. Add --group to decide it for them too.",
                    first_few(&names)
                ));
            }
        }
        Edit::Undo => warn(format_args!("Undone: {}.", edited.title)),
        _ => {}
    }
    Ok(edited.students)
}

fn export(review: &Review, arguments: GradesArguments, progress: &Progress) -> Result<Export> {
    let Some(sheet) = arguments.into.map(File::new) else {
        return feedback_zip(review, progress);
    };
    let options = FillOptions {
        column: arguments.column,
        scaling: arguments.points,
    };
    match fill_sheet(&sheet, &review.exercise, &review.all_marks(), &options)? {
        Filling::Done(export) => Ok(export),
        Filling::Needs(SheetQuestion::Column(headings)) => {
            refuse!(
                "{sheet} has several columns that could be meant: give --column one of `{}`",
                headings.join("`, `")
            )
        }
        Filling::Needs(SheetQuestion::Scaling(sentence)) => {
            refuse!("{sheet}: {sentence}: add --points scaled, or --points as-is")
        }
    }
}

pub(super) fn save(export: &Export, file: &File, kind: FileKind, output: &mut Output) -> Result {
    write_file(file, &export.bytes, MayReplace::OwnOutput(kind))?;
    output.line(format_args!("{file} holds {}.", export.contents));
    export
        .notices
        .iter()
        .map(|it| as_one_line(it))
        .for_each(warn);
    Ok(())
}

fn print_summary(review: &Review, output: &mut Output) {
    let summary = review.summary();
    output.line(format_args!(
        "{}: {}.",
        review.exercise.title, summary.progress
    ));
    if let Some(scores) = summary.scores {
        output.line(format_args!("\n{scores}"));
        let most = summary
            .spread
            .iter()
            .map(|it| it.1)
            .fold(LONGEST_BAR, usize::max);
        for (least, count) in summary.spread.into_iter().rev() {
            let bar = "#".repeat((count * LONGEST_BAR).div_ceil(most));
            output.line(format!("  from {:>5} {count:>5} {bar}", points_text(least)).trim_end());
        }
    }
    if !summary.broken_rules.is_empty() {
        let rules = summary
            .broken_rules
            .iter()
            .map(|(id, count)| format!("{id} ({count})"));
        output.line(format_args!("\nBroken most often: {}.", rules.format(", ")));
    }
    for group in review.groups.iter().take(GROUPS_LISTED) {
        let names = group
            .members
            .iter()
            .map(|&it| &review.students[it].marks.student);
        output.line(format_args!(
            "\n{}: {}",
            counted(group.members.len(), "student"),
            as_one_line(&first_few(&names.collect_vec()))
        ));
        output.line(format_args!("  {}", as_one_line(&group.explanation)));
    }
}
