//! `steplab analyze shuffle`.

use itertools::Itertools;
use serde_json::json;

use super::AnalysisResult;
use crate::cli::arguments::ShuffleArguments;
use crate::cli::terminal::with_progress;
use crate::labs::LabId;
use crate::labs::shuffle::analysis::Trials;
use crate::labs::shuffle::analysis::exact::{
    ExactShuffle, MAX_ENUMERATED_SIZE, Matrix, explain_matrix,
};
use crate::labs::shuffle::{Action, Shuffle, Shuffler};
use crate::platform::{File, Progress, fresh_seed, map_in_parallel, watchdog, with_deep_stack};
use crate::sim::{Result, RunsCode, ScriptKind, Steps, refuse};
use crate::workbench::{Command, Workbench, read_script};

pub(super) fn run(arguments: &ShuffleArguments) -> Result<AnalysisResult> {
    let size = arguments.size;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let program = match (arguments.algorithm, &arguments.script) {
        (Some(algorithm), _) => Shuffler::BuiltIn(algorithm),
        (None, Some(path)) => load_and_test_script(&File::new(path), size, seed)?,
        (None, None) => refuse!("give --algorithm or --script"),
    };
    let json = json!({ "algorithm": program.name(), "size": size });
    let mut result = AnalysisResult {
        lines: Vec::new(),
        json,
    };
    let matrix = match arguments.trials {
        Some(trial_count) => {
            let trials = Trials::new(program, size, trial_count as u64, seed)?;
            result.json["seed"] = seed.into();
            measured_chances(trials, trial_count, seed, &mut result)?
        }
        None => exact_chances(&program, size, &mut result)?,
    };

    let heading = "Chances, with a line for each start row and a column for each end row:";
    result.lines.push(heading.to_owned());
    for row in &matrix {
        let chances = row.iter().map(|chance| format!("{chance:.4}")).join(" ");
        result.lines.push(chances);
    }
    result.json["matrix"] = matrix.into();
    Ok(result)
}

/// Runs the script once, so that an error in it is reported with its line number.
fn load_and_test_script(file: &File, size: usize, seed: u64) -> Result<Shuffler> {
    let mut workbench = Workbench::new(seed, LabId::Shuffle);
    workbench.execute(Command::Act(Steps::once(Action::Size(size))))?;
    workbench.execute(Command::RunScript(read_script(file, ScriptKind::Script)?))?;
    let shuffle: &Shuffle = workbench.state();
    if let Some(mistake) = shuffle.mistake() {
        refuse!("{file}: {mistake}");
    }
    Ok(shuffle.program.clone())
}

fn measured_chances(
    mut trials: Trials,
    trial_count: usize,
    seed: u64,
    result: &mut AnalysisResult,
) -> Result<Matrix> {
    let tally = with_progress(async move |progress| {
        progress.expect(trial_count);
        while let Some(batch) = trials.next_batch() {
            let chunks = map_in_parallel(batch, |number| {
                trials.run_chunk(number, &watchdog(progress))
            })?;
            progress.advance(trials.add_batch(&chunks)).await?;
        }
        Ok(trials.tally().clone())
    })?;
    result
        .lines
        .push(format!("{}, with seed {seed}.", tally.explanation()));
    result.json["trials"] = tally.trials.into();
    Ok(tally.matrix())
}

fn exact_chances(program: &Shuffler, size: usize, result: &mut AnalysisResult) -> Result<Matrix> {
    let exact =
        with_deep_stack(|| ExactShuffle::new(program, size, &watchdog(&Progress::default())))?;
    let Some(matrix) = exact.matrix else {
        refuse!(
            "exact chances need a working script that makes few random choices, and at most \
             {MAX_ENUMERATED_SIZE} items: lower --size, or add --trials 10000"
        );
    };
    if let Some(orders) = exact.orders {
        result.lines.push(orders.explanation());
        let outcomes = orders.outcomes.iter().map(|(order, outcome)| {
            json!({ "order": order, "ways": outcome.ways, "chance": outcome.chance })
        });
        result.json["orders"] = outcomes.collect();
    }
    result.lines.push(explain_matrix(&matrix));
    Ok(matrix)
}
