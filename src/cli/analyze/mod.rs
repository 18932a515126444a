//! `steplab analyze`. Each result is built both as text and as JSON.

mod shuffle;

use serde_json::{Value, json};

use super::arguments::{AnalysisRequest, SceneArguments};
use super::scenes;
use crate::labs::cannon::analysis::par::{self, Puzzle};
use crate::labs::exp::Exp;
use crate::labs::exp::analysis::{Analysis, explain_tolerance};
use crate::labs::pig::Strategy;
use crate::labs::pig::analysis::{duel, mean_points, turn_distribution};
use crate::labs::{LabId, memory};
use crate::sim::number::{self, counted, exact};
use crate::sim::{Named, Result, refuse, text_of};
use crate::workbench::Opened;

pub(crate) struct AnalysisResult {
    pub lines: Vec<String>,
    pub json: Value,
}

pub(crate) fn run(request: AnalysisRequest) -> Result<AnalysisResult> {
    match request {
        AnalysisRequest::Exp { series, method } => Ok(exp(Exp {
            x: series.x,
            n: series.n,
            method,
        })),
        AnalysisRequest::Pig { first, second } => Ok(pig(first, second)),
        AnalysisRequest::Memory { pairs } => Ok(memory(pairs)),
        AnalysisRequest::Shuffle(arguments) => shuffle::run(&arguments),
        AnalysisRequest::Cannon(scene) => cannon(scene),
    }
}

fn exp(input: Exp) -> AnalysisResult {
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
    lines.push(format!("The sum has {digits}. {}", analysis.explanation()));
    lines.push(explain_tolerance(input, 1e-6));
    AnalysisResult { lines, json }
}

fn pig(first: Strategy, second: Strategy) -> AnalysisResult {
    let first_wins = duel(first, second);
    let turn_chances = turn_distribution(first);
    let lines = vec![
        format!("Going first, {first} beats {second} with a chance of {first_wins:.7}."),
        format!(
            "Its opening turn scores {:.4} points on average, and nothing with a chance of {:.4}.",
            mean_points(&turn_chances),
            turn_chances[0]
        ),
    ];
    let outcomes: Vec<_> = turn_chances
        .into_iter()
        .enumerate()
        .filter(|&(_, chance)| chance > 0.0)
        .collect();
    let json = json!({
        "first": first.to_string(),
        "second": second.to_string(),
        "first_wins": first_wins,
        "first_turn": outcomes,
    });
    AnalysisResult { lines, json }
}

fn memory(pairs: usize) -> AnalysisResult {
    let par = memory::analysis::par(pairs);
    let line = format!(
        "A perfect memory needs {par:.9} moves for {}, on average.",
        counted(pairs, "pair")
    );
    AnalysisResult {
        lines: vec![line],
        json: json!({ "pairs": pairs, "expected_moves": par }),
    }
}

fn cannon(mut scene: SceneArguments) -> Result<AnalysisResult> {
    if scene.lab.is_some_and(|lab| lab != LabId::Cannon) {
        refuse!("`analyze cannon` is about the cannon: leave out --lab");
    }
    scene.lab = Some(LabId::Cannon);
    let (Opened { workbench, .. }, _) = scenes::load(&scene)?;
    let seed = workbench.seed;
    let Some(plan) = Puzzle::new(workbench.state()).solve() else {
        return Ok(AnalysisResult {
            lines: vec![format!("With seed {seed}, no shots can win from here.")],
            json: json!({ "seed": seed, "shots": null, "actions": "" }),
        });
    };
    let actions = text_of(&par::steps(workbench.state(), &plan));
    let balls = counted(plan.len(), "ball");
    Ok(AnalysisResult {
        lines: vec![format!(
            "With seed {seed}, par from here is {balls}: --do \"{actions}\""
        )],
        json: json!({ "seed": seed, "shots": plan.len(), "actions": actions }),
    })
}
