//! `steplab exercise`.

use super::arguments::ExerciseCommand;
use super::grades::save;
use super::terminal::{Output, warn, with_progress};
use crate::grading::lms::autograder_zip;
use crate::grading::marks::points_text;
use crate::grading::{Draft, Exercise, ExerciseReport, copy_of_built_in, write_exercise};
use crate::platform::{File, FileKind, Folder, MayReplace, write_file};
use crate::runner::{load_program, no_sandbox_notice};
use crate::sim::number::{counted, excerpt};
use crate::sim::{Context, Result, refuse};

/// An exercise may come from anyone, so its programs run unconfined only if the user says so.
pub(super) fn require_sandbox(exercise: &Exercise, unconfined: bool) -> Result {
    if let Some(notice) = no_sandbox_notice().filter(|_| exercise.has_programs() && !unconfined) {
        refuse!("{notice} If you trust this exercise's solution, add --unconfined");
    }
    Ok(())
}

pub(super) fn run(command: ExerciseCommand, output: &mut Output) -> Result {
    match command {
        ExerciseCommand::New {
            folder,
            solution,
            from,
        } => {
            let folder = Folder::new(folder);
            let files = if let Some(name) = from {
                copy_of_built_in(&name)?
            } else {
                let names: Vec<_> = solution.iter().map(File::new).collect();
                let sources = load_program(&names)?;
                no_sandbox_notice().inspect(|notice| warn(format_args!("steplab: {notice}")));
                with_progress(async move |progress| Draft::of(sources, progress))?.files()
            };
            write_exercise(&folder, &files)?;
            output.line(format_args!(
                "{}:\n\n{}",
                folder.file(&files[0].name),
                files[0].text
            ));
            output.line("Edit it, and then try it with `steplab exercise check`.");
        }
        ExerciseCommand::Check {
            exercise,
            json,
            unconfined,
        } => {
            let exercise = Exercise::named(&exercise)?;
            require_sandbox(&exercise, unconfined)?;
            let report = with_progress(async move |progress| exercise.check(progress))?;
            if json {
                output.line(serde_json::to_string(&report).at(|| "the report")?);
            } else {
                print_report(&report, output);
            }
        }
        ExerciseCommand::Pack {
            exercise,
            out,
            gradescope,
            steplab,
            unconfined,
        } => {
            let (exercise, file) = (Exercise::named(&exercise)?, File::new(out));
            require_sandbox(&exercise, unconfined)?;
            if gradescope {
                FileKind::Zip.check_name(&file)?;
                let program = steplab.map(File::new);
                let zip = with_progress(async move |progress| {
                    autograder_zip(&exercise, program.as_ref(), progress)
                })?;
                return save(&zip, &file, FileKind::Zip, output);
            }
            FileKind::Exercise.check_name(&file)?;
            let bytes = with_progress(async move |progress| exercise.packed(progress))?;
            write_file(&file, &bytes, MayReplace::OwnOutput(FileKind::Exercise))?;
            output.line(format_args!(
                "{file} is for students. It holds no solution and no hidden rule."
            ));
        }
    }
    Ok(())
}

fn print_report(report: &ExerciseReport, output: &mut Output) {
    let one_line = |text: &str| excerpt(text.trim_end().replace('\n', "⏎"));
    output.line(&report.title);
    for rule in report
        .rules
        .iter()
        .filter(|rule| rule.points > 0.0 || rule.cases > 0)
    {
        let cases = (rule.cases > 0).then(|| format!(", {}", counted(rule.cases, "case")));
        let points = format!(
            "{} point{}",
            points_text(rule.points),
            if rule.points == 1.0 { "" } else { "s" }
        );
        output.line(format_args!(
            "\n{}: {points}{}",
            rule.id,
            cases.unwrap_or_default()
        ));
        for sample in &rule.samples {
            let given =
                one_line(format!("{} {}", sample.arguments.join(" "), sample.input).trim_start());
            output.line(format_args!(
                "  {given:20} → {}",
                one_line(&sample.expected)
            ));
        }
    }
    if report.tried == 0 {
        return output.line("\nThe file is valid. No change to a solution could be tried.");
    }
    let (tried, missed) = (counted(report.tried, "small change"), report.missed.len());
    output.line(format_args!(
        "\nThe solution passes. The rules catch {} of {tried} to it.",
        report.tried - missed
    ));
    if missed > 0 {
        output.line("These still pass. If one is a real mistake, add a case that shows it:");
    }
    for change in &report.missed {
        output.line(format_args!(
            "\n  {}, line {}\n  - {}\n  + {}",
            change.file, change.line, change.before, change.after
        ));
    }
}
