//! `steplab analyze shuffle`.

use serde_json::json;

use super::Answer;
use crate::cli::arguments::ShuffleArguments;
use crate::cli::terminal::with_progress;
use crate::labs::LabId;
use crate::labs::shuffle::analysis::Trials;
use crate::labs::shuffle::analysis::exact::{
    ExactShuffle, MAX_ENUMERATED_SIZE, Matrix, explain_matrix,
};
use crate::labs::shuffle::{Action, Program, Shuffle};
use crate::platform::{File, Progress, fresh_seed, map_in_parallel, watch, with_deep_stack};
use crate::sim::{Result, RunsCode, ScriptKind, Steps, refuse};
use crate::workbench::{Command, Workbench, read_script};

pub(super) fn answer(arguments: &ShuffleArguments) -> Result<Answer> {
    let size = arguments.size;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let program = match (arguments.algorithm, &arguments.script) {
        (Some(algorithm), _) => Program::BuiltIn(algorithm),
        (None, Some(path)) => load_and_test_script(&File::new(path), size, seed)?,
        (None, None) => refuse!("give --algorithm or --script"),
    };
    let json = json!({ "algorithm": program.name(), "size": size });
    let mut answer = Answer {
        lines: Vec::new(),
        json,
    };
    let matrix = match arguments.trials {
        Some(trial_count) => {
            let trials = Trials::new(program, size, trial_count as u64, seed)?;
            answer.json["seed"] = seed.into();
            measured_chances(trials, trial_count, seed, &mut answer)?
        }
        None => exact_chances(&program, size, &mut answer)?,
    };

    let heading = "Chances, with a line for each start row and a column for each end row:";
    answer.lines.push(heading.to_owned());
    for row in &matrix {
        let chances: Vec<_> = row.iter().map(|chance| format!("{chance:.4}")).collect();
        answer.lines.push(chances.join(" "));
    }
    answer.json["matrix"] = matrix.into();
    Ok(answer)
}

/// Runs the script once, so that an error in it is reported with its line number.
fn load_and_test_script(file: &File, size: usize, seed: u64) -> Result<Program> {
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
    answer: &mut Answer,
) -> Result<Matrix> {
    let tally = with_progress(async move |progress| {
        progress.expect(trial_count);
        while let Some(batch) = trials.next_batch() {
            let chunks =
                map_in_parallel(batch, |number| trials.run_chunk(number, &watch(progress)))?;
            progress.advance(trials.add_batch(&chunks)).await?;
        }
        Ok(trials.tally().clone())
    })?;
    answer
        .lines
        .push(format!("{}, with seed {seed}.", tally.explanation()));
    answer.json["trials"] = tally.trials.into();
    Ok(tally.matrix())
}

fn exact_chances(program: &Program, size: usize, answer: &mut Answer) -> Result<Matrix> {
    let exact = with_deep_stack(|| ExactShuffle::new(program, size, &watch(&Progress::default())))?;
    let Some(matrix) = exact.matrix else {
        refuse!(
            "exact chances need a working script that makes few random choices, and at most \
             {MAX_ENUMERATED_SIZE} items: lower --size, or add --trials 10000"
        );
    };
    if let Some(orders) = exact.orders {
        answer.lines.push(orders.explanation());
        let outcomes = orders.outcomes.iter().map(|(order, outcome)| {
            json!({ "order": order, "ways": outcome.ways, "chance": outcome.chance })
        });
        answer.json["orders"] = outcomes.collect();
    }
    answer.lines.push(explain_matrix(&matrix));
    Ok(matrix)
}
