//! `steplab analyze`: each answer in words and as JSON.

use serde_json::{Value, json};

use super::arguments::{Question, SceneArguments, ShuffleArguments};
use super::scenes;
use super::terminal::{Output, with_progress};
use crate::labs::LabId;
use crate::labs::cannon::analysis::par::{self, Puzzle};
use crate::labs::exp::Exp;
use crate::labs::exp::analysis::{Analysis, explain_tolerance};
use crate::labs::memory;
use crate::labs::pig::Strategy;
use crate::labs::pig::analysis::{duel, mean_points, turn_distribution};
use crate::labs::shuffle::Program;
use crate::labs::shuffle::analysis::exact::{MAX_ENUMERATED, explain_matrix};
use crate::labs::shuffle::analysis::{Trials, exact::ExactShuffle};
use crate::platform::{map_in_parallel, with_deep_stack};
use crate::sim::number::{self, counted, exact};
use crate::sim::{ListingKind, Mistake, Named, Result, RunsCode, refuse, text_of};
use crate::workbench::{Command, Workbench, fresh_seed, read_listing};

/// Lines of text, and the same as JSON.
type Answer = (Vec<String>, Value);

pub(crate) fn answer(question: Question, as_json: bool, output: &mut Output) -> Result {
    let (lines, json) = match question {
        Question::Exp { series, method } => exp(Exp {
            x: series.x,
            n: series.n,
            method,
        }),
        Question::Pig { first, second } => pig(first, second),
        Question::Memory { pairs } => {
            let par = memory::analysis::par(pairs);
            let line = format!(
                "A perfect memory needs {par:.9} moves for {}, on average.",
                counted(pairs, "pair")
            );
            (vec![line], json!({ "pairs": pairs, "expected_moves": par }))
        }
        Question::Shuffle(arguments) => shuffle(&arguments)?,
        Question::Cannon(scene) => cannon(scene)?,
    };
    output.line(if as_json {
        json.to_string()
    } else {
        lines.join("\n")
    });
    Ok(())
}

fn exp(input: Exp) -> Answer {
    let analysis = Analysis::new(input);
    let mut lines = vec![format!("{:<17}{}", "sum", exact(analysis.sum))];
    let mut json = json!({
        "x": input.x,
        "n": input.n,
        "method": input.method.name(),
        "sum": number::json(analysis.sum),
        "correct_digits": analysis.correct_digits(),
    });
    let fields = [
        ("exact_sum", &analysis.exact_sum),
        ("exp", &analysis.exp),
        ("truncation_error", &analysis.truncation_error),
        ("rounding_error", &analysis.rounding_error),
    ];
    for (name, value) in fields {
        lines.push(format!("{:<17}{}", name.replace('_', " "), value.text(17)));
        json[name] = value.json();
    }
    let digits = counted(analysis.correct_digits(), "correct digit");
    lines.extend([
        format!("The sum has {digits}. {}", analysis.explanation()),
        explain_tolerance(input, 1e-6),
    ]);
    (lines, json)
}

fn pig(first: Strategy, second: Strategy) -> Answer {
    let (first_wins, turn) = (duel(first, second), turn_distribution(first));
    let lines = vec![
        format!("Going first, {first} beats {second} with a chance of {first_wins:.7}."),
        format!(
            "Its opening turn scores {:.4} points on average, and nothing with a chance of {:.4}.",
            mean_points(&turn),
            turn[0]
        ),
    ];
    let points: Vec<_> = turn
        .into_iter()
        .enumerate()
        .filter(|(_, chance)| *chance > 0.0)
        .collect();
    (
        lines,
        json!({ "first": first.to_string(), "second": second.to_string(), "first_wins": first_wins, "first_turn": points }),
    )
}

fn shuffle(arguments: &ShuffleArguments) -> Result<Answer> {
    let &ShuffleArguments {
        algorithm,
        ref script,
        size,
        trials,
        seed,
    } = arguments;
    let seed = seed.unwrap_or_else(fresh_seed);
    let mut workbench = Workbench::new(seed, LabId::Shuffle);
    if let Some(path) = script {
        workbench.record_text(&format!("size {size}"))?;
        workbench.execute(Command::RunListing(read_listing(
            path,
            ListingKind::Script,
        )?))?;
        if let Some(Mistake { line, message }) =
            workbench.state::<crate::labs::shuffle::Shuffle>().mistake()
        {
            refuse!("{}: line {line}: {message}", path.display());
        }
    }
    let program = algorithm.map_or_else(
        || {
            workbench
                .state::<crate::labs::shuffle::Shuffle>()
                .program
                .clone()
        },
        Program::BuiltIn,
    );
    let mut json = json!({ "algorithm": program.name(), "size": size });
    let mut lines = Vec::new();
    let matrix = if let Some(wanted) = trials {
        let tally = with_progress(move |progress| {
            progress.expect(wanted);
            let mut trials = Trials::new(program, size, wanted as u64, seed)?;
            while let Some(batch) = trials.next_batch() {
                let chunks = map_in_parallel(batch, |number| trials.run_chunk(number))?;
                progress.advance(trials.add_batch(&chunks))?;
            }
            Ok(trials.tally().clone())
        })?;
        lines.push(format!("{}, with seed {seed}.", tally.explanation()));
        (json["trials"], json["seed"]) = (tally.trials.into(), seed.into());
        tally.matrix()
    } else {
        let ExactShuffle {
            matrix: Some(matrix),
            orders,
        } = with_deep_stack(|| ExactShuffle::new(&program, size))?
        else {
            refuse!(
                "exact chances need a sound script with few choices, and at most {MAX_ENUMERATED} items: lower --size, or add --trials 10000"
            );
        };
        if let Some(orders) = orders {
            lines.push(orders.explanation());
            let outcomes = orders.outcomes.iter().map(|(order, outcome)| {
                json!({ "order": order, "ways": outcome.ways, "chance": outcome.chance })
            });
            json["orders"] = outcomes.collect();
        }
        lines.push(explain_matrix(&matrix));
        matrix
    };
    lines.push("Chances, with a line for each start row and a column for each end row:".to_owned());
    lines.extend(matrix.iter().map(|row| {
        row.iter()
            .map(|chance| format!("{chance:.4}"))
            .collect::<Vec<_>>()
            .join(" ")
    }));
    json["matrix"] = matrix.into();
    Ok((lines, json))
}

fn cannon(mut scene: SceneArguments) -> Result<Answer> {
    if scene
        .lab
        .replace(LabId::Cannon)
        .is_some_and(|lab| lab != LabId::Cannon)
    {
        refuse!("`analyze cannon` is about the cannon: leave out --lab");
    }
    let workbench = scenes::set(scene)?.0.workbench;
    let game = workbench.state::<crate::labs::cannon::Cannon>();
    let plan = Puzzle::new(game).solve();
    let actions = plan
        .as_ref()
        .map(|plan| text_of(&par::steps(game, plan)))
        .unwrap_or_default();
    let line = match &plan {
        None => format!("With seed {}, no shots can win from here.", workbench.seed),
        Some(plan) => {
            format!(
                "With seed {}, par from here is {}: --do \"{actions}\"",
                workbench.seed,
                counted(plan.len(), "ball")
            )
        }
    };
    Ok((
        vec![line],
        json!({ "seed": workbench.seed, "shots": plan.map(|plan| plan.len()), "actions": actions }),
    ))
}
